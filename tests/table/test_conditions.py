import pytest

from rulewright import InputError, NotAllowed
from rulewright.testing import Evening


@pytest.fixture
def table():
    evening = Evening("tucs")
    ann = evening.join("Ann")
    ann("add", name="Ada Byrne")
    evening.referee("add", name="Guard", role="seen")
    evening.referee("add", name="Lurker", role="hidden")
    return evening.referee, ann


def conditions(sitter):
    return {each["name"]: each["conditions"] for each in sitter.state["characters"] if each["conditions"]}


def test_whoever_sees_a_character_sees_its_conditions(table):
    referee, ann = table
    referee("condition", who=["Guard", "Lurker"], name="asleep")
    assert conditions(ann) == {"Guard": ["asleep"]}
    referee("role", who="Lurker", role="seen")
    assert conditions(ann) == {"Guard": ["asleep"], "Lurker": ["asleep"]}


def test_a_player_ends_their_own_and_not_the_referees(table):
    referee, ann = table
    referee("say", text="/condition Ada: manacled")
    for _ in range(2):
        ann("say", text="/condition Hiding")
    ann("condition", who="Ada", name="Manacled")
    assert conditions(ann) == {"Ada Byrne": ["Hiding", "manacled"]}
    with pytest.raises(NotAllowed):
        ann("say", text="/condition not manacled")
    with pytest.raises(NotAllowed):
        ann("condition", who="Guard", name="asleep")
    ann.move("No longer Hiding", "Ada")
    referee("say", text="/condition Ada: not manacled")
    assert conditions(ann) == {}


def test_a_character_holds_only_so_many(table):
    referee, _ = table
    for number in range(20):
        referee("condition", who="Guard", name=f"cursed {number}")
    with pytest.raises(InputError, match="at most 20"):
        referee("condition", who="Guard", name="tired")
