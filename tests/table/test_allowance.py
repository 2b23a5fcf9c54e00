from dataclasses import replace

import pytest
from pydantic_core import to_json

from rulewright import InputError
from rulewright.kit import EVERYONE
from rulewright.kit.lines import Line
from rulewright.table import Store, Venue, allowance, paging, prompts
from rulewright.testing import Evening

LONG = "x" * 2000


def fill(sender, who, **more):
    """Add long fields until one is refused, and return how many were taken."""
    for number in range(100):
        try:
            sender("field", who=who, name=f"Field {number}", value=LONG, **more)
        except InputError:
            return number
    return 100


def test_a_player_has_only_so_many_characters_even_if_they_release_them(referee, ann, bob):
    for number in range(allowance.MAX_PLAYED):
        bob("add", name=f"Extra {number}")
        bob("release", who=f"Extra {number}")
    with pytest.raises(InputError, match="at most 30"):
        bob("add", name="One more")
    ann("add", name="Nyssa")
    referee("remove", who="Extra 0")
    bob("add", name="One more")


def test_a_full_player_can_shrink_and_talk_and_stops_no_one_else(monkeypatch, referee, ann, bob):
    monkeypatch.setattr(allowance, "MAX_PLAYER", 22_500)
    assert fill(ann, "Tegan") == 10
    with pytest.raises(InputError, match="are full"):
        ann("notes", text=LONG)
    bob("notes", text=LONG)
    referee("field", who="Tegan", name="Gift", value=LONG, shown="everyone")
    ann("say", text="/r 2d6")
    ann("field", who="Tegan", name="Field 0", value="short")
    ann("drop-field", who="Tegan", name="Field 1")


@pytest.mark.parametrize("limit", ["MAX_PLAYER", "MAX_TABLE"])
def test_a_refusal_betrays_no_secret(monkeypatch, limit):
    monkeypatch.setattr(allowance, limit, 30_000)

    def room(secrets):
        evening = Evening("timelord")
        ann = evening.join("Ann")
        ann("add", name="Tegan")
        for number in range(secrets):
            evening.referee("field", who="Tegan", name=f"Secret {number}", value=LONG)
        return fill(ann, "Tegan")

    assert 0 < room(secrets=0) == room(secrets=10) < 100


def test_a_table_past_its_limit_can_be_trimmed_and_undone(monkeypatch, referee):
    referee("add", name="Dalek", count=3)
    fill(referee, "Dalek 1")
    monkeypatch.setattr(allowance, "MAX_TABLE", 20_000)
    with pytest.raises(InputError, match="table is full"):
        referee("add", name="Davros")
    referee("remove", who="Dalek 2")
    referee("undo")
    referee("remove", who="Dalek 1")
    referee("add", name="Davros")


@pytest.mark.parametrize("game", ["icon", "timelord", "tucs", "tugs"])
def test_a_thousand_characters_with_sheets_leave_most_of_the_room(game):
    table = Venue(Store()).create(game)
    for example in table.system.sheets.example_names:
        event = table.do("referee", {"do": "add", "example": example})
        assert 1000 * allowance.growth(event.changes) < allowance.MAX_TABLE / 2


def test_one_command_says_only_so_much(monkeypatch, ann):
    monkeypatch.setattr(allowance, "MAX_TOLD", 1000)
    with pytest.raises(InputError, match="smaller parts"):
        ann("say", text=LONG)


def test_only_so_many_rolls_wait(monkeypatch, referee, ann):
    monkeypatch.setattr(prompts, "MAX_PROMPTS", 2)
    for _ in range(2):
        referee("ask", who="Tegan", difficulty=3)
    with pytest.raises(InputError, match="Withdraw"):
        referee("ask", who="Tegan", difficulty=3)


def test_a_huge_roll_keeps_its_total_and_little_else():
    table = Venue(Store()).create("tucs")
    event = table.do("referee", {"do": "say", "text": "[[10000d1000000]]", "dice": [7] * 10_000})
    assert (event.lines[0].text, event.lines[1].text[-7:]) == ("[70000]", "= 70000")
    assert len(to_json(table.do("referee", {"do": "say", "text": "[[10000d1000000]]"}))) < 20_000
    with pytest.raises(InputError, match="30,000 dice"):
        table.do("referee", {"do": "say", "text": "[[10000d6]]" * 4})


def test_long_events_come_in_short_pages_and_none_is_missed():
    venue = Venue(Store())
    first = venue.create("tucs")
    said = first.do("referee", {"do": "say", "text": "Hello"})
    sizes = [1, 1, 3 * paging.PAGE_BYTES, 1, *[paging.PAGE_BYTES // 2] * 4, *[1] * 450]
    log = [replace(said, id=str(n), lines=(Line(EVERYONE, "talk", "x" * it),)) for n, it in enumerate(sizes)]
    with first.paused() as state:
        venue.store.add_table(replace(first.charter, id="long"), state, log)
    table = venue.table("long")
    pages = [table.events("referee")]
    while page := table.events("referee", pages[-1][-1]["id"]):
        pages.append(page)
    assert [len(page) for page in pages] == [3, 3, 2, 100, 100, 100, 100, 50]
    assert [paging.is_full(page) for page in pages] == [True] * 7 + [False]
    assert [event["id"] for page in pages for event in page] == [event.id for event in log]
    assert [event["id"] for event in table.events_before("referee", "8")] == ["6", "7"]
