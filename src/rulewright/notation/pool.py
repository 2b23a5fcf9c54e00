"""Dice on the table, and what each modifier does to them."""

from collections.abc import Callable, Sequence

from rulewright.notation.effects import Effect
from rulewright.notation.operators import Number
from rulewright.notation.tree import CLAMPS, COUNTS, EXPLOSIONS, KEEPS, REROLLS

Throw = Callable[[int, int, int], list[int]]

SET_ASIDE = frozenset({"dropped", "rerolled"})
"""The marks of a die that no longer counts."""


class Pool:
    """Values that can be kept, dropped and counted: a term's dice, or the totals of a group's members."""

    __slots__ = ("kept", "marks", "successes", "values")

    def __init__(self, values: Sequence[Number]) -> None:
        self.values = [*values]
        self.marks: list[tuple[int, str]] = []
        """What has happened so far, and to the value at which place."""
        self.kept = [*range(len(values))]
        self.successes: int | None = None

    def total(self) -> Number:
        if self.successes is not None:
            return self.successes
        total: Number = 0
        for place in self.kept:  # For a handful of dice, this is twice as quick as `sum`.
            total += self.values[place]
        return total

    def keep(self, effect: Effect) -> None:
        kind, kept = effect.kind, self.kept
        dropped = len(kept) - effect.number if kind in ("kh", "kl") else effect.number
        if dropped > 0:
            kept.sort(key=self.values.__getitem__, reverse=kind in ("kl", "dh"))
            for place in kept[:dropped]:
                self.marks.append((place, "dropped"))
            del kept[:dropped]
            kept.sort()

    def count(self, effect: Effect) -> None:
        mark, worth = ("success", 1) if effect.kind == "cs" else ("failure", -1)
        self.successes = self.successes or 0
        for place in self.kept:
            if effect.matches(self.values[place]):
                self.marks.append((place, mark))
                self.successes += worth


class DicePool(Pool):
    """Like dice, in the order rolled, which can also be rerolled, exploded and clamped."""

    __slots__ = ("_fresh", "altered", "faces", "joined")

    def __init__(self, throw: Throw, count: int, sides: int, lowest: int) -> None:
        self.faces = faces = throw(count, sides, lowest)
        Pool.__init__(self, faces)
        self._fresh = (throw, sides, lowest)
        self.joined: dict[int, list[int]] = {}
        """The places of the dice that were compounded into each die."""
        self.altered = False
        """Whether any die counts as other than its face."""

    def clamp(self, effect: Effect) -> None:
        for place in self.kept:
            value = effect.clamp(int(self.values[place]))
            if value != self.values[place]:
                self.values[place] = value
                self.marks.append((place, "clamped"))
                self.altered = True

    def reroll(self, effect: Effect) -> None:
        for index, place in enumerate(self.kept):
            while effect.matches(self.values[place]):
                self.marks.append((place, "rerolled"))
                place = self.kept[index] = self._add_die()
                if effect.kind == "ro":
                    break

    def explode(self, effect: Effect) -> None:
        for place in self.kept[:]:
            if effect.matches(self.values[place]):
                self._explode(place, effect)

    def share_fates(self) -> None:
        """Mark the dice that were compounded into one that was then dropped or rerolled."""
        fates = [(first, mark) for first, mark in self.marks if mark in SET_ASIDE]
        self.marks += [(place, mark) for first, mark in fates for place in self.joined.get(first, ())]

    def _add_die(self) -> int:
        throw, sides, lowest = self._fresh
        [face] = throw(1, sides, lowest)
        self.faces.append(face)
        self.values.append(face)
        return len(self.faces) - 1

    def _explode(self, first: int, effect: Effect) -> None:
        self.altered |= effect.kind in ("!!", "!p")
        place = first
        while True:
            self.marks.append((place, "exploded"))
            place = self._add_die()
            if effect.kind == "!!":
                self.values[first] += self.faces[place]
                self.joined.setdefault(first, []).append(place)
            else:
                self.kept.append(place)
            if effect.kind == "!p":
                self.values[place] -= 1
                self.marks.append((place, "penetrated"))
            if effect.kind == "xo" or not effect.matches(self.faces[place]):
                return


ACTIONS: dict[str, Callable[..., None]] = {
    **dict.fromkeys(KEEPS, Pool.keep),
    **dict.fromkeys(COUNTS, Pool.count),
    **dict.fromkeys(CLAMPS, DicePool.clamp),
    **dict.fromkeys(REROLLS, DicePool.reroll),
    **dict.fromkeys(EXPLOSIONS, DicePool.explode),
}
"""The method that applies each kind of modifier."""
