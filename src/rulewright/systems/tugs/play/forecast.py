"""A fight that is played on with no table, in steps that can be simulated or worked out exactly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulewright.chance import Dice
from rulewright.kit import BEST, FALLEN, HitPoints, Positions, Situation
from rulewright.systems.tugs.play.choosing import Cast, Deed, Pools, Run
from rulewright.systems.tugs.rules.combat import Blow, roll_defence
from rulewright.systems.tugs.rules.rulings import RUNNING

Side = tuple[str, ...]


class Forecast(NamedTuple):
    """A fight in which everyone follows the tactic. A step is one turn, or the answer to a waiting blow."""

    cast: Cast
    hit_points: Mapping[str, HitPoints]
    pools: Mapping[str, Pools]
    standing: tuple[Side, Side]
    positions: Positions[str] | None
    to_come: tuple[str, ...]
    """Those who have yet to take this round's turn."""
    length: int = 0
    blows: tuple[tuple[str, Blow], ...] = ()
    """Those that wait at the table, each with its target."""
    chosen: Deed | None = None
    """What best play does with this turn."""

    def step(self, dice: Dice) -> "Forecast":
        """Return the fight after the next turn. Its length goes up when the round or the fight is over."""
        if self.blows:
            return self._answer(dice)
        cast, hit_points, pools, standing, positions, to_come, length, _, chosen = self
        key = to_come[0]
        deed = chosen or cast.by_habit(dice, key, standing[key in standing[0]], pools, positions)
        lost = None
        if isinstance(deed, Run):
            if positions and deed.area:
                positions = positions.after_walk(key, deed.area, cast.rulings[RUNNING])
        else:
            lost = dice.draw(deed.lost)
            defended = pools[deed.target] if lost is None else deed.target_pools
            pools = {**pools, key: deed.own_pools, deed.target: defended}
        after = Forecast(cast, hit_points, pools, standing, positions, to_come[1:], length)
        return (after._hurt(deed.target, lost) if lost and not isinstance(deed, Run) else after)._go_on()

    def _answer(self, dice: Dice) -> "Forecast":
        target, blow = self.blows[0]
        defence, pools = self.cast.defence(target, self.pools[target], blow.defences)
        lost = roll_defence(dice, blow.points, defence, self.cast.members[target].profile.armour)
        after = self._replace(pools={**self.pools, target: pools}, blows=self.blows[1:])
        return after._hurt(target, lost or 0)._go_on()

    def _hurt(self, target: str, points: int) -> "Forecast":
        left = self.hit_points[target].hurt(points)
        after = self._replace(hit_points={**self.hit_points, target: left})
        if not left.down:
            return after
        first, second, to_come = (
            tuple(key for key in keys if key != target) for keys in (*self.standing, self.to_come)
        )
        return after._replace(standing=(first, second), to_come=to_come)

    def _go_on(self) -> "Forecast":
        if (self.to_come or self.blows) and all(self.standing):
            return self
        able = tuple(key for key, it in self.hit_points.items() if not it.down)
        return self._replace(to_come=able, length=self.length + 1)

    @property
    def fighters(self) -> tuple[str, ...]:
        """Everyone's id."""
        return tuple(self.cast.members)

    @property
    def choices(self) -> Mapping[str, "Forecast"]:
        """The fight after each choice of what to do with the turn, if it is the first side's."""
        if self.blows or self.chosen or self.cast.members[self.to_come[0]].habit != BEST:
            return {}
        options = self.cast.options(self.to_come[0], self.standing[1], self.pools, self.positions)
        return {label: self._replace(chosen=deed) for label, deed in options}

    def settled(self) -> "Forecast":
        """Return it as it is, since no time passes between turns."""
        return self

    def with_harm(self, harm: Sequence[int]) -> "Forecast":
        """Return the same moment, with other damage for those who have not fallen."""
        pairs = zip(self.hit_points.items(), harm, strict=True)
        changed = {key: it if it.down else HitPoints.after_damage(it.most, lost) for (key, it), lost in pairs}
        return self._replace(hit_points=changed)

    @property
    def situation(self) -> Situation:
        """What the rest of the fight depends on."""
        areas = self.positions and tuple(self.positions.areas.values())
        # A strike's weapon and target say which it is, and the rest follows from the pools.
        chosen = self.chosen and self.chosen[:2]
        phase = (self.standing, tuple(self.pools.values()), areas, self.to_come, self.blows, chosen)
        harm = tuple(FALLEN if it.down else it.most - it.left for it in self.hit_points.values())
        spent = sum(it.most - it.left for pools in self.pools.values() for _, it in pools)
        return Situation(phase, harm, spent)

    @property
    def bands(self) -> list[tuple[int, ...]]:
        """The damage that each could have taken, and still not be felled by the next step."""
        if self.blows:
            return [()] * len(self.hit_points)
        key = self.to_come[0]
        worst = {
            foe: max((it.worst for it in self.cast.strikes(key, foe, self.pools, apart=False)), default=0)
            for foe in self.standing[key in self.standing[0]]
        }
        return [(it.most - 1 - worst.get(each, 0),) for each, it in self.hit_points.items()]
