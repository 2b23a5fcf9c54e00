"""Undo and redo that name their action."""

import json
from dataclasses import replace

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import By, action
from rulewright.table import Store, Table, Venue, transcript
from rulewright.table.export import export, import_campaign
from rulewright.table.headlines import LONGEST
from rulewright.testing import Evening
from rulewright.testing.evening import Sitter


def steps(sitter):
    return sitter.table.undo_and_redo(sitter.view)


def headlines(sitter):
    return tuple(step and step.headline for step in steps(sitter))


def names(sitter):
    return [who.name for who in sitter.view.characters]


def struck(sitter):
    return {it["id"]: it["struck"] for it in transcript.entries(sitter.table, sitter.seat) if it["struck"]}


def imported(text):
    return Sitter(import_campaign(Venue(Store()), text.encode(), lambda _: None), "referee")


def add(referee, *called):
    for name in called:
        referee("add", name=name, role="party")
    return [event["id"] for event in referee.events[-len(called) :]]


def test_a_second_tap_on_a_named_undo_or_redo_does_nothing(referee):
    _, second = add(referee, "Ace", "Ben")
    for do, left in (("undo", ["Ace"]), ("redo", ["Ace", "Ben"])):
        referee(do, event=second)
        events = referee.events
        referee(do, event=second)
        assert (names(referee), referee.events) == (left, events)


def test_a_button_that_is_out_of_date_is_refused(referee):
    first, second = add(referee, "Ace", "Ben")
    with pytest.raises(InputError, match="there is a later action: “Ben joins the party”"):
        referee("undo", event=first)
    referee("undo")
    referee("undo")
    with pytest.raises(InputError, match="the next to redo is another: “Ace joins the party”"):
        referee("redo", event=second)
    for event, message in (("nothing", "no such event"), (referee.events[-1]["id"], "not an action")):
        with pytest.raises(InputError, match=message):
            referee("undo", event=event)
    assert names(referee) == []


def test_undos_are_redone_in_order_until_a_new_action(referee, bob):
    add(referee, "Ace", "Ben", "Cy")
    for _ in range(3):
        referee("undo")
    bob("say", text="/r 2d6")
    bob("notes", text="Talk, rolls and notes do not end it.")
    referee("redo")
    assert headlines(referee) == ("Ace joins the party", "Ben joins the party")
    referee("redo")
    assert names(referee) == ["Ace", "Ben"]
    add(referee, "Dodo")
    with pytest.raises(InputError, match="nothing to redo"):
        referee("redo")
    referee("undo")
    referee("redo")
    assert headlines(referee) == ("Dodo joins the party", None)


def test_only_the_referee_has_them(referee, bob):
    add(referee, "Ace", "Ben")
    referee("undo")
    assert steps(bob) == (None, None)
    with pytest.raises(NotAllowed):
        bob("redo")


def test_every_correction_names_the_original_and_the_transcript_follows(referee, bob):
    [added] = add(referee, "Ace")
    for do, expected in [("undo", {added: "undone"}), ("redo", {})] * 2:
        referee(do)
        assert (bob.events[-1][f"{do}es"], struck(bob)) == (added, expected)


def test_a_redo_reaches_those_who_saw_the_original_and_no_others(referee, ann, bob):
    referee("add", name="Lurker")
    referee("reveal", event=(added := referee.events[-1]["id"]), player="Ann")
    heard = bob.events
    referee("undo")
    referee("redo")
    assert (ann.events[-1]["redoes"], bob.events) == (added, heard)


def test_a_redone_roll_can_be_overruled_and_so_can_a_redone_overruling(referee, ann):
    referee("ask", who="Tegan", ability=5, difficulty=6, reason="Leap")
    ann("answer", dice=[2, 1])
    roll = ann.events[-1]["id"]
    referee("undo")
    referee("redo")
    referee("overrule", outcome="success")
    overruling = ann.events[-1]["id"]
    referee("undo")
    assert headlines(referee) == ("Tegan: Leap", "The overruling of Tegan: Leap")
    referee("redo")
    assert struck(ann) == {roll: "overruled"}
    referee("overrule", event=roll, outcome="failure")
    assert struck(ann) == {roll: "overruled", overruling: "overruled"}


def test_a_redo_never_overwrites_a_later_claim(referee, ann, bob):
    referee("remove", who="Tegan")
    referee("undo")
    referee("claim", who="Tegan", player="Bob")
    with pytest.raises(InputError, match="would overwrite"):
        referee("redo")
    assert [who.name for who in bob.view.own] == ["Tegan"]


def test_redo_survives_a_restart_and_an_export(tmp_path):
    evening = Evening("timelord", path=tmp_path / "store")
    add(evening.referee, "Ace", "Ben", "Cy")
    for do in ("undo", "undo", "undo", "redo"):
        evening.referee(do)
    file = "".join(export(evening.venue.store, evening.table))
    evening.venue.store.close()
    store = Store(tmp_path / "store")
    for referee in (Sitter(Venue(store).table(evening.table.charter.id), "referee"), imported(file)):
        assert headlines(referee) == ("Ace joins the party", "Ben joins the party")
        referee("redo")
        assert names(referee) == ["Ace", "Ben"]
        referee("undo")
        referee("undo")
        assert names(referee) == []
    store.close()


def test_a_file_whose_redo_was_edited_is_refused(evening, referee):
    first, _ = add(referee, "Ace", "Ben")
    referee("undo")
    referee("redo")
    campaign = json.loads("".join(export(evening.venue.store, evening.table)))
    campaign["log"][-1]["redoes"] = first
    with pytest.raises(InputError, match="redoes no earlier event"):
        imported(json.dumps(campaign))


def test_a_games_own_redo_keeps_its_name(evening):
    @action("Do it over", by=By.ANYONE, undoable=False)
    def redo(scene):
        scene.tell(scene.view.characters[0].seen, "Once more.")

    add(evening.referee, "Ace", "Ben")
    evening.referee("undo")
    system = replace(evening.table.system, actions=(redo,))
    referee = Sitter(Table(evening.table.charter, system, evening.venue.store, evening.world), "referee")
    referee("redo")
    assert (referee.last, headlines(referee)) == (["Once more."], ("Ace joins the party", None))


def test_a_headline_says_what_would_be_taken_back(referee):
    referee("add", example="Jamie", role="party")
    referee("add", example="Drekkar", role="open")
    for dice, expected in (([1, 1], "Drekkar attacks Jamie: blaster"), ([6, 1], "Jamie takes 6 Wounds")):
        referee("declare", who="Drekkar", target="Jamie", range=2)
        referee("resolve", dice=dice)
        assert headlines(referee)[0] == expected
    referee("undo")
    referee("declare", who="Jamie", target="Drekkar")
    referee("resolve")
    assert headlines(referee)[0] == "All of Turn 2"
    referee("field", who="Jamie", name="Past", value="long " * 100)
    assert len(headlines(referee)[0]) <= LONGEST


@pytest.mark.parametrize("amount", ["3", "1d1+2"])
def test_a_headline_names_who_was_hurt(amount):
    referee = Evening("tugs").referee
    referee("add", example=referee.table.system.sheets.example_names[0], name="Ace")
    referee("damage", who="Ace", amount=amount)
    assert headlines(referee)[0] == "Ace takes 3"
