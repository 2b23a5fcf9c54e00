"""The solver's odds against every sequence of faces, judged by a second reading of the glossary."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from support.cli import refusal, run_json

from rulewright.chance import GivenDice, NeedsDie, solve
from rulewright.kit import Rulings
from rulewright.systems.icon.rules.checks import Hand, throw
from rulewright.systems.icon.rules.group_checks import combined, extended


def rolls(pool, skill):
    """Equally likely rolls: the result, the Drama Die and whether all were 1s."""
    for drama, *others in product(range(1, 7), repeat=max(pool, 2)):
        faces = [drama, *others][:pool]
        yield (6 + max(others) if drama == 6 else max(faces)) + skill, drama, set(faces) == {1}


def graded(margin):
    names = {"dramatic_success": 6, "success": 0, "failure": -5}
    return next((name for name, least in names.items() if margin >= least), "dramatic_failure")


def tally(outcomes):
    counts = Counter(outcomes)
    return {outcome: str(Fraction(count, counts.total())) for outcome, count in counts.items()}


def odds(line):
    return run_json(f"icon {line} --odds")["outcomes"]


@pytest.mark.parametrize(("pool", "mean"), [(1, "49/12"), (2, "91/18"), (3, "154/27")])
def test_the_mean_of_the_dice(pool, mean):
    assert throw.odds(pool).map(lambda thrown: thrown.total).mean == Fraction(mean)


@pytest.mark.parametrize("pool", [1, 2, 3, 4])
@pytest.mark.parametrize(("skill", "courage", "difficulty"), [(0, 0, 4), (3, 0, 7), (2, 4, 13), (5, 1, 3)])
def test_one_test(pool, skill, courage, difficulty):
    expected = tally(
        "dramatic_failure" if ones else graded(result - difficulty)
        for result, _, ones in rolls(pool, skill + courage)
    )
    assert (
        odds(f"test --pool {pool} --skill {skill} --courage {courage} --difficulty {difficulty}") == expected
    )


@pytest.mark.parametrize(("mine", "theirs"), [((1, 0), (1, 0)), ((2, 1), (3, 2)), ((3, 6), (1, 0))])
def test_opposed(mine, theirs):
    expected = tally(
        "win" if (not ones, result, drama) >= (not their_ones, their_result, their_drama) else "lose"
        for (result, drama, ones), (their_result, their_drama, their_ones) in product(
            rolls(*mine), rolls(*theirs)
        )
    )
    assert (
        odds("opposed --pool {} --skill {} --against-pool {} --against-skill {}".format(*mine, *theirs))
        == expected
    )


@pytest.mark.parametrize(("difficulty", "cost"), [(7, 0), (14, 0), (9, 2)])
def test_combined(difficulty, cost):
    def outcome(team):
        results = sorted(result for result, _, ones in team if not ones)
        if not results:
            return "dramatic_failure"
        helpers = sum(result >= min(difficulty, 10) for result in results[:-1])
        return graded(results[-1] + helpers - cost * (len(team) - 1 - helpers) - difficulty)

    expected = tally(map(outcome, product(rolls(1, 5), rolls(2, 3), rolls(2, 0))))
    assert (
        odds(f"combined --team '1+5, 2+3, 2' --difficulty {difficulty} --ruling team-failures={cost}")
        == expected
    )


@pytest.mark.parametrize(
    ("team", "tries", "members"), [("2+1", 3, [(2, 1)]), ("1+4, 3", 1, [(1, 4), (3, 0)])]
)
def test_extended(team, tries, members):
    expected = tally(
        "success" if sum(result for result, _, ones in made if not ones) >= 15 else "failure"
        for made in product(*(list(rolls(*it)) for it in members * tries))
    )
    assert odds(f"extended --team '{team}' --total 15 --tries {tries}") == expected


def test_attack():
    levels = ["healthy", "stunned", "injured", "wounded"]
    expected = tally(
        levels[(first + second - 1) // 3] if result >= 8 and not ones else "miss"
        for (result, _, ones), first, second in product(rolls(2, 3), range(1, 7), range(1, 7))
    )
    assert odds("attack --pool 2 --skill 3 --range medium --dodge 8 --damage 2d6 --resistance 3") == expected


def test_a_team_of_eight_takes_thousands_of_cases_and_not_6_to_the_40():
    team = tuple(Hand(5, skill, name=str(skill)) for skill in range(8))
    found = solve(lambda dice: combined(dice, Rulings(), team, 21).outcome, max_branches=10_000)
    assert sum(found.chances().values()) == 1
    assert 0 < found.chance("success") < 1


def test_a_team_may_be_given_as_sheets():
    assert odds("combined --team 'garvey: Sensors; Okoro: drives' --difficulty 12") == odds(
        "combined --team '3+3, 1 x 4d6+5' --difficulty 12"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("combined --team '13 x 3+2' --difficulty 21", "at most 12 members"),
        ("combined --team 'three' --difficulty 21", "Cannot read the member “three”"),
        ("combined --team '0+2' --difficulty 21", "Pool must be"),
        ("extended --team '8 x 3' --total 99 --tries 6", "at most 40 rolls"),
        ("attack --pool 2 --damage d6/2 --resistance 3", "whole numbers"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(f"icon {line}")


def test_the_odds_table():
    table = run_json("icon odds-table --skill 3")["success"]
    assert table["7"]["3"] == "7/8"
    for difficulty, pool in product((3, 9, 15), (1, 4)):
        outcomes = tally(result >= difficulty and not ones for result, _, ones in rolls(pool, 3))
        assert table[str(difficulty)][str(pool)] == outcomes[True]


@pytest.mark.parametrize(
    ("flags", "usual", "strict"),
    [
        ("--difficulty 11 --courage 1", "failure", "dramatic_failure"),
        ("--difficulty 3 --courage 4", "dramatic_success", "success"),
    ],
)
def test_the_stricter_limit_on_courage(flags, usual, strict):
    line = f"icon test --pool 1 {flags} --dice 5"
    assert [run_json(line, *it)["outcome"] for it in ([], ["--ruling=courage-limits=dramatic"])] == [
        usual,
        strict,
    ]


def test_resistance_may_also_come_off_the_hit():
    assert odds("wounds --resistance 3 --damage 7") == {"injured": "1"}
    assert odds("wounds --resistance 3 --damage 7 --ruling resistance=soak") == {"stunned": "1"}


def test_a_long_task_rolls_as_its_odds_say():
    """Its odds are a sum, but its roll stops at the total. Every run of faces is played here."""

    def chance(*faces):
        try:
            return Fraction(extended(GivenDice(faces), Rulings(), team, 13, 3, 2) == "success")
        except NeedsDie:
            return sum(chance(*faces, face) for face in range(1, 7)) / 6

    team = (Hand(1, 1, courage=2, wounds=3),)
    assert 0 < chance() == extended.odds(Rulings(), team, 13, 3, 2).chance("success") < 1
