from concurrent.futures import ThreadPoolExecutor

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.testing import Evening


def test_the_referees_characters_start_hidden_until_revealed(referee, ann):
    referee("add", name="Drekkar")
    assert [who["name"] for who in ann.state["characters"]] == ["Tegan"]
    referee("role", who="Drekkar", role="seen")
    assert [who["name"] for who in ann.state["characters"]] == ["Tegan", "Drekkar"]
    assert [text for text in ann.story if "Drekkar" in text] == ["Drekkar is in view."]


def test_a_name_that_only_a_hidden_character_has_is_free_to_a_player(referee, bob):
    referee("add", name="Master")
    bob("add", name="Master")
    with pytest.raises(InputError, match="Several characters"):
        referee("remove", who="Master")


def test_a_player_acts_only_for_their_own_character(referee, ann, bob):
    referee("add", name="Guard", role="seen")
    for do, fields in [
        ("claim", {"who": "Tegan"}),
        ("claim", {"who": "Guard"}),
        ("release", {"who": "Tegan"}),
        ("rename", {"who": "Tegan", "name": "X"}),
        ("test", {"who": "Tegan", "ability": 1, "difficulty": 1}),
        ("test", {"ability": 1, "difficulty": 1, "secret": True}),
        ("add", {"name": "Spy", "role": "hidden"}),
        ("undo", {}),
    ]:
        with pytest.raises(NotAllowed):
            bob(do, **fields)
    referee("claim", who="Tegan", player="bob")
    assert bob.state["characters"][0]["player"] == "Bob"


def test_an_open_prompt_shows_its_odds_to_its_player_alone(referee, ann, bob):
    referee("ask", who="Tegan", ability=5, difficulty=6, reason="Stop the rotor")
    [prompt] = ann.state["prompts"]
    assert prompt["odds"]["success"] == "5/9"
    assert bob.state["prompts"] == []
    with pytest.raises(InputError, match="not waiting for you"):
        bob("answer", prompt=prompt["id"])
    ann("answer", dice=[6, 1])
    assert (bob.last[0], bob.last[-1]) == ("Tegan: Stop the rotor", "Success")
    assert ann.state["prompts"] == []


def test_a_secret_prompt_rolls_even_when_it_cannot_fail(referee, ann):
    referee("ask", who="Tegan", ability=50, difficulty=17, secret=True)
    assert (ann.state["prompts"][0]["odds"], ann.odds("answer")) == (None, {})
    assert referee.state["prompts"][0]["odds"]["success"] == "1"
    ann("answer", dice=[2, 2])
    assert ann.last[-3:] == ["[2] [2]", "The gap is 2 − 2 = 0.", "Success"]
    assert "17" not in str(ann.story)
    assert "17" in str(referee.last)


def test_a_player_supplies_what_the_referee_left_out_and_no_more(referee, ann):
    referee("ask", who="Tegan", difficulty=6, secret=True)
    with pytest.raises(InputError, match="Give ability"):
        ann("answer")
    for field in ("difficulty", "modifier"):
        with pytest.raises(NotAllowed):
            ann("answer", ability=5, **{field: -3})
    ann("answer", ability=5, dice=[1, 2])
    assert ann.last[-1] == "Failure"


def test_undo_reopens_an_answered_prompt_and_strikes_the_roll(referee, ann):
    referee("ask", who="Tegan", ability=5, difficulty=6)
    ann("answer")
    rolled = ann.events[-1]["id"]
    ann("say", text="/r d6")
    referee("undo")
    assert ann.events[-1]["undoes"] == rolled
    assert len(ann.state["prompts"]) == 1
    referee("dismiss")
    assert ann.state["prompts"] == []


def test_undoing_a_removal_brings_back_the_claim_and_the_prompt(referee, ann):
    referee("ask", who="Tegan", ability=5, difficulty=6, secret=True)
    before = referee.state
    referee("remove", who="Tegan")
    assert ann.state["characters"] == ann.state["prompts"] == []
    referee("undo")
    assert referee.state == before


def test_there_may_be_nothing_to_undo(referee):
    with pytest.raises(InputError, match="nothing left to undo"):
        referee("undo")


def test_a_referees_character_rolls_without_showing_its_numbers(referee, ann):
    referee("add", name="Guard", role="seen")
    referee("test", who="Guard", ability=41, difficulty=40, dice=[3, 3])
    assert ann.last == ["Guard: Beat the difference", "[3] [3]", "Success"]


def test_an_id_counts_once_for_each_seat(ann, bob):
    for sitter in (ann, ann, bob):
        sitter("say", id="1", text="Hello")
    assert ann.story.count("Hello") == 2


def test_commands_from_many_threads_all_land_once(tmp_path):
    evening = Evening("tugs", path=tmp_path / "store")
    tables = [evening.venue.create("tugs") for _ in range(4)]

    def send(number):
        tables[number % 4].do("referee", {"id": number % 200, "do": "say", "text": str(number % 200)})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(send, range(400)))
    said = [int(event["lines"][0]["text"]) for table in tables for event in table.events("referee")]
    assert sorted(said) == list(range(200))


def test_the_log_pages_both_ways_past_what_is_hidden(evening, referee, ann):
    for number in range(450):
        referee("say", text=str(number) if number % 3 == 0 else "/gr 1")
    assert ann.story[-150:] == [str(number) for number in range(0, 450, 3)]
    latest = evening.table.events_before(ann.seat)
    assert evening.table.events_before(ann.seat, latest[0]["id"]) + latest == ann.events
