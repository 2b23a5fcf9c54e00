"""The odds that a form shows, against counts made another way."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rulewright.kit import chances
from rulewright.systems.tucs import SYSTEM
from rulewright.systems.tucs.rules import window
from rulewright.systems.tucs.rules.combat import Fate
from rulewright.testing.move_checks import the_odds_of_every_move_are_what_its_action_does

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


MAGE = "Mage: hp 9, AC 8, THAC0 20, save 12, Spark (casting time 3, 4), Jolt (ct 9, 1)"


def besieged(referee, attack, due=9):
    """The mage's Spark is due at 7 to 16. The foe hits on 7 or more."""
    referee("add", sheet=MAGE, role="party")
    referee("add", sheet=f"Foe: hp 4, AC 6, THAC0 15, save 15, {attack}", role="open")
    referee("declare", who="Foe", target="Mage", due=due)


def test_a_stunning_touch_with_no_damage_loses_the_spell_or_cancels_it(referee):
    besieged(referee, "touch (speed 16, stunned for 1 round)")
    kept, *_ = referee.odds("declare", who="Mage").values()
    assert kept["outcomes"] == {"safe": "51/100", "a_blow_lands": "21/100", "stunned_first": "7/25"}
    referee.check_odds("declare", who="Mage")


def test_the_suite_fails_if_the_odds_overlook_a_stun(monkeypatch):
    def by_damage_alone(dealt, tus, now):
        return Fate.LOST if dealt.damage and now in tus else Fate.STANDS

    def forget():
        for remembered in (chances._solve, window.odds_of_fate, window._by_window):
            remembered.cache_clear()

    monkeypatch.setattr(window, "fate", by_damage_alone)
    forget()
    try:
        with pytest.raises(AssertionError, match="No blow lands in the casting window"):
            the_odds_of_every_move_are_what_its_action_does(SYSTEM)
    finally:
        forget()


@pytest.mark.parametrize(
    ("attack", "effect"),
    [
        ("sting (speed 30, poison 1 after 1 round)", None),
        ("claw 1 (speed 16, rate 1)/gaze (speed 3, stunned for 1 round, rate 1)", None),
        ("Zap (ct 1, 1, save for half)", None),
        ("bite 1 (speed 9)", {"who": "Foe", "condition": "hasted"}),
        ("bite 1 (speed 1)", {"who": "Foe", "condition": "stunned"}),
        ("gaze (speed 30, slowed for 1 round)", {"who": "Mage", "poison": 2}),
    ],
)
def test_the_window_is_what_play_gives_whatever_threatens_it(referee, attack, effect):
    besieged(referee, attack, due=2)
    if effect:
        referee("effect", name="Hex", rounds=1, **effect)
    assert "No blow lands" in next(iter(referee.odds("declare", who="Mage")))
    referee.check_odds("declare", who="Mage")


@pytest.mark.parametrize(("damage", "assumed"), [(8, False), (9, True)])
def test_the_label_says_so_if_the_caster_may_die_first(referee, damage, assumed):
    besieged(referee, f"bite {damage} (speed 30)", due=2)
    assert next(iter(referee.odds("declare", who="Mage"))).endswith("if you live that long") is assumed


def test_a_stun_helps_a_blow_only_if_it_lasts_until_the_blow_is_due(fight):
    fight.referee("effect", name="Daze", rounds=1, who="Orc 1", condition="stunned")
    # Maud needs 14, or 10 while the stun lasts. She is due at 5 to 14.
    assert chance(fight.referee.odds("declare", who="Maud", target="Orc 1"), "To hit") == Fraction(9, 20)
    fight.referee.check_odds("declare", who="Maud", target="Orc 1")


def test_odds_are_given_for_a_command_whose_moment_has_not_come(fight):
    fight.ready("Bolog", "Fireball", ["Orc 1"], due=2)
    assert chance(fight.referee.odds("act", who="Bolog"), "fails to save") == Fraction(4, 5)
    assert chance(fight.referee.odds("declare", who="Bolog", target="Orc 1", sure=False, at=7), "To hit")
    assert fight.referee.odds("act", who="Maud") == {}
