"""Dice that can fall the same way twice, for an action that the referee overrules."""

from collections import defaultdict, deque
from itertools import islice

from rulewright.chance import GivenDice, TracedDice
from rulewright.table.events import Event, Throw


class TableDice(TracedDice):
    """Remembers which kind of die showed each face. Given an `earlier` event, it uses those faces first.

    They are handed back by kind, so that a miss turned into a hit rolls fresh damage and keeps the next d20.
    """

    def __init__(self, source: TracedDice, earlier: Event | None = None) -> None:
        super().__init__()
        self.throws: list[Throw] = []
        self.typed = source.typed
        self._source = source
        self._fallen: defaultdict[tuple[int, int], deque[int]] = defaultdict(deque)
        if earlier and earlier.replay:
            self.typed = earlier.replay.typed
            faces = iter(earlier.faces)
            for count, sides, lowest in earlier.replay.throws:
                self._fallen[sides, lowest] += islice(faces, count)

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        fallen = self._fallen[sides, lowest]
        faces = [fallen.popleft() for _ in range(min(count, len(fallen)))]
        if len(faces) < count:
            faces += self._source.throw(count - len(faces), sides, lowest)
            self.typed = self._source.typed
        self.throws.append((count, sides, lowest))
        self.faces += faces
        return faces

    def finish(self) -> None:
        self._source.finish()


class StartedDice(GivenDice):
    """Real dice for as many whole throws as there are faces, and then another source's."""

    def __init__(self, faces: list[int], rest: TracedDice) -> None:
        super().__init__(faces)
        self._count, self._rest = len(faces), rest

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        self.typed = len(self.faces) < self._count
        return super().throw(count, sides, lowest) if self.typed else self._rest.throw(count, sides, lowest)
