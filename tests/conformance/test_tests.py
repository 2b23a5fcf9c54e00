"""What must hold for every test of every installed game."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.chance import Dice, GivenDice, NeedsDie, Note, RandomDice
from rulewright.kit import Choice, Number, Rulings, Setting, Switch, Text
from rulewright.kit.registry import find_system, system_ids

TESTS = [
    pytest.param(system, test, id=f"{system.id}.{test.name}")
    for system in map(find_system, system_ids())
    for test in system.tests
]
every_test = pytest.mark.parametrize(("system", "test"), TESTS)


def values(kind, usual, spread):
    if isinstance(kind, Number):
        usual = usual if isinstance(usual, int) else 0
        near = st.integers(max(kind.least, usual - spread), min(kind.most, max(kind.least, usual + spread)))
        return near | st.sampled_from(list(kind.names.values())) if kind.names else near
    if isinstance(kind, Choice):
        return st.sampled_from(list(kind.options))
    if isinstance(kind, Text):
        return st.just(usual)
    assert isinstance(kind, Switch)
    return st.booleans()


def arguments_for(test, spread=8):
    usual = {each.name: each.default for each in test.parameters} | test.parameters.read(test.example)
    return st.fixed_dictionaries(
        {
            it.name: values(it.input, usual[it.name], 8 if it.input.opposing else spread)
            for it in test.parameters
        }
    )


def rulings_for(system):
    choices = {it.id: values(it.input, it.default, 2) for it in system.rulings if isinstance(it, Setting)}
    return st.fixed_dictionaries(choices).map(Rulings.stored)


def brute_force(roll, faces=(), chance=Fraction(1)):
    """Type in every sequence of faces."""
    try:
        return Counter({roll(GivenDice(faces)): chance})
    except NeedsDie as need:
        odds = Counter()
        for face in need.faces:
            odds.update(brute_force(roll, (*faces, face), chance / len(need.faces)))
        return odds


@every_test
@settings(max_examples=15)
@given(st.data())
def test_odds_sum_to_one_and_equal_brute_force(system, test, data):
    rulings, arguments = data.draw(rulings_for(system)), data.draw(arguments_for(test, spread=1))
    chances = test.odds(rulings, arguments).chances()
    assert sum(chances.values()) == 1
    assert chances.keys() <= test.outcomes.keys()
    assert chances == brute_force(lambda dice: test.roll(dice, rulings, arguments).outcome)


@every_test
@settings(max_examples=30)
@given(st.data())
def test_secrecy_does_not_change_the_odds(system, test, data):
    rulings, arguments = data.draw(rulings_for(system)), data.draw(arguments_for(test, spread=3))
    in_the_open = test.odds(rulings, arguments).chances()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Dice, "veiled", True)
        assert test.odds(rulings, arguments).chances() == in_the_open


@every_test
@given(st.data(), st.integers())
def test_a_replay_gives_the_same_result_and_uses_every_face(system, test, data, seed):
    rulings, arguments = data.draw(rulings_for(system)), data.draw(arguments_for(test))
    rolled = RandomDice(Random(seed))
    result = test.roll(rolled, rulings, arguments)
    replayed = GivenDice(rolled.faces)
    assert test.roll(replayed, rulings, arguments) == result
    assert (replayed.faces, replayed.trace) == (rolled.faces, rolled.trace)
    leaned_on = {step.ruling for step in rolled.trace if isinstance(step, Note)} - {None}
    assert leaned_on <= {ruling.id for ruling in system.rulings}


@every_test
@settings(max_examples=40)
@given(st.data())
def test_dice_and_open_notes_do_not_depend_on_a_secret_difficulty(system, test, data):
    rulings = data.draw(rulings_for(system))
    first, other = data.draw(arguments_for(test)), data.draw(arguments_for(test))
    second = {name: (other if test.parameters[name].input.opposing else first)[name] for name in first}

    def shown(arguments, seed):
        dice = RandomDice(Random(seed))
        dice.veiled = True
        test.roll(dice, rulings, arguments)
        return [step for step in dice.trace if not (isinstance(step, Note) and step.secret)]

    for seed in range(40):
        assert shown(first, seed) == shown(second, seed) != []
