"""Dice on the table, and what each modifier does to them."""

from collections.abc import Callable, Iterable

from rulewright.notation.effects import Effect
from rulewright.notation.operators import Number
from rulewright.notation.tree import CLAMPS, COUNTS, KEEPS, REROLLS


class Pool:
    """Values that can be kept, dropped and counted: a term's dice, or the totals of a group's members."""

    __slots__ = ("kept", "marks", "successes", "values")

    def __init__(self, values: Iterable[Number]) -> None:
        self.values = list(values)
        self.marks: list[tuple[str, ...]] = [()] * len(self.values)
        self.kept = list(range(len(self.values)))
        self.successes: int | None = None

    def total(self) -> Number:
        return sum(map(self.values.__getitem__, self.kept)) if self.successes is None else self.successes

    def apply(self, effect: Effect) -> None:
        if effect.kind in KEEPS:
            self._keep(effect)
        else:
            self._count(effect)

    def _keep(self, effect: Effect) -> None:
        ranked = sorted(self.kept, key=self.values.__getitem__, reverse=True)
        ranks = effect.kept(range(len(ranked)))
        for place in ranked[: ranks.start] + ranked[ranks.stop :]:
            self.marks[place] += ("dropped",)
        self.kept = sorted(ranked[ranks.start : ranks.stop])

    def _count(self, effect: Effect) -> None:
        mark, worth = ("success", 1) if effect.kind == "cs" else ("failure", -1)
        places = self._matching(effect)
        for place in places:
            self.marks[place] += (mark,)
        self.successes = (self.successes or 0) + worth * len(places)

    def _matching(self, effect: Effect) -> list[int]:
        return [place for place in self.kept if effect.matches(self.values[place])]


class DicePool(Pool):
    """Like dice, in the order rolled, which can also be rerolled, exploded and clamped."""

    __slots__ = ("_throw", "faces", "joined")

    def __init__(self, faces: list[int], throw: Callable[[], int]) -> None:
        super().__init__(faces)
        self._throw = throw
        self.faces = faces
        self.joined: dict[int, list[int]] = {}
        """The places of the dice that were compounded into each die."""

    def apply(self, effect: Effect) -> None:
        kind = effect.kind
        if kind in KEEPS or kind in COUNTS:
            super().apply(effect)
        elif kind in CLAMPS:
            self._clamp(effect)
        elif kind in REROLLS:
            self._reroll(effect)
        else:
            for place in self._matching(effect):
                self._explode(place, effect)

    def _add_die(self) -> int:
        face = self._throw()
        self.faces.append(face)
        self.values.append(face)
        self.marks.append(())
        return len(self.faces) - 1

    def _clamp(self, effect: Effect) -> None:
        for place in self.kept:
            value = effect.clamp(int(self.values[place]))
            if value != self.values[place]:
                self.values[place] = value
                self.marks[place] += ("clamped",)

    def _reroll(self, effect: Effect) -> None:
        for index, place in enumerate(self.kept):
            while effect.matches(self.values[place]):
                self.marks[place] += ("rerolled",)
                place = self.kept[index] = self._add_die()
                if effect.kind == "ro":
                    break

    def _explode(self, first: int, effect: Effect) -> None:
        place = first
        while True:
            self.marks[place] += ("exploded",)
            place = self._add_die()
            if effect.kind == "!!":
                self.values[first] += self.faces[place]
                self.joined.setdefault(first, []).append(place)
            else:
                self.kept.append(place)
            if effect.kind == "!p":
                self.values[place] -= 1
                self.marks[place] += ("penetrated",)
            if effect.kind == "xo" or not effect.matches(self.faces[place]):
                return

    def settle(self) -> None:
        """Let the dice that were compounded share the fate of the die that they joined."""
        for first, places in self.joined.items():
            fate = tuple(mark for mark in self.marks[first] if mark in ("dropped", "rerolled"))
            for place in places:
                self.marks[place] += fate
