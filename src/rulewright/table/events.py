"""An event: all that one command did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.kit import View
from rulewright.kit.lines import Line
from rulewright.kit.scene import Decision
from rulewright.kit.state import Change

Throw = tuple[int, int, int]
"""How many dice, their sides, and their lowest face."""


@dataclass(frozen=True)
class Replay:
    """What it takes to play an action again with one of its outcomes forced."""

    do: str
    fields: dict[str, Any]
    throws: tuple[Throw, ...]
    typed: bool
    decisions: tuple[Decision, ...]
    forced: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Event:
    """It holds results and not intentions, so that correcting a rule never rewrites an old campaign."""

    id: str
    """Made from the sender and their own id for the command. It hides order, so it is the cursor."""
    at: str
    seat: str
    by: str
    do: str
    faces: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    changes: tuple[Change, ...] = ()
    undoable: bool = False
    undoes: str | None = None
    overrules: str | None = None
    """The event that first played this action."""
    replay: Replay | None = None
    redoes: str | None = None
    """The undone event that stands again. A later undo names that one too, and never this."""
    corrects: str | None = None
    """The post whose words it replaces. A later correction names that one too, and never this."""

    @property
    def is_talk(self) -> bool:
        """Whether it is a post, or a correction of one."""
        return bool(self.lines) and self.lines[0].kind == "talk"

    @property
    def headline(self) -> str:
        return self.lines[0].text if self.lines else self.do

    @property
    def silent(self) -> bool:
        """It touched only drafts, so its id alone is kept."""
        return not (self.lines or self.changes)

    def shown_to(self, view: View) -> dict[str, Any] | None:
        """The part that one person may read, if there is any."""
        lines = view.lines(self.lines)
        if not lines:
            return None
        shown: dict[str, Any] = {"id": self.id, "at": self.at, "by": self.by, "lines": lines}
        if self.undoes:
            shown["undoes"] = self.undoes
        if self.redoes:
            shown["redoes"] = self.redoes
        if self.corrects:
            shown["corrects"] = self.corrects
        if self.replay and view.seat.referee:
            shown["decisions"] = [self._decision(each) for each in self.replay.decisions]
        return shown

    def _decision(self, decision: Decision) -> dict[str, Any]:
        titles = [line.text for line in self.lines[: decision.line] if line.kind == "title"]
        about = titles[-1] if titles else self.headline
        return {"about": about, "outcome": decision.outcome, "options": list(decision.options)}
