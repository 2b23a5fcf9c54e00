"""How everyone fights in a forecast."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulewright.chance import Dice
from rulewright.kit import Character, Positions, Rulings, Sides, State, Tactic, View, in_order, solved
from rulewright.systems.timelord.play.shelves import charge_of, health_of, is_empty, sheet_of
from rulewright.systems.timelord.play.turn import ready_fighters
from rulewright.systems.timelord.rules.checks import beat_the_difference
from rulewright.systems.timelord.rules.fight import Combatant, play_turn
from rulewright.systems.timelord.rules.health import Harm
from rulewright.systems.timelord.rules.movement import walks
from rulewright.systems.timelord.rules.rulings import CHARGE, FELLING, UNRATED_CHARGE
from rulewright.systems.timelord.rules.sheet import FIST, Item, Sheet
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Fighter, Stance, attacks

_LIKELY_DIFFERENCE = 1
"""The greatest that is beaten more often than not."""


@dataclass(frozen=True, eq=False)
class _Cast:
    """What stays the same for a whole fight."""

    rulings: Rulings
    members: Mapping[str, tuple[Character, Sheet]]
    """In the order in which they attack."""
    _attacks: dict[tuple[str, str, frozenset[str], int], Attack] = field(default_factory=dict)

    def weapon(self, attacker: str, empty: frozenset[str]) -> Item:
        """Return the deadliest weapon that is not `empty`."""
        _, sheet = self.members[attacker]
        return next((each for each in sheet.weapons if each.name not in empty), FIST)

    def attack(self, attacker: str, target: str, empty: frozenset[str], range: int = 0) -> Attack:
        """Return an attack with that weapon. Each is worked out once."""
        key = attacker, target, empty, range
        if key not in self._attacks:
            weapon = self.weapon(attacker, empty)
            declared = Declaration(Stance.ATTACK, target=target, weapon=weapon.name)
            fighter = Fighter(*self.members[attacker], declared.at_range(range, ranged=weapon.ranged))
            [self._attacks[key]] = attacks(self.rulings, [fighter], self.members)
        return self._attacks[key]


@dataclass(frozen=True)
class _Fight:
    cast: _Cast
    combatants: Mapping[str, Combatant]
    standing: tuple[Sequence[str], Sequence[str]]
    positions: Positions[str] | None
    length: int = 0
    declared: tuple[Fighter, ...] = ()
    """What was declared at the table, for the first turn."""

    def step(self, dice: Dice) -> "_Fight":
        cast, positions, chosen = self.cast, self.positions, list(self._choose(dice))
        planned = [each for each in chosen if isinstance(each, Attack)]
        if self.declared or positions:
            everyone = [*self.declared, *(it.lead if isinstance(it, Attack) else it for it in chosen)]
            if self.declared:
                everyone.sort(key=lambda fighter: in_order(fighter.who.name))
                planned = list(attacks(cast.rulings, everyone, cast.members))
            arrived = [each for each in everyone if each.declared.move and _arrives(dice, each)]
            there = {each.who.id for each in arrived}
            planned = [it for it in planned if not it.lead.closing or it.lead.who.id in there]
            for walk in walks(positions, arrived) if positions else ():
                positions = walk.positions
        after = play_turn(dice, cast.members, self.combatants, planned)
        first, second = ([key for key in side if not after[key].fallen] for side in self.standing)
        return _Fight(cast, after, (first, second), positions, self.length + 1)

    def _choose(self, dice: Dice) -> Iterator[Attack | Fighter]:
        """Yield each one's attack or, for one who is too far off to close, its move."""
        cast, positions, (first, second) = self.cast, self.positions, self.standing
        decided, party = {fighter.who.id for fighter in self.declared}, set(first)
        for key in cast.members:
            combatant, foes, range = self.combatants[key], second if key in party else first, 0
            if combatant.fallen or key in decided:
                continue
            if positions:
                range, foes = positions.nearest(
                    key, foes, on_foot=not cast.weapon(key, combatant.empty).ranged
                )
            if foes:
                attack = cast.attack(key, foes[dice.roll(len(foes)) - 1], combatant.empty, range)
                yield _within_a_run(attack, positions) if range and positions else attack


def _within_a_run(attack: Attack, positions: Positions[str]) -> Attack | Fighter:
    """Return the attack if closing is likelier than not, or else a sure move towards its target."""
    fighter = attack.lead
    ability, range = fighter.movement
    if not fighter.closing or range - ability <= _LIKELY_DIFFERENCE:
        return attack
    to = positions.areas[attack.target.id]
    return replace(fighter, declared=Declaration(Stance.OTHER, max(ability - 1, 1), to=to))


def _arrives(dice: Dice, fighter: Fighter) -> bool:
    return dice.draw(solved(beat_the_difference, *fighter.movement))


def _begin(view: View, sides: Sides) -> _Fight:
    everyone = sorted((*sides[0], *sides[1]), key=lambda who: in_order(who.name))
    cast = _Cast(view.rulings, {who.id: (who, sheet_of(view.state, who)) for who in everyone})
    combatants = {who.id: _combatant(view, who) for who in everyone}
    first, second = ([who.id for who in side] for side in sides)
    positions = Positions.of(view.state, {who.id: who for who in everyone})
    return _Fight(cast, combatants, (first, second), positions, declared=tuple(ready_fighters(view)))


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
)
