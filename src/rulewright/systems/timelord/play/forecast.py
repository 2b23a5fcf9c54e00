"""A fight that is played on with no table, in steps that can be simulated or worked out exactly."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from rulewright.chance import Dice
from rulewright.kit import BEST, FALLEN, Positions, Situation, solved
from rulewright.systems.timelord.play.choosing import DODGE_WHEN_HURT, Cast, Volley
from rulewright.systems.timelord.rules.checks import beat_the_difference
from rulewright.systems.timelord.rules.fight import Combatant, after_attack, after_the_test
from rulewright.systems.timelord.rules.health import most_wounds
from rulewright.systems.timelord.rules.movement import walks
from rulewright.systems.timelord.rules.turn import Stance

Side = tuple[str, ...]
_ANY_WOUNDS = (10_000,)


class Turn(NamedTuple):
    """What is left of a turn. It is played one attack at a time, but all are chosen as at its start."""

    to_come: tuple[Volley | str, ...]
    """What has been declared, or the id of one who goes by its habit."""
    dodgers: frozenset[str]
    arrived: Volley = ()
    """The moves that have succeeded, which take effect at its end."""


class Forecast(NamedTuple):
    """A fight in which everyone follows the tactic. A step is one attack, or one test against death."""

    cast: Cast
    combatants: Mapping[str, Combatant]
    standing: tuple[Side, Side]
    """Those who stood at the start of the turn, since its blows land together."""
    positions: Positions[str] | None
    length: int = 0
    declared: tuple[Volley, ...] = ()
    """For the turn that is about to begin."""
    turn: Turn | None = None

    def step(self, dice: Dice) -> "Forecast":
        """Return the fight after the next attack or test. Its length goes up when the turn is over."""
        cast, combatants, standing, positions, length, _, turn = self
        to_come, dodgers, arrived = turn or self._begin_turn()
        if to_come:
            combatants, arrived = self._carry_out(dice, to_come[0], dodgers, arrived)
            to_come = to_come[1:]
        elif key := _in_peril(combatants):
            combatants = {**combatants, key: after_the_test(dice, cast.members[key][1], combatants[key])}
        if to_come or _in_peril(combatants):
            return Forecast(
                cast, combatants, standing, positions, length, (), Turn(to_come, dodgers, arrived)
            )
        for walk in walks(positions, [cast.fighter(*each) for each in arrived]) if positions else ():
            positions = walk.positions
        first, second = (tuple(key for key in side if not combatants[key].fallen) for side in standing)
        return Forecast(cast, combatants, (first, second), positions, length + 1)

    def _begin_turn(self) -> Turn:
        declared = {key: volley for volley in self.declared for key, _ in volley}
        dodgers = {key for key, volley in declared.items() if volley[0][1].stance is Stance.DODGE}
        for side in self.standing:
            if side and self.cast.habits[side[0]] == DODGE_WHEN_HURT:
                hurt = {key for key in side if self.combatants[key].wounds}
                dodgers |= hurt - declared.keys() if len(hurt) < len(side) else set()
        everyone = (key for key in self.cast.members if not self.combatants[key].fallen)
        to_come = (declared.get(key, key) for key in everyone if key in declared or key not in dodgers)
        return Turn(tuple(dict.fromkeys(to_come)), frozenset(dodgers))

    def _carry_out(
        self, dice: Dice, volley: Volley | str, dodgers: frozenset[str], arrived: Volley
    ) -> tuple[Mapping[str, Combatant], Volley]:
        cast, combatants = self.cast, self.combatants
        if isinstance(volley, str):
            foes = self.standing[volley in self.standing[0]]
            volley = cast.by_habit(dice, volley, combatants[volley].empty, foes, self.positions)
        attack = cast.attack(volley, dodged=volley[0][1].target in dodgers) if volley else None
        for key, declared in volley:
            if not declared.move:
                continue
            fighter = cast.fighter(key, declared)
            if dice.draw(solved(beat_the_difference, *fighter.movement)):
                arrived += ((key, declared),) if self.positions else ()
            elif attack and fighter.closing:
                attack = None
        return after_attack(dice, combatants, attack) if attack else combatants, arrived

    @property
    def fighters(self) -> tuple[str, ...]:
        """Everyone's id."""
        return tuple(self.cast.members)

    @property
    def choices(self) -> Mapping[str, "Forecast"]:
        """The fight after each set of declarations that the first side could make for the next turn."""
        (side, foes), cast = self.standing, self.cast
        decided = {key for volley in self.declared for key, _ in volley}
        if self.turn or not side or cast.habits[side[0]] != BEST or side[0] in decided:
            return {}
        each = [dict(cast.options(key, self.combatants[key].empty, foes, self.positions)) for key in side]
        return {
            "; ".join(labels): self._replace(declared=(*self.declared, *map(dict.__getitem__, each, labels)))
            for labels in product(*each)
        }

    def settled(self) -> "Forecast":
        """Return it as it is, since no time passes between turns."""
        return self

    def with_harm(self, harm: Sequence[int]) -> "Forecast":
        """Return the same moment, with other Wounds for those who have not fallen."""
        pairs = zip(self.combatants.items(), harm, strict=True)
        changed = {key: it if it.fallen else it._replace(wounds=wounds) for (key, it), wounds in pairs}
        return self._replace(combatants=changed)

    @property
    def situation(self) -> Situation:
        """What the rest of the fight depends on."""
        everyone = self.combatants.values()
        bodies = tuple(
            (it.fallen or it.in_peril, it.fallen, it.watches, it.charges, it.empty) for it in everyone
        )
        areas = self.positions and tuple(self.positions.areas.values())
        harm = tuple(FALLEN if it.fallen else it.wounds for it in everyone)
        return Situation((bodies, self.standing, areas, self.declared, self.turn), harm)

    @property
    def bands(self) -> list[tuple[int, ...]]:
        """The Wounds that each could have, and still not be put in peril by the next step."""
        cast, habits = self.cast, self.cast.habits
        to_come = (self.turn or self._begin_turn()).to_come
        if self.turn is None and DODGE_WHEN_HURT in habits.values():
            return [()] * len(habits)
        if not to_come:
            return [() if key == _in_peril(self.combatants) else _ANY_WOUNDS for key in habits]
        if isinstance(attacker := to_come[0], str):
            attackers, targets = [attacker], self.standing[attacker in self.standing[0]]
        else:
            attackers, targets = [key for key, _ in attacker], (attacker[0][1].target,)
        worst = max(cast.members[key][1].weapons[0].wounds for key in attackers)
        return [
            (most_wounds(cast.rulings, sheet) - worst,) if key in targets else _ANY_WOUNDS
            for key, (_, sheet) in cast.members.items()
        ]


def _in_peril(combatants: Mapping[str, Combatant]) -> str | None:
    return next((key for key, it in combatants.items() if it.in_peril and not it.fallen), None)
