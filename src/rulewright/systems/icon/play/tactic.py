"""How everyone fights in a forecast, and the fight as it stands at a table."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rulewright import parse
from rulewright.chance import GivenDice
from rulewright.kit import Character, Habits, Positions, Sides, State, Tactic, View
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.play import courage, fights, health
from rulewright.systems.icon.play.choosing import (
    ATTACK_TWICE,
    DODGE_WHEN_HURT,
    GANG_UP,
    SPEND_COURAGE,
    Arm,
    Cast,
    Member,
)
from rulewright.systems.icon.play.combat import usable_weapons
from rulewright.systems.icon.play.forecast import Blow, Declared, Forecast
from rulewright.systems.icon.play.hands import can_use, hand_of
from rulewright.systems.icon.play.open_rolls import Stage
from rulewright.systems.icon.play.shelves import DODGES, PLANS, ROUND, SHEETS, WON
from rulewright.systems.icon.rules.checks import MOST_COURAGE, Hand, result_of
from rulewright.systems.icon.rules.combat import courage_to_hit
from rulewright.systems.icon.rules.health import Injury, Level
from rulewright.systems.icon.rules.initiative import precedence, reacting
from rulewright.systems.icon.rules.rulings import EDGE_EFFECT, RESISTANCE, WOUND_PENALTIES, WOUNDED_PENALTY
from rulewright.systems.icon.rules.sheet import Weapon
from rulewright.systems.icon.rules.terms import Kind


def _begin(view: View, sides: Sides, habits: Habits) -> Forecast:
    state = view.state
    everyone = {who.id: who for who in sorted((*sides[0], *sides[1]), key=precedence)}
    members = {key: _member(view, who, habits[who in sides[1]]) for key, who in everyone.items()}
    first, second = (tuple(who.id for who in side) for side in sides)
    fight = Forecast(
        Cast(view.rulings, members),
        {key: _injury(state, who) for key, who in everyone.items()},
        {key: courage.free(state, view.rulings, who) for key, who in everyone.items()},
        (first, second),
        Positions.of(state, everyone),
        blows=tuple(it for it in _blows(view) if it.attacker in everyone and it.target in everyone),
    )
    return _in_the_round(view, fight) if state.get(ROUND) and not state.get(WON) else fight


def _in_the_round(view: View, fight: Forecast) -> Forecast:
    """Return a fight with the declarations and dodges of the round that is under way."""
    members = fight.cast.members
    plans = {key: plan for key in members if (plan := view.state.get(PLANS, key))}
    fight = fight._replace(
        declared=tuple(Declared(key, it.actions, it.taken, it.initiative) for key, it in plans.items()),
        dodges=tuple(it for it in _dodges(view).items() if it[0] in members),
    )
    if all(key in plans for key, it in members.items() if it.initiative):
        return fight.in_order(GivenDice(())).carried_on()._replace(length=0)
    return fight


def _member(view: View, who: Character, habit: str) -> Member:
    state, pack = view.state, pack_of(view.state, who)

    def hand(using: str) -> Hand:
        return replace(hand_of(view, who, using)[1], wounds=0, actions=1)

    weapons = sorted(usable_weapons(view, who), key=_mean_damage, reverse=True)
    arms = tuple(Arm(it.name, hand(it.skill), it.damage, pack.is_ranged(it)) for it in weapons)
    resistance, injury = health.resistance_of(state, who), _injury(state, who)
    return Member(
        who.name,
        habit,
        resistance,
        arms,
        initiative=reacting(arms[0].hand, state.get(SHEETS, who.id)) if arms else None,
        dodge=hand(pack.dodging) if can_use(view, who, pack.dodging) else None,
        can_take=(Level.INCAPACITATED.lost - injury.lost) * resistance - injury.points,
    )


def _mean_damage(weapon: Weapon) -> Fraction:
    return Fraction(parse(weapon.damage).odds().mean or 0)


def _injury(state: State, who: Character) -> Injury:
    """Return an injury as the next hit would count it: armour that has come off holds no points."""
    injury = health.injury_of(state, who)
    return replace(injury, points=min(injury.points, health.resistance_of(state, who)))


def _blows(view: View) -> Iterator[Blow]:
    """Yield the attacks that wait for Courage or for their damage, and could still hit."""
    for roll in fights.open_blows(view.state):
        terms, part, [who] = roll.terms, roll.first, roll.parts
        if part.kind is Kind.ATTACK and terms and part.hand:
            cost = courage_to_hit(GivenDice(()), view.rulings, part.hand, terms.difficulty, MOST_COURAGE)
            if part.stage is Stage.DAMAGE:
                yield Blow(who.id, terms.target, terms.damage, 0)
            elif cost is not None:
                yield Blow(who.id, terms.target, terms.damage, cost)


def _dodges(view: View) -> dict[str, int]:
    """Return this round's dodges. One that waits for Courage gets none."""
    waiting = {
        who.id: result_of(GivenDice(()), view.rulings, part.hand)
        for roll in fights.open_blows(view.state)
        for who, part in roll.parts.items()
        if part.kind is Kind.DODGE and part.hand
    }
    return view.state.all(DODGES) | waiting


TACTIC = Tactic(
    wording="Dice that have fallen stand, and so do this round’s initiative and numbers of actions. After "
    "that, each round, everyone declares one action and rolls initiative with the weapon that deals the most "
    "damage. Each action is an attack with it, on a standing foe picked at random, at short range. The "
    "hidden fight in the open. No one dodges, spends Courage, treats a wound or flees, and complications "
    "are left out.",
    on_a_plan="On a plan, all start where they stand and pick among the nearest foes, at the plan’s range. "
    "Those with fists or blades first go to their foe, which takes no action.",
    unit="round",
    longest=100,
    standing=lambda state, who: not health.hindrance(state, who),
    begin=_begin,
    rulings=(RESISTANCE, WOUND_PENALTIES, WOUNDED_PENALTY, EDGE_EFFECT),
    habits={
        GANG_UP: "all attack the foe who now can take the least damage, until it falls",
        SPEND_COURAGE: "spend Courage whenever it turns a miss into a hit",
        ATTACK_TWICE: "declare two attacks a round",
        DODGE_WHEN_HURT: "declare two actions once Stunned or worse, and dodge with the second if a foe has "
        "yet to act",
    },
    exact=True,
    best_play="declaring up to three actions, attacking each standing foe with each weapon, closing first, "
    "spending Courage to hit, and dodging with the last action",
)
