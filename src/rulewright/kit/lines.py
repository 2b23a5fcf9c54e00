"""The lines that an action adds to the log."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.chance import Die, Note
from rulewright.kit.audience import Audience
from rulewright.kit.rulings import Ruling

Kind = Literal["talk", "story", "title", "dice", "note", "outcome", "odds"]


@dataclass(frozen=True)
class Line:
    """One line of the log, with its audience."""

    audience: Audience
    """Settled when the line is written, so that a later change of role does not reopen the past."""
    kind: Kind
    text: str
    details: Mapping[str, Any] = field(default_factory=dict)
    """What a page needs to draw it as more than text."""

    def to_json(self) -> dict[str, Any]:
        """Return the line as it is sent to someone who may read it."""
        return {"kind": self.kind, "text": self.text, "private": not self.audience.public, **self.details}


def dice_line(audience: Audience, text: str, pieces: Iterable[str | Die], *, typed: bool) -> Line:
    """Return a line that is drawn as dice."""
    drawn = [piece if isinstance(piece, str) else _die_json(piece) for piece in pieces]
    return Line(audience, "dice", text, {"pieces": drawn, "typed": typed})


def _die_json(die: Die) -> dict[str, Any]:
    return {"sides": die.sides, "face": die.face, "marks": list(die.marks)}


def trace_lines(
    trace: Iterable[Die | Note], *, seen: Audience, known: Audience, secret: Audience, typed: bool
) -> Iterator[Line]:
    """A rule's trace as lines. Only an open note ends a row of dice, or the rows would show the others."""
    row: list[Die] = []
    waiting: list[Line] = []

    def flush() -> Iterator[Line]:
        if row:
            yield dice_line(seen, " ".join(map(_die_text, row)), row, typed=typed)
        yield from waiting
        row.clear()
        waiting.clear()

    for step in trace:
        if isinstance(step, Die):
            row.append(step)
            continue
        details = {"ruling": step.ruling} if step.ruling else {}
        waiting.append(Line(secret if step.secret else known, "note", step.text, details))
        if not (row and step.secret):
            yield from flush()
    yield from flush()


def _die_text(die: Die) -> str:
    return f"[{' '.join((str(die.face), *die.marks))}]"


def speaker(line: Mapping[str, Any], by: str) -> str:
    """What comes before a line of talk."""
    if "to" in line:
        return f"{by} to {line['to']}:"
    if "as" in line:
        return f"{line['as']} ({by}):"
    return {"me": by, "ooc": f"{by}, out of character:"}.get(line.get("manner", ""), f"{by}:")


def spell(line: Mapping[str, Any], rulings: Iterable[Ruling]) -> str:
    """A line's text, with what a page would show as tags."""
    text: str = line["text"]
    if line.get("scene") is True:
        text = f"Scene: {text}"
    if line.get("typed"):
        text += " (real dice)"
    for ruling in rulings if "ruling" in line else ():
        if ruling.id == line["ruling"]:
            text += f" ({ruling.source} ruling: {ruling.id})"
    return text
