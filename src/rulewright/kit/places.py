"""Finding the line of a problem that a game's rules name only by its place, such as `skills.Ride`."""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.kit.document import Section
from rulewright.kit.names import fold
from rulewright.kit.problems import Findings, Problem


class Places:
    """The line of each place in a file: those that a reader marks, and those in the document `root`."""

    def __init__(self, root: Section | None = None) -> None:
        self._root = root
        self._marked: dict[str, int | None] = {}

    def mark(self, place: str, line: int | None) -> None:
        """Note where a place is first given. The last part of its name is enough."""
        self._marked.setdefault(fold(place), line)

    def line(self, place: str) -> int | None:
        """Return the line of a place, or else that of the table which should hold it."""
        for name in (place, place.rpartition(".")[2]):
            if line := self._marked.get(fold(name)):
                return line
        table, _, key = place.partition(".")
        outer = self._root.entry(table) if self._root else None
        inner = outer.value.entry(key) if outer and isinstance(outer.value, Section) else None
        found = inner or outer
        return found.line if found else None

    def locate(self, problems: Iterable[Problem]) -> list[Problem]:
        """Return the problems, each with its line, in the order of the file."""
        located = (replace(each, line=each.line or self.line(each.place)) for each in problems)
        return sorted(located, key=lambda problem: problem.line or 0)

    def add(self, findings: Findings, checked: Findings) -> None:
        """Add to a reader's findings what the game's rules found when they `checked` the sheet."""
        findings.problems[:] = self.locate([*findings.problems, *checked.problems])
        findings.notes += self.locate(checked.notes)
        findings.figures |= checked.figures
