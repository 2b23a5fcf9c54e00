"""A stale save never overwrites."""

from zlib import crc32

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.table.command import DetailedRefusal
from rulewright.table.notes import NOTES


def sheet_of(sitter):
    return sitter.table.system.sheets.write(sitter.view.subject(sitter.view.character("Jamie")).sheet)


def save(sitter, opened, old, new):
    assert old in opened
    sitter("sheet", who="Jamie", sheet=opened.replace(old, new), **{"edited-from": opened})


@pytest.fixture
def opened(bob):
    """Jamie's sheet as Bob's editor has it, with a browser's line endings."""
    bob("add", example="Jamie")
    return sheet_of(bob).replace("\n", "\r\n")


def test_editing_the_sheet_keeps_an_ability_that_was_learned_meanwhile(referee, bob, opened):
    referee("set-ability", who="Jamie", ability="Singing", value=1)
    learned = sheet_of(bob)
    save(bob, opened, "Move = 3", "Move = 4")
    assert "Singing = 1" in learned
    assert sheet_of(bob) == learned.replace("Move = 3", "Move = 4")


def test_without_the_key_a_save_replaces_the_sheet(referee, bob, opened):
    referee("set-ability", who="Jamie", ability="Singing", value=1)
    bob("sheet", who="Jamie", sheet=opened)
    assert "Singing" not in sheet_of(bob)


def test_a_clash_is_refused_with_the_stored_sheet_which_can_then_be_edited(referee, bob, opened):
    referee("set-ability", who="Jamie", ability="Move", value=2)
    stored = sheet_of(bob)
    with pytest.raises(DetailedRefusal, match="same lines") as refusal:
        save(bob, opened, "Move = 3", "Move = 4")
    assert refusal.value.details == {"theirs": stored} == {"theirs": sheet_of(bob)}
    save(bob, stored, "Move = 2", "Move = 4")
    assert "Move = 4" in sheet_of(bob)


def test_an_illegal_sheet_comes_with_the_stored_one_only_if_that_has_changed(referee, bob, opened):
    with pytest.raises(InputError) as refusal:
        save(bob, opened, "Move = 3", "Move = ")
    assert not isinstance(refusal.value, DetailedRefusal)
    referee("set-ability", who="Jamie", ability="Singing", value=1)
    with pytest.raises(DetailedRefusal, match="with both changes") as refusal:
        save(bob, opened, "Move = 3", "Move = ")
    assert refusal.value.details == {"theirs": sheet_of(bob)}


def test_a_clash_never_shows_a_sheet_that_the_sender_may_not_read(referee, bob):
    referee("add", example="Drekkar", role="seen")
    with pytest.raises(NotAllowed):
        bob("sheet", who="Drekkar", sheet="mine", **{"edited-from": "guess"})


def test_notes_on_two_devices_keep_each_others_lines(bob):
    def notes_after(text, base):
        bob("notes", text=text, **{"edited-from": base})
        return bob.view.state.get(NOTES, bob.seat)

    assert notes_after("Clues\n", "") == "Clues"
    assert notes_after("Clues\nThe key", "Clues\n") == "Clues\nThe key"
    assert notes_after("Clues\nA map", "Clues\n") == "Clues\nThe key\nA map"
    assert notes_after("Clues\nA map of Skaro", "Clues\nA map") == "Clues\nThe key\nA map of Skaro"
    assert notes_after("", "Clues\nA map of Skaro") == "The key"
    assert notes_after("", "The key") == ""


def test_notes_that_are_too_long_together_are_refused_with_the_stored_ones(bob):
    bob("notes", text="a" * 60_000)
    with pytest.raises(DetailedRefusal, match="too long") as refusal:
        bob("notes", text="b" * 60_000, **{"edited-from": ""})
    assert refusal.value.details == {"theirs": "a" * 60_000}


def test_a_checksum_stands_in_for_a_text_too_long_to_send(bob):
    stale = {"edited-from-crc": crc32("Café".encode())}
    bob("notes", text="Café")
    for _ in range(2):
        bob("notes", text="Inn", **stale)
    with pytest.raises(DetailedRefusal) as refusal:
        bob("notes", text="Tavern", **stale)
    assert refusal.value.details == {"theirs": "Inn"}


def test_an_action_that_saves_no_text_ignores_the_key(bob):
    bob("say", text="Hello", **{"edited-from": "Goodbye"})
    assert bob.last == ["Hello"]
