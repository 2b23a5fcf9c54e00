"""What a player builds or changes, as the referee sees, refuses and approves it."""

import pytest

from rulewright import InputError, NotAllowed
from rulewright.table.differences import Conflict, merge
from rulewright.testing import Evening


class Table:
    def __init__(self, hold=False):
        self.evening = Evening("timelord")
        self.referee, self.ann, self.bob = self.evening.referee, *map(self.evening.join, ("Ann", "Bob"))
        self.referee("add", example="Tegan", role="party")
        self.ann("claim", who="Tegan")
        self.referee("hold-changes", hold=hold)

    @property
    def sheet(self):
        return self.referee.view.subject(self.referee.view.character("Tegan")).sheet

    def rewrite(self, ability, value):
        sheet = self.sheet.having(self.sheet.ability(ability), value)
        self.ann("sheet", who="Tegan", sheet=self.evening.table.system.sheets.write(sheet))

    def cast(self):
        return [who.name for who in self.referee.view.characters]


def test_the_referee_sees_the_differences_and_takes_them_back_with_one_move():
    table = Table()
    before = table.sheet
    table.rewrite("Strength", 5)
    table.rewrite("Brawling", 2)
    [change] = table.referee.state["changes"]
    assert change["differences"] == [f"Strength: {before.value('Strength')} → 5", "Brawling: 2"]
    assert (table.sheet.value("Strength"), table.ann.state["changes"], table.bob.state["changes"]) == (
        5,
        [],
        [],
    )
    with pytest.raises(NotAllowed):
        table.ann("refuse")
    table.referee.move("Refuse Ann’s change to Tegan")
    assert (table.sheet, table.referee.state["changes"]) == (before, [])
    table.referee("undo")
    assert table.sheet.value("Strength") == 5


def test_refusing_keeps_what_the_referee_gave_meanwhile():
    table = Table()
    strength = table.sheet.value("Strength")
    table.rewrite("Strength", 5)
    table.referee("give", who="Tegan", item="torch")
    table.referee("refuse")
    assert (table.sheet.value("Strength"), table.sheet.equipment[-1].name) == (strength, "torch")


def test_a_refusal_that_would_lose_a_later_change_is_not_made():
    table = Table()
    table.rewrite("Strength", 5)
    table.referee("set-ability", who="Tegan", ability="Control", value=6)
    with pytest.raises(InputError, match="changed since"):
        table.referee("refuse")
    assert (table.sheet.value("Strength"), table.sheet.value("Control")) == (5, 6)


def test_a_change_that_is_changed_back_leaves_nothing_to_review():
    table = Table()
    strength = table.sheet.value("Strength")
    table.rewrite("Strength", 5)
    table.rewrite("Strength", strength)
    assert table.referee.state["changes"] == []


def test_a_refused_character_is_gone():
    table = Table()
    table.bob("add", example="Jamie")
    assert table.referee.state["changes"][0]["new"]
    table.referee("refuse")
    assert table.cast() == ["Tegan"]


def test_a_held_change_counts_only_once_it_is_approved():
    table = Table(hold=True)
    before, heard = table.sheet, table.bob.events
    table.rewrite("Strength", 5)
    assert (table.sheet, table.bob.events, table.ann.state["changes"][0]["held"]) == (before, heard, True)
    with pytest.raises(InputError, match="is waiting"):
        table.rewrite("Control", 5)
    with pytest.raises(NotAllowed):
        table.ann("approve")
    table.referee("give", who="Tegan", item="torch")
    table.referee.move("Approve Ann’s change to Tegan")
    assert (table.sheet.value("Strength"), table.sheet.equipment[-1].name) == (5, "torch")
    with pytest.raises(InputError, match="not waiting"):
        table.referee("approve")


def test_a_held_character_joins_on_approval_and_a_second_tap_adds_no_other():
    table = Table(hold=True)
    table.bob("add", example="Jamie")
    with pytest.raises(InputError, match="is waiting"):
        table.bob("add", example="Jamie")
    with pytest.raises(InputError, match="not waiting"):
        table.ann("refuse")
    assert table.cast() == ["Tegan"]
    table.referee("approve")
    assert [who.name for who in table.bob.view.own] == ["Jamie"]


def test_a_player_can_withdraw_a_held_change_and_the_referees_own_are_never_held():
    table = Table(hold=True)
    table.ann("rename", who="Tegan", name="Teg")
    table.ann.move("Withdraw Ann’s change to Teg")
    table.referee("add", name="Guard")
    assert (table.cast(), table.referee.state["changes"]) == (["Tegan", "Guard"], [])


def test_merging_makes_one_change_among_others():
    assert merge({"a": 1, "b": 1, "c": 1}, {"a": 2, "b": 1, "d": 1}, {"a": 1, "b": 3, "c": 1}) == {
        "a": 2,
        "b": 3,
        "d": 1,
    }
    with pytest.raises(Conflict):
        merge({"a": 1}, {"a": 2}, {"a": 3})


def test_a_revoked_seats_held_character_goes_with_it():
    table = Table(hold=True)
    table.bob("add", example="Jamie")
    table.referee("revoke", player="Bob")
    assert table.referee.state["changes"] == []


def test_a_held_change_that_no_longer_fits_can_only_be_refused():
    table = Table(hold=True)
    table.rewrite("Strength", 5)
    table.referee("set-ability", who="Tegan", ability="Control", value=6)
    assert [move["command"]["do"] for move in table.referee.moves() if "change" in move["command"]] == [
        "refuse"
    ]
