"""A second tap is harmless."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rulewright.errors import InputError
from rulewright.table import Table
from rulewright.table.repeats import REMEMBERED


def drawn_now(sitter):
    return {"drawn-after": sitter.events[-1]["id"]}


def test_taps_on_one_page_count_once_and_a_tap_on_the_next_counts_again(referee, ann):
    ask = {"do": "ask", "who": "Tegan", "ability": 5, "difficulty": 6}
    page = drawn_now(referee)
    assert referee.table.do("referee", ask | page | {"id": 1})
    ann("say", text="Others may come between.")
    assert referee.table.do("referee", dict(reversed((ask | page | {"id": 2}).items()))) is None
    assert len(ann.state["prompts"]) == 1
    referee.table.do("referee", ask | drawn_now(referee))
    assert len(ann.state["prompts"]) == 2


def test_devices_that_tap_at_the_same_moment_count_once(ann):
    page = drawn_now(ann)
    with ThreadPoolExecutor(4) as devices:
        list(devices.map(lambda face: ann("say", text="/r d6", dice=[face], **page), range(1, 5)))
    assert ann.story.count("Ann: d6") == 1


def test_other_fields_other_seats_and_commands_without_the_key_all_count(ann, bob):
    page = drawn_now(ann)
    ann("say", text="Hello", **page)
    ann("say", text="Hello?", **page)
    bob("say", text="Hello", **page)
    ann("say", text="Hello")
    assert ann.story[-4:] == ["Hello", "Hello?", "Hello", "Hello"]


def test_an_empty_cursor_is_before_everything(ann):
    for _ in range(2):
        ann("say", text="Hello", **{"drawn-after": ""})
    assert ann.story.count("Hello") == 1


def test_a_second_tap_is_not_refused_for_what_the_first_did(referee, ann):
    page = drawn_now(referee)
    for _ in range(2):
        referee("remove", who="Tegan", **page)
    assert referee.view.characters == []


def test_a_refused_tap_does_not_count(referee, ann):
    page = drawn_now(ann)
    with pytest.raises(InputError, match="cannot show 7"):
        ann("say", text="/r d6", dice=[7], **page)
    ann("say", text="/r d6", dice=[6], **page)
    assert ann.last[-1] == "= 6"


def test_taps_that_show_nothing_all_count(ann):
    page = drawn_now(ann)
    for text in ("one", "two", "one"):
        assert ann.table.do(ann.seat, {"do": "notes", "text": text, **page})


def test_a_secret_cursor_is_like_an_unknown_one(referee, ann):
    referee("say", text="/gr d20")
    secret = referee.events[-1]["id"]
    ann("say", text="Hello")
    for cursor in (secret, "nothing", "\ud800"):
        ann("say", text="Hello", **{"drawn-after": cursor})
    assert ann.story.count("Hello") == 4
    with pytest.raises(InputError, match="“drawn-after” must be text"):
        ann("say", text="Hello", **{"drawn-after": 7})


def test_a_second_tap_that_is_sent_again_after_a_restart_still_does_nothing(evening, ann):
    page = drawn_now(ann)
    for own_id in (1, 2):
        ann("say", text="Hello", id=own_id, **page)
    ann.table = Table(ann.table.charter, ann.table.system, evening.venue.store, evening.world)
    ann("say", text="Hello", id=2, **page)
    assert ann.story.count("Hello") == 1


def test_only_a_seats_own_later_commands_make_it_forget(ann, bob):
    page = drawn_now(ann)
    ann("say", text="Hello")
    for sender, heard in ((bob, 1), (ann, 2)):
        for number in range(REMEMBERED):
            sender("say", text=str(number))
        ann("say", text="Hello", **page)
        assert ann.story.count("Hello") == heard
