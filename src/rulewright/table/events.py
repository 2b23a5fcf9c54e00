"""An event: all that one command did."""

from dataclasses import dataclass

from rulewright.kit.lines import Line
from rulewright.kit.state import Change


@dataclass(frozen=True)
class Event:
    """It holds results and not intentions, so that correcting a rule never rewrites an old campaign."""

    id: str
    """Made from the sender and their own id for the command. It hides order, so it is the cursor."""
    at: str
    seat: str
    by: str
    do: str
    faces: tuple[int, ...]
    lines: tuple[Line, ...]
    changes: tuple[Change, ...]
    undoable: bool = False
    undoes: str | None = None

    @property
    def headline(self) -> str:
        return self.lines[0].text if self.lines else self.do
