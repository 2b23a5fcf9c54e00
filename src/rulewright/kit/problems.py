"""What is wrong with a sheet: all of it at once, each with its rule, its place and what to do."""

from dataclasses import asdict, dataclass, field
from typing import Any

from rulewright.errors import InputError

_TOLD = 30


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a file, with the id of the rule that it breaks."""

    rule: str
    message: str
    place: str = ""
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


@dataclass
class Findings:
    """All that a check found."""

    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    """Advice, which does not make a sheet illegal."""
    figures: dict[str, Any] = field(default_factory=dict)
    """What the check worked out on the way, such as the points spent."""

    def to_json(self) -> dict[str, Any]:
        """Return the findings for a program."""
        problems, notes = ([asdict(each) for each in found] for found in (self.problems, self.notes))
        return {"ok": not problems, "problems": problems, "notes": notes, **self.figures}

    def insist(self) -> None:
        """Refuse, with the problems listed, unless there is none."""
        if self.problems:
            untold = len(self.problems) - _TOLD
            more = [f"And {untold} more."] if untold > 0 else []
            raise InputError("\n".join([*map(str, self.problems[:_TOLD]), *more]))
