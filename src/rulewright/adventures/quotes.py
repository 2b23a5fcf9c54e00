"""Block quotes, and which of their lines the players may be given. In doubt, a line is the referee's."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from rulewright.adventures.labels import PLACES, Label, find_label
from rulewright.adventures.lines import Kind, Line
from rulewright.adventures.remarks import Remarks
from rulewright.kit.names import fold, quoted

_MARK = re.compile(r"\s*+(\\?>|&gt;) ?")
_MARKS = re.compile(r"(?>(?:\s*+(?:\\?>|&gt;))*) ?")
_CALLOUT = re.compile(r"\s*+\\?\[\\?!([^\[\]|\\]{1,40})[^\[\]]{0,100}\][-+]?(.*)")
_ALOUD = {"quote", "cite", "read", "aloud", "readaloud", "boxed", "boxedtext", "narration", "handout"}
_PRIVATE = {"secret", "gm", "dm", "referee", "spoiler", "hidden", "private"}


class Voice(Enum):
    """Whom a line is for."""

    PLAIN = auto()
    """It is outside any quote."""
    QUOTED = auto()
    PRIVATE = auto()
    """It is in a callout for the referee."""


def voiced(lines: Iterable[Line], remarks: Remarks) -> Iterator[tuple[Voice, Line]]:
    """Yield each line with its voice, less the mark of its quote or callout."""
    private_depth = 0
    before = Voice.PLAIN
    for line in lines:
        mark = _MARK.match(line.text) if line.kind is Kind.TEXT else None
        if mark is None:
            # Markdown runs a quote on into the line below, and so a callout too.
            lazy = before is Voice.PRIVATE and line.text.strip()
            before, private_depth = (before, private_depth) if lazy else (Voice.PLAIN, 0)
            yield before, line
            continue
        marks = _MARKS.match(line.text)
        assert marks
        depth, inner = marks[0].count(">") + marks[0].count("&gt;"), line.text[marks.end() :]
        if depth < private_depth and not inner.strip():
            private_depth = 0
        if callout := _CALLOUT.fullmatch(inner):
            inner = callout[2].strip()
            if _is_private(callout[1], line.number, remarks):
                private_depth = private_depth or depth
            elif not private_depth:
                # Its title may be a word to the referee, such as "If they fail".
                if inner and fold(inner) not in _ALOUD:
                    yield Voice.PRIVATE, Line(line.number, inner)
                continue
        before = Voice.PRIVATE if private_depth else Voice.QUOTED
        yield before, Line(line.number, inner if private_depth else line.text[mark.end() :])


def for_players(lines: Iterable[Line], remarks: Remarks) -> Iterator[Line]:
    """Yield the lines of a section that players are given whole, less the referee's callouts."""
    for voice, line in voiced(lines, remarks):
        if voice is not Voice.PRIVATE:
            yield line._replace(text=f"> {line.text}") if voice is Voice.QUOTED else line


def _is_private(kind: str, number: int, remarks: Remarks) -> bool:
    if fold(kind) not in _ALOUD | _PRIVATE:
        message = (
            f"A callout of the kind {quoted(kind)} is kept for the referee. "
            "Write [!quote] if it is for the players, or [!secret] if it is not."
        )
        remarks.note(number, "callout", message)
    return fold(kind) not in _ALOUD


def is_escaped_quote(line: Line) -> bool:
    """Return whether a line starts with a quote's mark that an export, or its writer, has escaped."""
    mark = _MARK.match(line.text) if line.kind is Kind.TEXT else None
    return mark is not None and mark[1] != ">"


def without_marks(text: str) -> str:
    """Return a line less the marks of all the quotes that it is in."""
    return _MARKS.sub("", text, count=1)


def is_withheld(line: Line, where: str, remarks: Remarks) -> bool:
    """Return whether a line among words for the players is a directive, and report it if it may be."""
    label = find_label(without_marks(line.text))
    if label is None or not label.has_colon or label.is_ordinary_word:
        return False
    message = (
        f"This looks like a {label.name} line, but it is in {where}. "
        f"Move it out, or write {label.typed}\\: if the players are meant to have it."
    )
    if _is_surely_a_directive(label):
        remarks.problem(line.number, "misplaced", message)
        return True
    if label.is_exact or label.is_terse:
        remarks.note(line.number, "misplaced", message)
    return False


def _is_surely_a_directive(label: Label) -> bool:
    if label.name in PLACES:
        return False  # An invitation may well say "Party: Saturday".
    return (label.is_terse or label.bulleted) if label.is_exact else label.has_figure
