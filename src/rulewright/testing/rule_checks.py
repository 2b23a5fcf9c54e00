"""What must hold for every test of a game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random
from typing import Any

import pytest

from rulewright.chance import Dice, Die, GivenDice, NeedsDie, Note, RandomDice
from rulewright.kit import Rulings, System, Test
from rulewright.testing.made_up import arguments_for, rulings_for


def _cases(system: System, count: int) -> Iterator[tuple[Test, Rulings, Random]]:
    for test in system.tests:
        for random in map(Random, range(count)):
            yield test, rulings_for(system, random), random


def _brute_force(test: Test, rulings: Rulings, arguments: Mapping[str, Any]) -> dict[str, Fraction]:
    """Type in every sequence of faces."""
    odds: defaultdict[str, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            odds[test.roll(GivenDice(faces), rulings, arguments).outcome] += chance
        except NeedsDie as need:
            waiting += [((*faces, face), chance / len(need.faces)) for face in need.faces]
    return odds


def odds_sum_to_one_and_equal_brute_force(system: System) -> None:
    for test, rulings, random in _cases(system, 12):
        arguments = arguments_for(test, random, spread=1)
        chances = test.odds(rulings, arguments).chances()
        assert sum(chances.values()) == 1, (test.name, arguments)
        assert chances.keys() <= test.outcomes.keys(), (test.name, arguments)
        assert chances == _brute_force(test, rulings, arguments), (test.name, arguments)


def secrecy_does_not_change_the_odds(system: System) -> None:
    for test, rulings, random in _cases(system, 30):
        arguments = arguments_for(test, random, spread=3)
        in_the_open = test.odds(rulings, arguments).chances()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Dice, "veiled", True)
            assert test.odds(rulings, arguments).chances() == in_the_open, (test.name, arguments)


def a_replay_gives_the_same_result_and_uses_every_face(system: System) -> None:
    for test, rulings, random in _cases(system, 100):
        arguments, rolled = arguments_for(test, random), RandomDice(random)
        result = test.roll(rolled, rulings, arguments)
        replayed = GivenDice(rolled.faces)
        assert test.roll(replayed, rulings, arguments) == result, (test.name, arguments)
        assert (replayed.faces, replayed.trace) == (rolled.faces, rolled.trace), (test.name, arguments)
        leaned_on = {step.ruling for step in rolled.trace if isinstance(step, Note) and step.ruling}
        assert leaned_on <= {ruling.id for ruling in system.rulings}


def _shown(test: Test, rulings: Rulings, arguments: Mapping[str, Any], seed: int) -> list[Die | Note]:
    dice = RandomDice(Random(seed))
    dice.veiled = True
    test.roll(dice, rulings, arguments)
    return [step for step in dice.trace if not (isinstance(step, Note) and step.secret)]


def dice_and_open_notes_do_not_depend_on_a_secret_difficulty(system: System) -> None:
    for test, rulings, random in _cases(system, 40):
        first, other = arguments_for(test, random), arguments_for(test, random)
        second = {name: (other if test.parameters[name].input.opposing else first)[name] for name in first}
        for seed in range(40):
            shown = _shown(test, rulings, first, seed)
            assert shown == _shown(test, rulings, second, seed) != [], (test.name, first, second)


CHECKS = (
    odds_sum_to_one_and_equal_brute_force,
    secrecy_does_not_change_the_odds,
    a_replay_gives_the_same_result_and_uses_every_face,
    dice_and_open_notes_do_not_depend_on_a_secret_difficulty,
)
