"""Friends, and foes in unrevealed areas, hold up no fight in any game."""

import pytest

from rulewright import InputError
from rulewright.kit import is_friend
from rulewright.kit.forecast.question import ask
from rulewright.testing import Evening

INN = """\
## The inn
- Plan: Inn
- Party: Bar
- Cast: Host at Bar, Thug at Bar, Lurker at Cellar

## Plan: Inn
```
Bar - Cellar
```
"""


def inn(game):
    """Return the referee of a table whose four characters share one ready-made sheet."""
    referee = Evening(game).referee
    sheets = referee.view.system.sheets
    example = {"timelord": "halberdier", "tugs": "wolf", "icon": "garvey", "tucs": "orc"}[game]
    cast = ("Noor (party)", "Host (friend)", "Thug", "Lurker")
    written = "".join(f"\n## Character: {name}\n```\n{sheets.example(example)}\n```\n" for name in cast)
    referee("adventure", text=INN + written)
    referee("scene", name="The inn")
    return referee


def labels(referee, who=None):
    return [move["label"] for move in referee.moves(who)]


def attack(referee, who, target):
    label = next(it for it in labels(referee, who) if it.endswith((f" at {target}", f" at {target}, now")))
    referee.move(label, who)


def fell(referee, who):
    if referee.view.system.id == "timelord":
        referee("fate", who=who, state="down")
        return
    hurt = next(move for move in referee.moves(who) if move["kind"] == "hurt")
    referee.move(hurt["label"], who, **{hurt["needs"][0]: 99})


def friendly(referee, name):
    return is_friend(referee.view.state, referee.view.character(name))


def begin(referee):
    """Start a fight between Noor and the thug, and give everyone who is waited for something to do."""
    match referee.view.system.id:
        case "tugs":
            referee.move("Start a fight")
        case "icon":
            referee.move("Start rounds")
            referee.move("Declare for the foes")
            referee.move(next(it for it in labels(referee, "Noor") if it.startswith("Declare: ")), "Noor")
        case "timelord":
            referee.move("Dodge", "Noor")
            referee.move("Dodge", "Thug")
        case _:
            attack(referee, "Noor", "Thug")
            attack(referee, "Thug", "Noor")


GAMES = pytest.mark.parametrize("game", ["timelord", "tugs", "icon", "tucs"])


@GAMES
def test_a_fight_neither_waits_for_them_nor_needs_them_to_fall(game):
    referee = inn(game)
    begin(referee)
    view = referee.view
    for name in ("Host", "Lurker"):
        status = view.system.status_of(view, view.character(name))
        assert (status.awaited, status.intent) == (False, "")
    assert not any("Host" in label or "Lurker" in label for label in labels(referee))
    if game == "timelord":
        referee.move("Resolve the turn")
    fell(referee, "Thug")
    assert "The fight is won: no foe is left standing." in referee.story
    assert not any("Host" in line for line in referee.story if "enter" not in line)


@GAMES
def test_a_forecast_leaves_them_out(game):
    view = inn(game).view
    assert [who.name for who in view.system.tactic.opponents(view)] == ["Thug"]
    assert [[who.name for who in side] for side in ask(view, {}).sides] == [["Noor"], ["Thug"]]


@GAMES
@pytest.mark.parametrize(
    ("who", "target", "stays"), [("Noor", "Host", False), ("Host", "Noor", False), ("Noor", "Thug", True)]
)
def test_a_blow_between_a_friend_and_the_party_makes_a_foe(game, who, target, stays):
    referee = inn(game)
    attack(referee, who, target)
    if game == "timelord":
        referee("resolve")
    if game == "tucs":
        referee("skip")
        referee.move("Next event")
        referee("act", who=who)
    assert friendly(referee, "Host") == stays


def test_the_referee_turns_a_friend_and_makes_peace_again():
    referee = inn("tugs")
    fell(referee, "Thug")
    assert "Start a fight" not in labels(referee)
    referee.move("Turn against the party", "Host")
    assert "Start a fight" in labels(referee)
    referee.move("Make peace with the party", "Host")
    assert friendly(referee, "Host")
    with pytest.raises(InputError, match="Noor is one of the party"):
        referee("friend", who="Noor")
