from fractions import Fraction

import pytest
from support.timelord import whole_turn

from rulewright.chance import solve
from rulewright.kit import Odds
from rulewright.kit.forecast.question import ask
from rulewright.kit.forecast.report import Forecast
from rulewright.kit.forecast.tally import Ending, Tally, play_on
from rulewright.systems.timelord import SYSTEM
from rulewright.systems.timelord.play.health import survive
from rulewright.systems.timelord.play.shelves import health_of
from rulewright.testing import Evening
from rulewright.testing.enumeration import Enumeration

TACTIC = SYSTEM.tactic
PISTOL, BLASTER = "pistol (firearm, Wounds 3)", "ray gun (blaster, Wounds 3)"


def duel(mine, theirs, count=1, **rulings):
    """Return the referee of Ada against some thugs, who all have Strength 3 and hit 5 times in 6."""
    referee = Evening("timelord").referee
    for name, value in rulings.items():
        referee("ruling", name=name, value=value)
    block = "{}\nStrength: 3\nControl: 3\nSize: 3\nEquipment: {}"
    referee("add", sheet=block.format("Ada", mine), role="party")
    referee("add", sheet=block.format("Thug", theirs), role="open", count=count)
    return referee


def begin(view):
    return TACTIC.begin(view, (view.party, view.foes(view.party[0])), ("", ""))


def in_brief(fight):
    """Return all that a turn can change. The test against death is not made for someone who has fallen."""
    return repr([it._replace(in_peril=it.in_peril and not it.fallen) for it in fight.combatants.values()])


def check_a_turn(referee):
    """Assert that the forecast's turn has the table's exact odds, and return the fights that it can leave."""
    start = begin(referee.view)
    sides = (referee.view.party, referee.view.foes(referee.view.party[0]))

    def test_against_death(scene):
        for who in scene.view.characters:
            health = health_of(scene.state, who)
            if health.untold.peril and not health.status.down:
                survive.function(scene, who)
                return None
        fight = TACTIC.begin(scene.view, sides, ("", ""))
        everyone = {who.id: who for who in scene.view.characters}
        ended = {
            key: it._replace(fallen=not TACTIC.standing(scene.state, everyone[key]))
            for key, it in fight.combatants.items()
        }
        return in_brief(fight._replace(combatants=ended))

    table = Enumeration(referee.table, referee.seat, {"do": "resolve"})
    forecast = solve(lambda dice: in_brief(whole_turn(start, dice))).chances()
    assert table.outcomes(Odds("", (), test_against_death)) == forecast
    return solve(lambda dice: tuple(whole_turn(start, dice).combatants.values()))


def test_a_forecasts_turn_is_the_tables_with_a_watch():
    referee = duel("bullet-proof watch", PISTOL, count=2, felling="never")
    referee("declare", who="Ada", stance="other")
    referee("declare", who=["Thug 1", "Thug 2"], target="Ada")
    assert check_a_turn(referee).map(lambda it: it[0].wounds).chance(3) == Fraction(5, 6) ** 2


def test_a_forecasts_turn_is_the_tables_with_a_charge():
    referee = duel(BLASTER, "none", charge=True, unrated_charge=3, felling="never")
    referee("declare", who="Ada", target="Thug")
    referee("declare", who="Thug", stance="other")
    assert check_a_turn(referee).map(lambda it: bool(it[0].empty)).chance(True) == Fraction(1, 3)


@pytest.mark.parametrize(("felling", "falls"), [("never", Fraction(85, 108)), ("test", Fraction(535, 648))])
def test_a_forecasts_turn_is_the_tables_with_a_death(felling, falls):
    referee = duel("none", PISTOL, felling=felling)
    referee("damage", who="Ada", points=4)
    referee("declare", who="Ada", stance="other")
    referee("declare", who="Thug", target="Ada")
    assert check_a_turn(referee).map(lambda it: it[0].fallen).chance(True) == falls


def test_a_forecast_in_which_no_blow_fells_is_decided_by_the_test_against_death():
    question, tally = ask(duel(PISTOL, PISTOL, felling="never").view, {"seed": 1, "margin": 10}), Tally()
    while tally.fights < question.fights:
        play_on(question, tally)
    found = Forecast(question, tally)
    assert found.chance(Ending.UNDECIDED).value == 0
    assert found.length.low >= 3
