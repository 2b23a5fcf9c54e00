from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rulewright.chance import Die, Distribution, GivenDice, NeedsDie, Note, RandomDice, rule, solve
from rulewright.chance.sources import choose_dice, read_faces
from rulewright.errors import InputError, TooMuchWork


@rule
def strike(dice, needed):
    face = dice.roll(6, "attack")
    dice.note(f"{face} against {needed}", secret=True)
    return dice.roll(4) if face >= needed else 0


def test_a_roll_leaves_a_trace_that_replays():
    dice = RandomDice(Random(1))
    damage = strike(dice, 1)
    attack, wound = dice.faces
    assert dice.trace == [Die(6, attack, ("attack",)), Note(f"{attack} against 1", True), Die(4, wound)]
    assert strike(GivenDice(dice.faces), 1) == damage == wound


def test_paths_of_different_lengths_share_a_denominator():
    assert strike.odds(5).chances() == {0: Fraction(2, 3), **dict.fromkeys([1, 2, 3, 4], Fraction(1, 12))}


def test_a_rule_without_dice_is_certain():
    assert solve(lambda dice: "yes").chances() == {"yes": 1}


def test_a_pool_equals_its_dice_one_by_one():
    hands = Counter(tuple(sorted(faces, reverse=True)) for faces in product(range(1, 5), repeat=4))
    assert solve(lambda dice: dice.pool(4, 4)).weights == hands


def test_a_sub_rule_is_solved_once_for_each_query():
    calls = []

    @rule
    def coin(dice):
        calls.append(1)
        return dice.roll(100) > 50

    def three_coins(dice):
        return coin(dice) + coin(dice) + coin(dice)

    assert solve(three_coins).chance(3) == Fraction(1, 8)
    assert len(calls) == 100
    solve(three_coins)
    assert len(calls) == 200


def volley(dice, archers):
    return dice.fold(lambda dice, total, needed: total + strike(dice, needed), archers, 0)


def test_a_fold_equals_a_loop_and_merges_as_it_goes():
    looped = solve(lambda dice: sum(strike(dice, needed) for needed in (2, 4, 6)))
    assert solve(lambda dice: volley(dice, (2, 4, 6))).chances() == looped.chances()
    assert solve(lambda dice: volley(dice, [4] * 30), max_branches=50_000).chance(0) == Fraction(1, 2**30)
    assert volley(GivenDice([2, 3, 1, 6, 4]), (2, 4, 6)) == 7


def test_a_draw_brings_its_own_odds_and_what_they_leave_unresolved():
    class Endless:
        def odds(self):
            return Distribution({1: 2, 2: 1}, 4)

    odds = solve(lambda dice: dice.draw(Endless()) * 10)
    assert odds.chances() == {10: Fraction(1, 2), 20: Fraction(1, 4)}
    assert odds.unresolved == Fraction(1, 4)


@pytest.mark.parametrize(
    "greedy", [lambda dice: dice.pool(50, 50), lambda dice: sum(dice.roll(6) for _ in range(9))]
)
def test_too_many_cases_are_refused(greedy):
    with pytest.raises(TooMuchWork, match="1,000 cases"):
        solve(greedy, max_branches=1000)


def test_given_dice_refuse_an_impossible_face():
    with pytest.raises(InputError, match="Die 2 cannot show 5: give a face from 1 to 4"):
        strike(GivenDice([6, 5]), 1)


def test_given_dice_ask_for_the_next():
    with pytest.raises(NeedsDie, match="another d4") as caught:
        strike(GivenDice([6]), 1)
    assert caught.value.faces == range(1, 5)


def test_given_dice_refuse_leftovers():
    dice = GivenDice([1, 2])
    strike(dice, 6)
    with pytest.raises(InputError, match="uses 1, not 2"):
        dice.finish()


def test_faces_read_as_people_type_them():
    assert read_faces(" 6, 3 ;5 ") == read_faces("6 3 5") == [6, 3, 5]
    with pytest.raises(InputError, match="such as 6,3,5"):
        read_faces("six")


def test_a_seed_and_real_dice_do_not_mix():
    with pytest.raises(InputError, match="one or the other"):
        choose_dice([1], 1)
