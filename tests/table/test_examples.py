"""Opening a table with an adventure that ships, and how an adventure's characters are offered."""

from dataclasses import replace

import pytest

from rulewright import InputError
from rulewright.adventures.shelf import find_shipped
from rulewright.kit import REFEREE_SEAT, MoveKind
from rulewright.kit.registry import find_system
from rulewright.table import again, badges, notes
from rulewright.table.offers import offered
from rulewright.testing import Evening

KEY = "a key of twenty or more characters"

INN = """\
## The inn
- Cast: Host, Halberdier

## Character: Noor (party)
> An astronomer.

You owe the host money.

## Character: Host (friend)
> Not for players.
```
Strength 3, Control 3, Size 3
```
"""


def test_a_retry_finds_the_same_table_until_it_is_played_at():
    venue = Evening("timelord").venue
    first, second = (venue.create("timelord", None, KEY, "ninety-candles") for _ in range(2))
    assert first is second
    assert (first.charter.name, len(first.view(REFEREE_SEAT).party)) == ("Ninety Candles", 4)
    first.do(REFEREE_SEAT, {"do": "scene", "name": "Supper"})
    assert venue.create("timelord", None, KEY, "ninety-candles") is not first


@pytest.mark.parametrize("name", ["dead-weight", "../ninety-candles.md", ["ninety-candles", 1]])
def test_an_adventure_that_the_game_lacks_starts_no_table(name):
    venue = Evening("timelord").venue
    with pytest.raises(InputError):
        venue.create("timelord", adventure=name)
    assert len(venue.store.charters()) == 1


@pytest.mark.parametrize("fields", [{}, {"text": INN, "example": "ninety-candles"}])
def test_loading_takes_a_text_or_an_example(fields):
    with pytest.raises(InputError, match="either"):
        Evening("timelord").referee("adventure", **fields)


def test_a_plug_in_ships_adventures_by_naming_a_folder(tmp_path):
    (tmp_path / "inn.md").write_text(f"# A night out\nIt *rains*.\n\nA secret.\n\n{INN}", encoding="utf-8")
    (tmp_path / "notes.txt").touch()
    game = find_system("timelord")
    found = find_shipped("a night out", [replace(game, adventures=tmp_path)])
    assert (found.name, found.about) == ("inn", "It rains.")
    with pytest.raises(InputError, match="No adventure comes with TIME LORD"):
        find_shipped("inn", [replace(game, adventures=None)])


def test_a_tugs_table_keeps_the_setting_that_its_referee_is_writing():
    referee = Evening("tugs").referee
    referee("setting-draft", text="name = 'Mine'")
    referee("adventure", example="telling-the-bees")
    assert not any("setting" in line for line in referee.story)


@pytest.fixture
def inn():
    evening = Evening("timelord")
    evening.referee("adventure", text=INN)
    evening.referee("scene", name="The inn")
    return evening


def test_only_a_party_members_opening_quote_is_for_everyone(inn):
    fields = notes.fields(inn.join("Ann").view).values()
    assert [each.value for found in fields for each in found.values()] == ["An astronomer."]


def test_no_blow_by_a_friend_or_at_one_is_suggested(inn):
    ann = inn.join("Ann")
    ann("claim", who="Noor")
    attacks = [move for move in offered(ann.view, ann.view.own[0]) if move.kind is MoveKind.ATTACK]
    assert {(move.fields["target"].name, move.rare) for move in attacks} == {
        ("Host", True),
        ("Halberdier", False),
    }
    view = inn.referee.view
    suggested = {who.name for who in view.characters if again.suggestion(view, who, offered(view, who))}
    assert suggested == {"Halberdier"}


def test_a_households_figures_are_told_apart_by_their_surnames():
    referee = Evening("timelord").referee
    for name in ("Mr Fairlie", "Mrs. Oddie", "Miss", "Drover 2"):
        referee("add", name=name, role="seen")
    assert {badges.initial(referee.view, who) for who in referee.view.characters} == {"F", "O", "M", "D2"}


def test_figures_with_one_initial_get_a_second_letter_but_not_for_a_hidden_one():
    referee = Evening("timelord").referee
    for name in ("Pim", "Dr Pell", "Pia", "Guard 1", "Goblin 1", "Guard 2", "Yun"):
        referee("add", name=name, role="seen")
    referee("add", name="Yeti", role="hidden")
    initials = sorted(badges.initial(referee.view, who) for who in referee.view.characters)
    assert initials == ["G2", "Go1", "Gu1", "Pe", "Pi", "Pm", "Y", "Y"]
