"""How everyone fights in a forecast."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulewright.chance import Dice
from rulewright.kit import Character, Rulings, Sides, State, Tactic, View, in_order
from rulewright.systems.timelord.play.shelves import charge_of, health_of, is_empty, sheet_of
from rulewright.systems.timelord.play.turn import ready_fighters
from rulewright.systems.timelord.rules.fight import Combatant, play_turn
from rulewright.systems.timelord.rules.health import Harm
from rulewright.systems.timelord.rules.rulings import CHARGE, FELLING, UNRATED_CHARGE
from rulewright.systems.timelord.rules.sheet import FIST, Sheet
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Fighter, Stance, attacks


@dataclass(frozen=True, eq=False)
class _Cast:
    """What stays the same for a whole fight."""

    rulings: Rulings
    members: Mapping[str, tuple[Character, Sheet]]
    """In the order in which they attack."""
    _attacks: dict[tuple[str, str, frozenset[str]], Attack] = field(default_factory=dict)

    def attack(self, attacker: str, target: str, empty: frozenset[str]) -> Attack:
        """Return an attack with the deadliest weapon that is not `empty`. Each is worked out once."""
        if (attacker, target, empty) not in self._attacks:
            who, sheet = self.members[attacker]
            weapon = next((each for each in sheet.weapons if each.name not in empty), FIST)
            fighter = Fighter(who, sheet, Declaration(Stance.ATTACK, target=target, weapon=weapon.name))
            [self._attacks[attacker, target, empty]] = attacks(self.rulings, [fighter], self.members)
        return self._attacks[attacker, target, empty]


@dataclass(frozen=True)
class _Fight:
    cast: _Cast
    combatants: Mapping[str, Combatant]
    standing: tuple[Sequence[str], Sequence[str]]
    length: int = 0
    declared: tuple[Fighter, ...] = ()
    """What was declared at the table, for the first turn."""

    def step(self, dice: Dice) -> "_Fight":
        cast, planned = self.cast, list(self._choose(dice))
        if self.declared:
            everyone = [*self.declared, *(attack.lead for attack in planned)]
            everyone.sort(key=lambda fighter: in_order(fighter.who.name))
            planned = list(attacks(cast.rulings, everyone, cast.members))
        after = play_turn(dice, cast.members, self.combatants, planned)
        first, second = ([key for key in side if not after[key].fallen] for side in self.standing)
        return _Fight(cast, after, (first, second), self.length + 1)

    def _choose(self, dice: Dice) -> Iterator[Attack]:
        first, second = self.standing
        decided, party = {fighter.who.id for fighter in self.declared}, set(first)
        for key in self.cast.members:
            combatant = self.combatants[key]
            if not combatant.fallen and key not in decided:
                foes = second if key in party else first
                yield self.cast.attack(key, foes[dice.roll(len(foes)) - 1], combatant.empty)


def _begin(view: View, sides: Sides) -> _Fight:
    everyone = sorted((*sides[0], *sides[1]), key=lambda who: in_order(who.name))
    cast = _Cast(view.rulings, {who.id: (who, sheet_of(view.state, who)) for who in everyone})
    combatants = {who.id: _combatant(view, who) for who in everyone}
    first, second = ([who.id for who in side] for side in sides)
    return _Fight(cast, combatants, (first, second), declared=tuple(ready_fighters(view)))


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
    unit="turn",
    longest=100,
    standing=_standing,
    begin=_begin,
    rulings=(FELLING, CHARGE, UNRATED_CHARGE),
)
