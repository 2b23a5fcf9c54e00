"""What each fighter chooses in a forecast, and all that it could."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulewright.chance import Dice
from rulewright.kit import Character, Positions, Rulings
from rulewright.systems.timelord.rules.sheet import Item, Sheet
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Fighter, Stance, attacks

GANG_UP, DODGE_WHEN_HURT = "gang-up", "dodge-when-hurt"
DODGE = Declaration(Stance.DODGE)

_LIKELY_DIFFERENCE = 1
"""The greatest that is beaten more often than not."""

Volley = tuple[tuple[str, Declaration], ...]
"""What one fighter declares, or all of a group that fires together, with their ids."""


@dataclass(frozen=True, eq=False)
class Cast:
    """What stays the same for a whole fight."""

    rulings: Rulings
    members: Mapping[str, tuple[Character, Sheet]]
    """In the order in which they attack."""
    habits: Mapping[str, str]
    _attacks: dict[tuple[Volley, bool], Attack | None] = field(default_factory=dict)
    _aims: dict[tuple[str, str, frozenset[str], int], Volley] = field(default_factory=dict)

    def fighter(self, key: str, declared: Declaration) -> Fighter:
        """Return someone who has declared."""
        return Fighter(*self.members[key], declared)

    def weapons(self, key: str, empty: frozenset[str]) -> list[Item]:
        """Return the weapons that are not `empty`, the deadliest first. A fist never is."""
        return [each for each in self.members[key][1].weapons if each.name not in empty]

    def attack(self, volley: Volley, *, dodged: bool) -> Attack | None:
        """Return the attack that is declared, if one is. Each is worked out once."""
        try:
            return self._attacks[volley, dodged]
        except KeyError:
            fighters = [self.fighter(*each) for each in volley]
            fighters += [self.fighter(volley[0][1].target, DODGE)] if dodged else []
            found = self._attacks[volley, dodged] = next(attacks(self.rulings, fighters, self.members), None)
            return found

    def by_habit(
        self,
        dice: Dice,
        key: str,
        empty: frozenset[str],
        foes: Sequence[str],
        positions: Positions[str] | None,
    ) -> Volley:
        """Return what someone declares with its deadliest weapon, or nothing if it can get at no foe."""
        range = 0
        if positions:
            range, foes = positions.nearest(key, foes, on_foot=not self.weapons(key, empty)[0].ranged)
        if not foes:
            return ()
        if self.habits[key] == GANG_UP:
            target = min(foes, key=lambda foe: self.members[foe][1].value("Strength"))
        else:
            target = foes[dice.roll(len(foes)) - 1]
        if (volley := self._aims.get((key, target, empty, range))) is None:
            declared = _aim(target, self.weapons(key, empty)[0], range)
            volley = self._aims[key, target, empty, range] = ((key, declared),)
        return self._within_a_run(*volley[0], positions) if range and positions else volley

    def _within_a_run(self, key: str, declared: Declaration, positions: Positions[str]) -> Volley:
        """Return the attack if closing is likelier than not, or else a sure move towards its target."""
        fighter = self.fighter(key, declared)
        ability, range = fighter.movement
        if fighter.closing and range - ability > _LIKELY_DIFFERENCE:
            declared = Declaration(Stance.OTHER, max(ability - 1, 1), to=positions.areas[declared.target])
        return ((key, declared),)

    def options(
        self, key: str, empty: frozenset[str], foes: Sequence[str], positions: Positions[str] | None
    ) -> Iterator[tuple[str, Volley]]:
        """Yield an attack on each foe with each weapon, and a dodge, each with its label."""
        name = self.members[key][0].name
        for weapon in self.weapons(key, empty):
            for foe in foes:
                range = positions.distance(key, foe, on_foot=not weapon.ranged) if positions else 0
                if range is None:
                    continue
                label, declared = (
                    f"{name}: {weapon.name} at {self.members[foe][0].name}",
                    _aim(foe, weapon, range),
                )
                yield label, ((key, declared),)
                if positions and (run := self._within_a_run(key, declared, positions))[0][1] != declared:
                    yield f"{name}: run towards {self.members[foe][0].name}", run
        yield f"{name}: dodge", ((key, DODGE),)


def _aim(target: str, weapon: Item, range: int) -> Declaration:
    return Declaration(Stance.ATTACK, target=target, weapon=weapon.name).at_range(range, ranged=weapon.ranged)
