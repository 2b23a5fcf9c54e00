"""Seats, what each keeps to itself, and looking out from another's."""

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.table.seating import MAX_SEATS, MAX_TOKENS
from rulewright.table.summary import summary
from rulewright.table.table import EVERY_PLAYER, Borrowed


def test_joining_needs_the_code_and_a_free_name(evening, ann):
    for code in ("guess", None, ""):
        with pytest.raises(NotAllowed, match="join code"):
            evening.table.join(code, "Ann")
    for name in ("ANN", "referee", "GM"):
        with pytest.raises(InputError, match="Use another name"):
            evening.join(name)
    with pytest.raises(InputError, match="Give your name"):
        evening.join("  ")


def test_a_table_fills_up(evening):
    for number in range(MAX_SEATS - 1):
        evening.join(f"Player {number}")
    with pytest.raises(InputError, match="full"):
        evening.join("Late")


def test_a_seat_opens_on_a_second_device_and_keeps_only_so_many_tokens(evening, ann):
    table, before = evening.table, ann.events
    tokens = [table.link(ann.seat) for _ in range(MAX_TOKENS - 1)]
    assert table.seat_for(ann.token) == table.seat_for(tokens[0]) == ann.seat
    table.link(ann.seat)
    assert (table.seat_for(ann.token), table.seat_for(tokens[0]), ann.events) == (None, ann.seat, before)


def test_moving_a_seat_shuts_out_the_old_device_and_tells_the_table(evening, referee, ann, bob):
    table = evening.table
    with pytest.raises(NotAllowed):
        table.link(bob.seat, "Ann")
    token = table.link(referee.seat, "ann", move=True)
    assert (table.seat_for(ann.token), table.seat_for(token)) == (None, ann.seat)
    assert bob.last == ["The referee moves Ann’s seat."]
    assert bob.state["characters"][0]["player"] == "Ann"


def test_a_revoked_player_cannot_act_or_sit_down_again(evening, referee, ann, bob):
    code = referee.state["join_code"]
    with pytest.raises(NotAllowed):
        bob("revoke", player="Ann")
    referee("revoke", player="Ann")
    assert evening.table.seat_for(ann.token) is None
    for attempt in (lambda: ann("say", text="Hello"), lambda: evening.table.join(code, "Ann")):
        with pytest.raises(NotAllowed):
            attempt()
    bob("claim", who="Tegan")
    assert evening.join("Ann").state["seats"] == ["Referee", "Ann", "Bob"]
    with pytest.raises(InputError, match="needs its referee"):
        referee("revoke", player="Referee")


def test_the_referee_sees_what_a_player_sees_but_not_their_whispers_or_notes(evening, referee, ann, bob):
    referee("add", name="Master")
    referee("ask", who="Tegan", ability=5, difficulty=6, secret=True)
    assert summary(evening.table.view(Borrowed(ann.seat))) == ann.state
    heard = ann.events
    ann("say", text="/w bob psst")
    ann("notes", text="I suspect the referee.")
    assert evening.table.events(Borrowed(ann.seat)) == heard
    assert (summary(evening.table.view(Borrowed(ann.seat)))["notes"], ann.state["notes"][:9]) == (
        "",
        "I suspect",
    )


def test_notes_are_private_and_outlive_undo(referee, ann):
    referee("add", name="Master")
    referee("notes", text="The butler\r\ndid it.")
    referee("undo")
    assert (referee.state["notes"], ann.state["notes"]) == ("The butler\ndid it.", "")
    assert len(referee.state["characters"]) == 1


def fields(sitter, who=0):
    return sitter.state["characters"][who]["fields"]


def test_a_single_field_is_secret_until_revealed(referee, ann, bob):
    referee("field", who="Tegan", name="Possessed by", value="the Mara")
    assert (fields(referee), fields(ann)) == ({"Possessed by": "the Mara"}, {})
    referee("field", who="Tegan", name="possessed BY", shown="player")
    assert (fields(ann), fields(bob)) == (fields(referee), {})
    assert "Mara" not in str(bob.story)
    referee("field", who="Tegan", name="Possessed by", shown="everyone")
    assert bob.last == ["Tegan’s Possessed by: the Mara"]
    referee("drop-field", who="Tegan", name="Possessed by")
    assert fields(bob) == {}


def test_a_player_neither_finds_nor_overwrites_a_secret_field(referee, ann):
    referee("field", who="Tegan", name="Curse", value="real")
    with pytest.raises(InputError, match="has no field"):
        ann("drop-field", who="Tegan", name="Curse")
    ann("field", who="Tegan", name="Curse", value="guess")
    ann("drop-field", who="Tegan", name="Curse")
    assert (fields(referee), fields(ann)) == ({"Curse": "real"}, {})


def test_one_number_of_a_closed_sheet_can_be_shown(referee, ann):
    referee("add", example="Drekkar", role="seen")
    referee("field", who="Drekkar", name="strength", shown="everyone")
    assert fields(ann, 1) == {"strength": "2"}
    assert "sheet" not in ann.state["characters"][1]
    with pytest.raises(InputError, match="Did you mean Control"):
        referee("field", who="Drekkar", name="Contrl")


def test_clones_are_numbered_on_and_hidden(referee, ann):
    referee("add", example="Drekkar", role="seen")
    referee("clone", who="Drekkar", count=2)
    referee("clone", who="Drekkar 3")
    cast = referee.state["characters"][1:]
    assert [who["sheet"]["name"] for who in cast] == ["Drekkar", "Drekkar 2", "Drekkar 3", "Drekkar 4"]
    assert len(ann.state["characters"]) == 2


def test_every_player_is_a_viewer_with_no_secret_and_no_character(evening, referee, ann):
    table = evening.table
    before = table.events(EVERY_PLAYER)
    referee("add", name="Spy", role="hidden")
    referee("say", text="/w Ann Trust no one")
    ann("say", text="/gr d6")
    assert table.events(EVERY_PLAYER) == before
    view = table.view(EVERY_PLAYER)
    assert [who.name for who in view.characters] == ["Tegan"]
    assert view.own == []
    assert "Spy" not in str(summary(view))
    with pytest.raises(NotAllowed):
        table.do(view.seat.id, {"do": "say", "text": "Hello"})
