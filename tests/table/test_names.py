"""Names as people type them in a hurry."""

import pytest

from rulewright import InputError
from rulewright.kit import quoted
from rulewright.testing import Evening


@pytest.fixture
def evening():
    evening = Evening("tucs")
    for name in ("Lt Ada D'Arcy", "O’Neill", "Guard 1", "Guard 2"):
        evening.referee("add", name=name, role="party")
    evening.referee("add", name="Ada’s ghost", role="hidden")
    return evening


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ada", "Lt Ada D'Arcy"),
        ("D’Arcy", "Lt Ada D'Arcy"),
        ("lt ada d’arcy", "Lt Ada D'Arcy"),
        ("o'neill", "O’Neill"),
    ],
)
def test_part_of_a_name_with_any_apostrophe_finds_it(evening, typed, name):
    assert evening.referee.view.character(typed).name == name


def test_a_part_that_fits_several_names_them_and_a_hidden_one_is_not_found(evening):
    view = evening.join("Ann").view
    with pytest.raises(InputError, match="Guard 1 and Guard 2"):
        view.character("guard")
    with pytest.raises(InputError, match="no character called"):
        view.character("ghost")


def test_two_names_may_not_differ_only_in_their_apostrophe(evening):
    with pytest.raises(InputError, match="already"):
        evening.referee("add", name="O'Neill")


def test_a_whisper_to_a_name_that_a_player_and_a_character_share_warns_its_sender(evening):
    ann, jamie, bob = map(evening.join, ("Ann", "Jamie", "Bob"))
    bob("add", name="Jamie")
    ann("say", text="/w Jamie psst")
    assert (jamie.last, "psst" in bob.story) == (["psst"], False)
    assert "/w Bob" in ann.last[1]


@pytest.mark.parametrize(
    ("text", "dice", "said"),
    [
        ("[[1d20+[[1d4]]]]", [15, 3], "[18]"),
        ("[[2*[[1d4+[[1d6]]]]]] and [[d6[fire]]]", [1, 2, 5], "[6] and [5]"),
        ("[[ [[1d4]] + [[1d4]] ]] [sic]", [1, 2], "[3] [sic]"),
    ],
)
def test_a_roll_inside_a_roll_is_part_of_it(evening, text, dice, said):
    evening.referee("say", text=text, dice=dice)
    assert evening.referee.last[0] == said


def test_a_message_repeats_no_control_character():
    assert quoted("\x1b[2J") == "“\ufffd[2J”"
