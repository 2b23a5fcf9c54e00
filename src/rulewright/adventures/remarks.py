"""The problems and warnings that are gathered while an adventure is read."""

from collections.abc import Iterable

from rulewright.kit import Findings, Problem
from rulewright.kit.names import printable, suggest

MAX_REMARKS = 200
"""Problems, and as many warnings."""
_MAX_SUGGESTIONS = 25
"""Each searches every name, so a file full of mistakes would be slow without a limit."""


class Remarks:
    """Gathers findings, up to a limit."""

    def __init__(self) -> None:
        self._found = Findings()
        self._suggestions = 0

    def problem(self, line: int | None, rule: str, message: str) -> None:
        """Record something that stops the adventure from being loaded."""
        _add(self._found.problems, Problem(rule, printable(message), line=line))

    def note(self, line: int | None, rule: str, message: str) -> None:
        """Record a warning."""
        _add(self._found.notes, Problem(rule, printable(message), line=line))

    def suggest(self, name: str, names: Iterable[str]) -> str:
        """Return a sentence that offers the nearest name, or else the choices."""
        self._suggestions += 1
        return suggest(name, names) if self._suggestions <= _MAX_SUGGESTIONS else "Check its spelling."

    def findings(self) -> Findings:
        """Return all that was recorded, in the order of the file."""
        return Findings(in_file_order(self._found.problems), in_file_order(self._found.notes))


def in_file_order(found: Iterable[Problem]) -> list[Problem]:
    """Return findings sorted by line, with those that have none first."""
    return sorted(found, key=lambda each: each.line or 0)


def _add(found: list[Problem], new: Problem) -> None:
    if len(found) < MAX_REMARKS:
        found.append(new)
