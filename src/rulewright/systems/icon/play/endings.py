"""How an open roll is played to its end, so that the conformance suite can hold its odds to play."""

from collections.abc import Mapping

from rulewright.kit import Attempt, Character, Scene
from rulewright.systems.icon.play import health
from rulewright.systems.icon.play.conclusions import Progress
from rulewright.systems.icon.play.open_rolls import TERMS, Stage, open_rolls
from rulewright.systems.icon.rules.combat import MISS
from rulewright.systems.icon.rules.group_checks import Contest


def play_out(who: Character, key: str, spends: Mapping[Character, int], scene: Scene) -> str | None:
    """Take a roll's next step, and return its outcome for `who` if it has one. Only `spends` are made."""
    if outcome := _outcome(scene):
        return outcome
    rolls = [roll for roll in open_rolls(scene.state) if who in roll.parts]
    # A roll that the action began has another key in play than it had in the preview.
    roll = next((it for it in rolls if it.key == key), max(rolls, key=lambda it: it.parts[who].order))
    if roll.terms and roll.terms.awaits:
        # The odds are as things stand, so they leave out other attacks that wait for the same dodge.
        for other, terms in scene.state.all(TERMS).items():
            if terms.awaits == roll.terms.awaits and other != roll.key:
                _send(scene, "call-off", roll=other)
        _send(scene, "courage", points=0, roll=roll.terms.awaits)
    elif throwers := roll.at(Stage.ROLL):
        _send(scene, "throw", who=throwers[0], roll=roll.key)
    else:
        [chooser, *_] = roll.at(Stage.COURAGE)
        # In an extended test, the odds count Courage on the present try alone.
        points = (
            0 if any(it.outcome == Progress.UNDER_WAY for it in scene.decisions) else spends.get(chooser, 0)
        )
        _send(scene, "courage", points=points, who=chooser, roll=roll.key)
    return _outcome(scene)


def play_second_side(who: Character, key: str, spends: Mapping[Character, int], scene: Scene) -> str | None:
    """Do as `play_out`, for the side of an opposed test that did not begin it."""
    outcome = play_out(who, key, spends, scene)
    return outcome and Contest(outcome).opposite


def play_attack(who: Character, target: Character, scene: Scene) -> str | None:
    """Do as `play_out`, and for a hit return the level that the target is left at."""
    outcome = play_out(who, "", {}, scene)
    return outcome if outcome in (None, MISS) else health.injury_of(scene.state, target).level


def play_attempt(scene: Scene, attempt: Attempt) -> str | None:
    """Do as `play_out`, for a test that spends the Courage which its odds assume."""
    if attempt.who is None:
        return _outcome(scene)
    return play_out(attempt.who, "", {attempt.who: attempt.arguments.get("courage", 0)}, scene)


def _outcome(scene: Scene) -> str | None:
    # A decision with no options is a number: the result of a dodge that the roll waited for.
    return next(
        (it.outcome for it in scene.decisions if it.options and it.outcome != Progress.UNDER_WAY), None
    )


def _send(scene: Scene, name: str, **arguments: object) -> None:
    """Play one of the table's actions. It is found by name, since the actions import their odds."""
    [found] = (it for it in scene.view.system.actions if it.name == name)
    found.function(scene, **arguments)
