"""The solver's quick way with a tally, against every sequence of faces."""

from collections import Counter
from fractions import Fraction
from operator import add
from random import Random

import pytest

from rulewright import TooMuchWork
from rulewright.chance import GivenDice, NeedsDie, solve


def brute_force(function, *faces, chance=Fraction(1)):
    try:
        return Counter({function(GivenDice(faces)): chance})
    except NeedsDie as need:
        share = chance / len(need.faces)
        return sum((brute_force(function, *faces, face, chance=share) for face in need.faces), Counter())


def die(dice, sides):
    return dice.roll(sides)


def look_up(dice, table):
    return table[dice.roll(len(table)) - 1]


@pytest.mark.parametrize("merge", [add, max])
@pytest.mark.parametrize("values", [range(-2, 6), (0, 1, 1000), (Fraction(1, 2), 1, 2)])
def test_its_odds_are_those_of_rolling_it(merge, values):
    random = Random(0)
    for _ in range(25):
        tables = [tuple(random.choices(values, k=random.randint(1, 4))) for _ in range(random.randint(0, 4))]
        start = random.randint(-1, 2)
        until = random.choice([None, lambda total: total >= 4, lambda total: total % 3 == 0])

        def function(dice, tables=tables, start=start, until=until):
            return dice.tally(look_up, tables, merge, start, until)

        assert solve(function).chances() == brute_force(function)


def test_a_long_sum_equals_a_fold():
    quick = solve(lambda dice: dice.tally(die, [6] * 30, add, 0))
    assert quick == solve(
        lambda dice: dice.fold(lambda dice, total, sides: total + die(dice, sides), [6] * 30, 0)
    )


def test_it_rolls_no_more_once_it_has_enough():
    dice = GivenDice([4, 5, 6])
    assert dice.tally(die, [6] * 3, add, 0, lambda total: total >= 9) == 9
    assert dice.faces == [4, 5]


def test_it_counts_against_the_limit_on_work():
    def every_sequence(dice):
        return dice.tally(die, [6] * 30, lambda faces, face: (*faces, face), ())

    with pytest.raises(TooMuchWork):
        solve(every_sequence, max_branches=1000)
