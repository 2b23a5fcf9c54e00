"""The odds that a form shows, against counts made another way."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

D10 = range(1, 11)


def chance(odds, label):
    [found] = [it for name, it in odds.items() if label in name]
    return Fraction(found["success"])


def test_the_chance_to_act_before_a_declared_foe(fight):
    fight.ready("Orc 1", due=9)
    odds = fight.ann.odds("declare", who="Bolog", action="Magic Missile", target="Orc 1")
    expected = {"before": "2/5", "together": "1/10", "after": "1/2"}
    assert odds["To act before Orc 1, at TU 9"]["outcomes"] == expected


def test_the_chance_to_act_before_a_foe_who_has_yet_to_roll(fight):
    odds = fight.referee.odds("declare", who="Maud", target="Orc 1")
    first = sum(mine + 4 < theirs + 3 for mine, theirs in product(D10, D10))
    assert chance(odds, "before Orc 1’s next short sword") == Fraction(first, 100)
    assert chance(odds, "To hit Orc 1") == Fraction(7, 20)


@cache
def orc_misses_the_window(due, spell_due):
    """An orc hits Bolog on 12 or more, and strikes again 4 to 13 TUs later."""
    if due >= spell_due:
        return Fraction(1)
    later = sum(orc_misses_the_window(due + face + 3, spell_due) for face in D10) / 10
    return later * Fraction(11, 20) if due >= spell_due - 3 else later


@pytest.mark.parametrize("second", [7, None])
def test_the_chance_that_a_blow_lands_in_the_casting_window(fight, second):
    fight.ready("Orc 1", target=["Bolog"], due=5)
    if second:
        fight.ready("Orc 2", target=["Bolog"], due=second)
    seconds = [second] if second else [face + 3 for face in D10]
    ways = [
        orc_misses_the_window(5, face + 6) * orc_misses_the_window(due, face + 6)
        for face, due in product(D10, seconds)
    ]
    odds = fight.referee.odds("declare", who="Bolog", action="Fireball")
    assert chance(odds, "casting window, with 2 foes") == sum(ways) / len(ways)


def test_a_foe_who_is_aiming_elsewhere_is_no_threat(fight):
    fight.ready("Orc 1", target=["Bolog"], due=5)
    fight.ready("Orc 2", target=["Maud"], due=7)
    odds = fight.referee.odds("declare", who="Bolog", action="Fireball")
    assert chance(odds, "with 1 foe") == sum(orc_misses_the_window(5, face + 6) for face in D10) / 10


def test_a_players_odds_use_no_number_that_they_have_not_been_shown(fight):
    fight.ready("Orc 1", target=["Bolog"], due=9)
    asked = {"who": "Bolog", "action": "Fireball", "target": ["Orc 1", "Orc 2"]}
    odds = fight.ann.odds("declare", **asked)
    assert list(odds) == ["No declared blow falls in the casting window", "To act before Orc 1, at TU 9"]
    assert chance(odds, "casting window") == Fraction(7, 10)
    fight.referee("role", who="Orc 1", role="open")
    assert chance(fight.ann.odds("declare", **asked), "Orc 1 fails to save") == Fraction(4, 5)


def test_the_chance_to_hit_when_due_follows_the_modifier(fight):
    fight.ready("Sigrid", target=["Orc 1"])
    odds = fight.referee.odds("act", who="Sigrid", modifier="from the rear")
    assert chance(odds, "To hit Orc 1") == Fraction(12, 20)
