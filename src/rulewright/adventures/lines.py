"""A file as numbered lines, without its front matter and comments, and with its code blocks marked."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import normalize

from rulewright.adventures.dialects import unescaped
from rulewright.adventures.remarks import Remarks

MAX_PARAGRAPH = 20_000
"""Characters. Markdown takes more than linear time within a paragraph."""

_LINE_END = re.compile(r"\r\n?|\n")
_SOFT_LINE_END = re.compile("[\v\f\x85\u2028\u2029]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_ACCENTED = re.compile("[A-Za-z]?[^\0-\x7f]{1,100}")
"""In short pieces, since normalising a long run of accents takes more than linear time."""
_FENCE = re.compile(r"\s*+(?P<mark>`{3,}+|~{3,}+|(?>(?:\\`){3,}))(?P<rest>[^`]*+)")
_COMMENT = re.compile(r"%%|\\?<\\?!\\?-\\?-")
_COMMENT_ENDS = {"%%": re.compile("%%"), "-->": re.compile(r"-\\?-\\?>")}
_QUOTED = re.compile(r" {0,9}\\?>")
_PROPERTY = re.compile(r"([\w -]{1,60}):(.*)")
_REFERENCE = re.compile(r" {0,3}\[([^\[\]]{1,60})\]: *+<?(data:image/|[^<>]{1,200}\.\w{3,4}>? *$)")
_PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|gif|webp)$", re.IGNORECASE)


class Kind(Enum):
    """What a line is part of."""

    TEXT = auto()
    FENCE = auto()
    CODE = auto()


class Line(NamedTuple):
    """One line, with its number in the file."""

    number: int
    text: str
    kind: Kind = Kind.TEXT


class Source(NamedTuple):
    """A file, ready to be split into sections."""

    lines: list[Line]
    properties: dict[str, Line]
    """The values in its front matter, by their keys in lower case."""
    references: dict[str, str]
    """The file that each label stands for, in pictures that are written `![alt][label]`."""


def split_lines(text: str) -> list[Line]:
    """Return the lines of a text with any line ends, with ordinary spaces and nothing invisible."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", text))
    text = _ACCENTED.sub(lambda found: normalize("NFC", found[0]), text)
    return [
        Line(number, part)
        for number, line in enumerate(_LINE_END.split(text), 1)
        for part in _SOFT_LINE_END.split(line)
    ]


def is_fence(text: str) -> bool:
    """Return whether a line would open a code block."""
    return _FENCE.fullmatch(text) is not None


def read_source(text: str, remarks: Remarks) -> Source:
    """Return the lines of a file that are meant to be read."""
    properties, lines = _front_matter(split_lines(text))
    source = Source([], properties, {})
    length = 0
    for line in _marked(iter(lines), remarks):
        if line.kind is Kind.TEXT and _takes_reference(line, source.references, remarks):
            continue
        before, length = length, length + len(line.text) + 1 if line.text.strip() else 0
        if length <= MAX_PARAGRAPH or line.kind is not Kind.TEXT:
            source.lines.append(line)
        elif before <= MAX_PARAGRAPH:
            message = f"A paragraph may have {MAX_PARAGRAPH:,} characters. Break it up with blank lines."
            remarks.problem(line.number, "too-long", message)
    return source


def _front_matter(lines: list[Line]) -> tuple[dict[str, Line], list[Line]]:
    start = next((at for at, line in enumerate(lines) if line.text.strip()), 0)
    if lines[start].text.strip() != "---":
        return {}, lines
    properties: dict[str, Line] = {}
    for at, (number, text, _) in enumerate(lines[start + 1 :], start + 1):
        if text.strip() in ("---", "..."):
            return properties, lines[at + 1 :]
        if found := _PROPERTY.fullmatch(text):
            properties[found[1].strip().lower()] = Line(number, found[2].strip(" \t\"'“”‘’"))
        elif text.strip() and not text.startswith((" ", "\t", "- ")):
            break  # The dashes were a rule across the page.
    return {}, lines


def _marked(lines: Iterator[Line], remarks: Remarks) -> Iterator[Line]:
    for line in lines:
        if fence := _FENCE.fullmatch(line.text):
            yield from _code_block(line, fence["mark"], lines, remarks)
        elif _COMMENT.search(line.text):
            yield from (each for each in _without_comments(line, lines, remarks) if each.text.strip("> \t"))
        else:
            yield line


def _code_block(opening: Line, mark: str, lines: Iterator[Line], remarks: Remarks) -> Iterator[Line]:
    """Yield a code block's lines. If its fence was escaped by an export, so was all inside it."""
    clean = unescaped if "\\" in mark else str
    mark = clean(mark)
    yield Line(opening.number, clean(opening.text), Kind.FENCE)
    for number, text, _ in lines:
        closing = clean(text).strip()
        if closing.startswith(mark) and not closing.strip(mark[0]):
            yield Line(number, closing, Kind.FENCE)
            return
        yield Line(number, clean(text), Kind.CODE)
    remarks.problem(opening.number, "unclosed", f"This code block never ends. Put {mark[:9]} below it.")


def _without_comments(line: Line, lines: Iterator[Line], remarks: Remarks) -> Iterator[Line]:
    """Yield a line less its comments. One that runs on takes as many of `lines` as it needs."""
    first, kept, at = line, [], 0
    while opening := _COMMENT.search(line.text, at):
        kept.append(line.text[at : opening.start()])
        number, at, end = line.number, opening.end(), "%%" if opening[0] == "%%" else "-->"
        while not (closing := _COMMENT_ENDS[end].search(line.text, at)):
            following = next(lines, None)
            if following is None:
                message = f"This comment never ends, and would hide the rest of the file. End it with {end}."
                remarks.problem(number, "unclosed", message)
                return
            line, at = following, 0
        at = closing.end()
        if line is not first and not _QUOTED.match(line.text):
            # What follows the comment is no part of a quote in which it began.
            yield Line(first.number, "".join(kept).rstrip())
            first, kept = line, []
        if line.text.startswith(" ", at) and (not kept or kept[-1].endswith(" ")):
            at += 1
    yield Line(first.number, "".join([*kept, line.text[at:]]).rstrip())


def _takes_reference(line: Line, references: dict[str, str], remarks: Remarks) -> bool:
    """Record the file that a line such as `[image1]: tower.png` names, and return whether it was one."""
    found = _REFERENCE.match(line.text)
    if found is None:
        return False
    file = found[2].rstrip("> ")
    if file == "data:image/":
        file = f"{found[1]}.png"
        message = f"A picture inside the text is not read. Save it as {file}, beside the adventure."
        remarks.note(line.number, "embedded-picture", message)
    elif not _PICTURE_FILE.search(file):
        return False
    references[found[1].casefold()] = file
    return True
