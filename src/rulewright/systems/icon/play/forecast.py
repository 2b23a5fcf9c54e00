"""A fight that is played on with no table, in steps that can be simulated or worked out exactly."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulewright.chance import Dice, Drawable, rule
from rulewright.kit import BEST, FALLEN, Positions, Rulings, Situation, counted, solved
from rulewright.systems.icon.play.choosing import (
    DODGE,
    DODGE_WHEN_HURT,
    SPEND_COURAGE,
    WAIT,
    Attack,
    Cast,
    Deed,
)
from rulewright.systems.icon.rules.checks import MOST_COURAGE, Hand, result_of
from rulewright.systems.icon.rules.combat import courage_to_hit, difficulty_to_hit, wound
from rulewright.systems.icon.rules.health import Injury, Level

Side = tuple[str, ...]
MOST_ACTIONS = 3
"""That best play declares."""

_DOWN = Injury(Level.INCAPACITATED.lost)
"""Stands for any injury that ends someone's fight, so that more moments are alike."""


class Declared(NamedTuple):
    """Someone's actions for the round."""

    key: str
    actions: int
    taken: int = 0
    initiative: int | None = None
    """None until it is rolled."""


class Blow(NamedTuple):
    """An attack whose dice have fallen, and which hits for so much Courage."""

    attacker: str
    target: str
    damage: str
    courage: int


Action = tuple[str, int]
"""Whose it is, and how many they declared."""


class Forecast(NamedTuple):
    """A fight in which everyone follows the tactic. A step is initiative, an action or a blow's damage."""

    cast: Cast
    injuries: Mapping[str, Injury]
    courage: Mapping[str, int]
    standing: tuple[Side, Side]
    positions: Positions[str] | None
    declared: tuple[Declared, ...] = ()
    """Before the round's order is known."""
    to_come: tuple[Action, ...] | None = None
    """The rest of the round, once its order is known."""
    dodges: tuple[tuple[str, int], ...] = ()
    blows: tuple[Blow, ...] = ()
    """Those that wait for Courage or for their damage."""
    chosen: Deed | None = None
    """What best play does with the next action."""
    length: int = 0

    def step(self, dice: Dice) -> "Forecast":
        """Return the fight after its next step. Its length goes up when the round or the fight is over."""
        if self.blows:
            after = self._replace(blows=self.blows[1:])._land(dice, self.blows[0])
        elif self.to_come is None:
            after = self.in_order(dice)
        else:
            after = self._act(dice, *self.to_come[0], self.to_come[1:]) if self.to_come else self
        return after.carried_on()

    def in_order(self, dice: Dice) -> "Forecast":
        """Return the fight once all have declared and rolled initiative."""
        cast, known = self.cast, {it.key: it for it in self.declared}
        rolls: list[tuple[Declared, Drawable[int] | int]] = []
        for key, member in cast.members.items():
            if member.initiative and (injury := self.injuries[key]) != _DOWN:
                declared = known.get(key) or Declared(key, member.actions(injury))
                roll = solved(result_of, cast.rulings, _hand(member.initiative, injury.lost, 1))
                rolls.append((declared, roll if declared.initiative is None else declared.initiative))
        return self._replace(declared=(), to_come=_roll_order(dice, tuple(rolls)))

    def carried_on(self) -> "Forecast":
        """Return the fight at the start of the next round, if nothing is left of this one."""
        if all(self.standing) and (self.blows or self.to_come != ()):
            return self._replace(dodges=self._dodges_that_matter()) if self.dodges else self
        return Forecast(*self[:5], length=self.length + 1)

    def _dodges_that_matter(self) -> tuple[tuple[str, int], ...]:
        return tuple(it for it in self.dodges if self.to_come is None or self._is_threatened(it[0]))

    def _is_threatened(self, key: str) -> bool:
        """Return whether a foe has an action left in this round."""
        foes = self._foes(key)
        return self.injuries[key] != _DOWN and any(other in foes for other, _ in self.to_come or ())

    def _foes(self, key: str) -> Side:
        return self.standing[key in self.standing[0]]

    def _may_dodge(self, key: str) -> bool:
        """Return whether this is someone's last action, and a dodge could be of use."""
        is_last = all(other != key for other, _ in (self.to_come or ())[1:])
        return is_last and self.cast.members[key].dodge is not None and self._is_threatened(key)

    def _act(self, dice: Dice, key: str, actions: int, rest: tuple[Action, ...]) -> "Forecast":
        cast, member, lost = self.cast, self.cast.members[key], self.injuries[key].lost
        wary = member.habit == DODGE_WHEN_HURT and lost and actions > 1 and self._may_dodge(key)
        deed = self.chosen or (DODGE if wary else cast.by_habit(dice, key, self._foes(key), self.positions))
        if isinstance(deed, Attack):
            positions, distance = deed.from_where(key, self.positions)
            difficulty = difficulty_to_hit(distance, dict(self.dodges).get(deed.target))
            hand, most = _hand(deed.arm.hand, lost, actions), self._most_courage(key)
            cost = dice.draw(solved(courage_to_hit, cast.rulings, hand, difficulty, most))
            blows = () if cost is None else (Blow(key, deed.target, deed.arm.damage, cost),)
            return self._replace(positions=positions, to_come=rest, blows=blows, chosen=None)
        dodges = self.dodges
        if deed == DODGE and member.dodge:
            result = dice.draw(solved(result_of, cast.rulings, _hand(member.dodge, lost, actions)))
            dodges = tuple((dict(dodges) | {key: result}).items())
        return self._replace(to_come=rest, dodges=dodges, chosen=None)

    def _most_courage(self, key: str) -> int:
        """Return the most that someone would spend on one attack."""
        spends = self.cast.members[key].habit in (SPEND_COURAGE, BEST)
        return min(self.courage[key], MOST_COURAGE) if spends else 0

    def _is_a_choice(self, blow: Blow) -> bool:
        affordable = 0 < blow.courage <= self._most_courage(blow.attacker)
        return affordable and self.cast.members[blow.attacker].habit == BEST

    def _paying(self, blow: Blow) -> "Forecast":
        left = self.courage[blow.attacker] - blow.courage
        return self._replace(courage={**self.courage, blow.attacker: left})

    def _land(self, dice: Dice, blow: Blow) -> "Forecast":
        target = blow.target
        if blow.courage > self._most_courage(blow.attacker) or self.injuries[target] == _DOWN:
            return self
        body = (self.cast.members[target].resistance, self.injuries[target])
        injury = dice.draw(solved(_injury, self.cast.rulings, blow.damage, *body))
        after = self._paying(blow) if blow.courage else self
        after = after._replace(injuries={**self.injuries, target: injury})
        if injury != _DOWN:
            return after
        first, second = (tuple(key for key in side if key != target) for side in self.standing)
        to_come = self.to_come and tuple(it for it in self.to_come if it[0] != target)
        return after._replace(standing=(first, second), to_come=to_come)

    @property
    def fighters(self) -> tuple[str, ...]:
        """Everyone's id."""
        return tuple(self.cast.members)

    @property
    def choices(self) -> Mapping[str, "Forecast"]:
        """The fight after each choice that one of the first side now has: of Courage, actions or a deed."""
        members = self.cast.members
        if self.blows:
            return self._spends(self.blows[0]) if self._is_a_choice(self.blows[0]) else {}
        if self.to_come is None:
            declared = {it.key for it in self.declared}
            able = (key for key in self.standing[0] if members[key].habit == BEST and members[key].initiative)
            return next((self._declarations(key) for key in able if key not in declared), {})
        key = self.to_come[0][0] if self.to_come and not self.chosen else None
        return self._deeds(key) if key and members[key].habit == BEST else {}

    def _spends(self, blow: Blow) -> dict[str, "Forecast"]:
        name, later = self.cast.members[blow.attacker].name, self.blows[1:]
        hit = self._paying(blow)._replace(blows=(blow._replace(courage=0), *later))
        miss = self._replace(blows=later)
        return {f"{name}: let the dice stand": miss, f"{name}: spend {blow.courage} Courage": hit}

    def _declarations(self, key: str) -> dict[str, "Forecast"]:
        name = self.cast.members[key].name
        return {
            f"{name}: declare {counted(actions, 'action')}": self._replace(
                declared=(*self.declared, Declared(key, actions))
            )
            for actions in range(1, MOST_ACTIONS + 1)
        }

    def _deeds(self, key: str) -> dict[str, "Forecast"]:
        deeds: dict[str, Deed] = dict(self.cast.attacks(key, self._foes(key), self.positions)) or {WAIT: WAIT}
        if self._may_dodge(key):
            deeds[DODGE] = DODGE
        name = self.cast.members[key].name
        return {f"{name}: {label}": self._replace(chosen=deed) for label, deed in deeds.items()}

    def settled(self) -> "Forecast":
        """Return it as it is, since no time passes between actions."""
        return self

    def with_harm(self, harm: Sequence[int]) -> "Forecast":
        """Return the same moment, with other damage within the wound levels of those who have not fallen."""
        pairs = zip(self.injuries.items(), harm, strict=True)
        changed = {key: it if it == _DOWN else Injury(it.lost, points) for (key, it), points in pairs}
        return self._replace(injuries=changed)

    @property
    def situation(self) -> Situation:
        """What the rest of it depends on. Levels are in the phase, and harm is the damage within them."""
        levels = tuple(it.lost for it in self.injuries.values())
        areas = self.positions and tuple(self.positions.areas.values())
        under_way = (self.declared, self.to_come, self.dodges, self.blows, self.chosen)
        harm = tuple(FALLEN if it == _DOWN else it.points for it in self.injuries.values())
        return Situation((levels, tuple(self.courage.values()), areas, under_way), harm, sum(levels))

    @property
    def bands(self) -> list[tuple[int, ...]]:
        """The damage within a level matters only to the target of a blow."""
        target = self.blows[0].target if self.blows else None
        return [() if key == target else (it.resistance,) for key, it in self.cast.members.items()]


@lru_cache(maxsize=1024)
def _hand(hand: Hand, wounds: int, actions: int) -> Hand:
    return replace(hand, wounds=wounds, actions=actions)


@rule
def _roll_order(dice: Dice, rolls: tuple[tuple[Declared, Drawable[int] | int], ...]) -> tuple[Action, ...]:
    """Return a round's actions, from each fighter's initiative or the roll for it. Ties keep their order."""
    results = {declared: it if isinstance(it, int) else dice.draw(it) for declared, it in rolls}
    order = sorted(results, key=results.__getitem__, reverse=True)
    return tuple((it.key, it.actions) for it in order for _ in range(it.taken, it.actions))


def _injury(dice: Dice, rulings: Rulings, damage: str, resistance: int, before: Injury) -> Injury:
    _, after = wound(dice, rulings, damage, resistance, before)
    return _DOWN if after.level.down else after
