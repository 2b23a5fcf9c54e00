"""Overruling and revealing."""

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.table import transcript
from rulewright.testing import Evening


def struck(sitter):
    return {
        each["id"]: each["struck"] for each in transcript.entries(sitter.table, sitter.seat) if each["struck"]
    }


@pytest.fixture
def failed(referee, ann):
    referee("ask", who="Tegan", ability=5, difficulty=6, reason="Leap")
    ann("answer", dice=[2, 1])
    return ann.events[-1]["id"]


def test_overruling_keeps_the_dice_and_both_outcomes(referee, ann, failed):
    assert referee.events[-1]["decisions"] == [
        {"about": "Tegan: Leap", "outcome": "failure", "options": ["success", "failure"]}
    ]
    assert "decisions" not in ann.events[-1]
    ann("say", text="Oh no")
    referee("overrule", outcome="Success")
    assert ann.last[:2] == ["The referee overrules:", "Tegan: Leap"]
    assert ann.last[-2:] == ["Success", "The referee overrules the dice, which said: Failure."]
    assert [(it["text"], it["typed"]) for it in ann.events[-1]["lines"] if "typed" in it] == [
        ("[2] [1]", True)
    ]
    assert "Failure" in referee.story
    assert struck(ann) == {failed: "overruled"}
    assert ann.state["prompts"] == []


def test_undoing_an_overruling_brings_back_the_first_outcome_and_then_the_prompt(referee, ann, failed):
    referee("overrule", event=failed, outcome="success")
    overruling = ann.events[-1]["id"]
    referee("undo")
    assert (struck(ann), ann.state["prompts"]) == ({overruling: "undone"}, [])
    referee("undo")
    assert len(ann.state["prompts"]) == 1
    with pytest.raises(InputError, match="no such roll"):
        referee("overrule", event=failed, outcome="success")


def test_an_overruling_can_be_overruled(referee, ann, failed):
    referee("overrule", outcome="success")
    second = ann.events[-1]["id"]
    with pytest.raises(InputError, match="the outcome already"):
        referee("overrule", event=failed, outcome="success")
    referee("overrule", event=second, outcome="failure")
    assert (ann.last[-1], struck(ann)) == ("Failure", {failed: "overruled", second: "overruled"})


def test_what_follows_from_an_outcome_is_overruled_with_it(referee, ann):
    referee("add", name="Drekkar", example="Drekkar", role="open")
    referee("add", name="Jamie", example="Jamie", role="party")
    referee("declare", who="Drekkar", target="Jamie", range=1)
    referee("resolve")
    fought = referee.events[-1]["id"]

    def health(outcome):
        if referee.table.log.last_undoable.replay.decisions[0].outcome != outcome:
            referee("overrule", event=fought, outcome=outcome)
        return [fact for shelf, _, fact in referee.view.state if shelf in ("boxes", "status")]

    assert health("miss") != health("down")
    assert health("miss") == []
    health("down")
    referee("damage", who="Jamie", points=1)
    with pytest.raises(InputError, match="built on that one"):
        referee("overrule", event=fought, outcome="miss")
    referee("undo")
    referee("overrule", event=fought, outcome="miss")


def test_a_chat_total_can_be_overruled(referee, ann):
    ann("say", text="/r 2d6", dice=[6, 6])
    referee("overrule", outcome=3)
    assert ann.last[1:] == [
        "Ann: 2d6",
        "2d6 (6, 6) = 12",
        "= 3",
        "The referee overrules the dice, which said: 12.",
    ]


def test_a_blind_roller_never_learns_of_an_overruling(referee, ann):
    ann("say", text="/br d20", dice=[20])
    before = ann.events
    referee("overrule", outcome=1)
    referee("overrule", outcome=2)
    referee("undo")
    assert ann.events == before
    assert referee.story.count("The referee overrules:") == 2


def test_a_secret_difficulty_stays_secret_when_overruled(referee, ann):
    referee("ask", who="Tegan", ability=76, difficulty=77, secret=True)
    ann("answer", dice=[1, 1])
    referee("overrule", outcome="success")
    assert "Success" in ann.last
    assert "77" not in str(ann.story)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"outcome": "sucess"}, "Did you mean success"),
        ({"outcome": "success", "decision": 2}, "no outcome 2"),
        ({"outcome": "success", "event": "nothing"}, "no such roll"),
    ],
)
def test_a_bad_overruling_changes_nothing(referee, failed, fields, message):
    with pytest.raises(InputError, match=message):
        referee("overrule", **fields)
    assert referee.events[-1]["id"] == failed


def test_only_the_referee_has_hindsight(ann, failed):
    for do, fields in (("overrule", {"outcome": "success"}), ("reveal", {})):
        with pytest.raises(NotAllowed):
            ann(do, event=failed, **fields)


def test_a_secret_roll_is_revealed_to_one_and_then_to_all(referee, ann, bob):
    referee("say", text="/gr d20", dice=[17])
    secret = referee.events[-1]["id"]
    referee("reveal", event=secret, player="ann")
    assert ann.last == ["The referee reveals to Ann:", "Referee: d20", "d20 (17) = 17", "= 17"]
    assert "= 17" not in bob.story
    referee("reveal", event=secret)
    assert bob.last[-1] == "= 17"
    with pytest.raises(InputError, match="Everyone can see all of that"):
        referee("reveal", event=bob.events[-1]["id"])


def test_whispers_cannot_be_revealed(referee, ann, bob):
    for text, message in (("/w bob psst", "no such event"), ("/w gm psst", "stays with those who heard")):
        ann("say", text=text)
        with pytest.raises(InputError, match=message):
            referee("reveal", event=ann.events[-1]["id"])


@pytest.fixture
def revealed():
    """A hidden guard's failed attempt to wake, shown afterwards to Ann and not to Bob."""
    evening = Evening("timelord")
    referee, ann, bob = evening.referee, evening.join("Ann"), evening.join("Bob")
    referee("add", example="Drekkar")
    referee("fate", who="Drekkar", state="down")
    referee("damage", who="Drekkar", points=3)
    referee("wake", who="Drekkar", dice=[1, 1])
    roll = referee.events[-1]["id"]
    referee("reveal", event=roll, player="Ann")
    return referee, ann, bob, roll


def struck_through(sitter):
    return [entry["struck"] for entry in transcript.entries(sitter.table, sitter.seat) if entry["struck"]]


def test_undoing_a_revealed_roll_reaches_those_who_were_shown_it(revealed):
    referee, ann, bob, roll = revealed
    heard = bob.events
    referee("undo")
    assert (ann.events[-1]["undoes"], struck_through(ann), bob.events) == (roll, ["undone"], heard)


def test_so_does_overruling_it_and_undoing_that(revealed):
    referee, ann, bob, roll = revealed
    heard = bob.events
    referee("overrule", event=roll, outcome="awake")
    assert [line["outcome"] for line in ann.events[-1]["lines"] if "outcome" in line] == ["awake"]
    assert struck_through(ann) == ["overruled"]
    referee("undo")
    assert (struck_through(ann), bob.events) == (["undone"], heard)
