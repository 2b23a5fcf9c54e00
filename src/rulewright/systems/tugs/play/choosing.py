"""What each fighter chooses in a forecast, and all that it could."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rulewright.chance import Dice, Drawable
from rulewright.kit import Character, HitPoints, Positions, Rulings, solved
from rulewright.systems.tugs.rules.combat import Check, best_defences, check_for, roll_blow, roll_defence
from rulewright.systems.tugs.rules.pools import pools_paying, pools_spent_by
from rulewright.systems.tugs.rules.profile import Profile

GANG_UP, DEADLIEST_FIRST, SPARE_POOLS = "gang-up", "deadliest-first", "spare-pools"

Pools = tuple[tuple[str, HitPoints], ...]
"""What one fighter has left in each."""


class Member(NamedTuple):
    """A fighter, as it was when the forecast began."""

    who: Character
    profile: Profile
    hit_points: HitPoints
    habit: str


class Strike(NamedTuple):
    """An attack, as far as it can be worked out before the dice fall."""

    weapon: str
    target: str
    lost: Drawable[int | None]
    """The Hit Points that the target loses, or None if there is no blow for it to answer."""
    mean: Fraction
    worst: int
    own_pools: Pools
    """After the test to hit."""
    target_pools: Pools
    """After its defence."""


class Run(NamedTuple):
    """A turn that is spent in going towards an area. With none, the fighter stays where it is."""

    area: str = ""


Deed = Strike | Run


@dataclass(frozen=True, eq=False)
class Cast:
    """What stays the same for a whole fight."""

    rulings: Rulings
    members: Mapping[str, Member]
    """In the order of the turn list."""
    _strikes: dict[tuple[str, str, Pools, Pools, bool], Sequence[Strike]] = field(default_factory=dict)

    def defence(self, key: str, pools: Pools, defences: Sequence[str]) -> tuple[Check | None, Pools]:
        """Return someone's best defence, if it has one, and its pools once that has been tried."""
        for name, check in best_defences(self.members[key].profile, dict(pools), defences).items():
            return check, self._paid(key, pools, name)
        return None, pools

    def strikes(self, key: str, target: str, pools: Mapping[str, Pools], *, apart: bool) -> Sequence[Strike]:
        """Return an attack with each weapon that reaches, the best liked first. Each is worked out once."""
        known = (key, target, pools[key], pools[target], apart)
        if (found := self._strikes.get(known)) is None:
            _, profile, _, habit = self.members[key]

            def liking(strike: Strike) -> tuple[bool, Fraction]:
                skill = profile.test_name(profile.weapons[strike.weapon].skill)
                return not (habit == SPARE_POOLS and pools_spent_by(profile, skill)), strike.mean

            reaching = (name for name, weapon in profile.weapons.items() if weapon.ranged or not apart)
            strikes = (self._strike(key, name, target, pools) for name in reaching)
            found = self._strikes[known] = sorted(strikes, key=liking, reverse=True)
        return found

    def _strike(self, key: str, name: str, target: str, pools: Mapping[str, Pools]) -> Strike:
        profile = self.members[key].profile
        weapon = profile.weapons[name]
        skill = profile.test_name(weapon.skill)
        defence, defended = self.defence(target, pools[target], weapon.defences)
        to_hit, armour = check_for(profile, dict(pools[key]), skill), self.members[target].profile.armour
        lost = solved(_roll_loss, to_hit, weapon.damage, defence, armour)
        chances = lost.odds().map(lambda points: points or 0).chances()
        mean = sum((points * chance for points, chance in chances.items()), Fraction())
        return Strike(name, target, lost, mean, max(chances), self._paid(key, pools[key], skill), defended)

    def _paid(self, key: str, pools: Pools, tested: str) -> Pools:
        return tuple((dict(pools) | pools_paying(self.members[key].profile, dict(pools), tested)).items())

    def by_habit(
        self,
        dice: Dice,
        key: str,
        foes: Sequence[str],
        pools: Mapping[str, Pools],
        positions: Positions[str] | None,
    ) -> Deed:
        """Return what someone does with its turn. It stays put if it can get at no foe."""
        distance, near = positions.nearest(key, foes, on_foot=True) if positions else (0, foes)
        if (distance or not near) and self.strikes(key, foes[0], pools, apart=True):
            return self.strikes(key, self._pick(dice, key, foes, pools), pools, apart=True)[0]
        if not near:
            return Run()
        target = self._pick(dice, key, near, pools)
        if distance and positions:
            return Run(positions.areas[target])
        strikes = self.strikes(key, target, pools, apart=False)
        return strikes[0] if strikes else Run()

    def _pick(self, dice: Dice, key: str, foes: Sequence[str], pools: Mapping[str, Pools]) -> str:
        def threat(foe: str) -> Fraction:
            return next((it.mean for it in self.strikes(foe, key, pools, apart=False)), Fraction())

        habit = self.members[key].habit
        if habit == GANG_UP:
            return min(foes, key=lambda foe: self.members[foe].hit_points.left)
        return max(foes, key=threat) if habit == DEADLIEST_FIRST else foes[dice.roll(len(foes)) - 1]

    def options(
        self, key: str, foes: Sequence[str], pools: Mapping[str, Pools], positions: Positions[str] | None
    ) -> Iterator[tuple[str, Deed]]:
        """Yield each weapon at each foe that it reaches, and the runs, each with its label."""
        name, struck = self.members[key].who.name, False
        for foe in foes:
            foe_name = self.members[foe].who.name
            distance = positions.distance(key, foe, on_foot=True) if positions else 0
            for strike in self.strikes(key, foe, pools, apart=distance != 0):
                struck = True
                yield f"{name}: {strike.weapon} at {foe_name}", strike
            if distance and positions:
                yield f"{name}: close with {foe_name}", Run(positions.areas[foe])
        if not struck:
            yield f"{name}: end the turn", Run()


def _roll_loss(dice: Dice, to_hit: Check, damage: str, defence: Check | None, armour: int) -> int | None:
    points = roll_blow(dice, to_hit, damage)
    return None if points is None else roll_defence(dice, points, defence, armour) or 0
