"""How everyone fights in a forecast, and the fight as it stands at a table."""

from rulewright.kit import BEST, Character, Habits, Positions, Sides, State, Tactic, View, in_order
from rulewright.systems.timelord.play.choosing import DODGE_WHEN_HURT, GANG_UP, Cast, Volley
from rulewright.systems.timelord.play.forecast import Forecast
from rulewright.systems.timelord.play.shelves import charge_of, health_of, is_empty, sheet_of
from rulewright.systems.timelord.play.turn import ready_fighters
from rulewright.systems.timelord.rules.fight import Combatant
from rulewright.systems.timelord.rules.health import Harm
from rulewright.systems.timelord.rules.rulings import CHARGE, FELLING, UNRATED_CHARGE
from rulewright.systems.timelord.rules.turn import Fighter, attacks


def _begin(view: View, sides: Sides, habits: Habits) -> Forecast:
    everyone = sorted((*sides[0], *sides[1]), key=lambda who: in_order(who.name))
    members = {who.id: (who, sheet_of(view.state, who)) for who in everyone}
    cast = Cast(view.rulings, members, {who.id: habits[who in sides[1]] for who in everyone})
    combatants = {who.id: _combatant(view, who) for who in everyone}
    first, second = (tuple(who.id for who in side) for side in sides)
    positions = Positions.of(view.state, {who.id: who for who in everyone})
    ready = [each for each in ready_fighters(view) if cast.habits.get(each.who.id, BEST) != BEST]
    return Forecast(cast, combatants, (first, second), positions, declared=_volleys(cast, ready))


def _volleys(cast: Cast, ready: list[Fighter]) -> tuple[Volley, ...]:
    """Return what has been declared at the table, with each group's fire as one."""
    groups = {
        it: attack.fighters for attack in attacks(cast.rulings, ready, cast.members) for it in attack.fighters
    }
    together = (groups.get(fighter, (fighter,)) for fighter in ready)
    return tuple(dict.fromkeys(tuple((it.who.id, it.declared) for it in each) for each in together))


def _combatant(view: View, who: Character) -> Combatant:
    sheet, health = sheet_of(view.state, who), health_of(view.state, who)
    charges = {gun.name: charge_of(view.state, view.rulings, who, gun) for gun in sheet.weapons}
    return Combatant(
        wounds=health[Harm.WOUNDS],
        watches=len(sheet.watches),
        in_peril=health.untold.peril,
        charges=tuple((name, charge) for name, charge in charges.items() if charge),
        empty=frozenset(gun.name for gun in sheet.weapons if is_empty(view.state, who, gun)),
    )


def _standing(state: State, who: Character) -> bool:
    health = health_of(state, who)
    return not (health.status.down or health.untold.dying)


TACTIC = Tactic(
    wording="What is already declared stands. After that, each turn, everyone attacks a standing foe picked "
    "at random, at close quarters and to kill, with the deadliest weapon that is not empty. The hidden fight "
    "in the open. No one dodges or flees. Whoever goes down, or fails the test against death, stays down.",
    on_a_plan="On a plan, all start where they stand and pick among the nearest foes. Guns fire from there, "
    "and others close, or first run nearer if closing would probably fail.",
    unit="turn",
    longest=100,
    standing=_standing,
    begin=_begin,
    rulings=(FELLING, CHARGE, UNRATED_CHARGE),
    habits={
        GANG_UP: "all attack the foe with the least Strength",
        DODGE_WHEN_HURT: "dodge once they have Wounds, for as long as a friend with none is standing",
    },
    exact=True,
    best_play="dodging, and attacking each standing foe with each weapon, whatever it has declared",
)
