"""Splitting a file at its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.adventures.dialects import unstressed, words
from rulewright.adventures.labels import find_label, has_bullet
from rulewright.adventures.lines import Kind, Line
from rulewright.adventures.remarks import Remarks
from rulewright.kit.names import quoted

KINDS = ("Handout", "Character", "Plan")
"""The labels of the sections that are not scenes."""

# "#tag" is Obsidian's, so a single mark needs its space. An export may have escaped the marks.
_HASHES = re.compile(r" {0,3}(?P<marks>(?>(?:\\?#){2,6})(?!#)|\\?#(?=\s|$))(?P<text>.*)")
_UNDERLINE = re.compile(r" {0,3}(=++|--++)\s*+")
_HEADING_END = re.compile(r"\{[#.][^{}]{0,200}\}$|\s#{1,20}$")
_KIND = re.compile(r"([^\W\d_]++(?:[ -]out)?)\s*+(?:[:：]|\\?[-–—]++\s)(.*)", re.IGNORECASE)
_LONGEST_UNDERLINED = 120


@dataclass
class Section:
    """A heading and the lines below it."""

    kind: str
    """One of `KINDS`, "Scene", or "Title" for what comes before them all."""
    name: str
    line: int
    lines: list[Line] = field(default_factory=list)
    is_divider: bool = False
    """Whether its heading may do no more than group others, as `# Act two` does."""

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing below its heading."""
        return not any(line.text.strip(" \t-") for line in self.lines)


class _Heading(NamedTuple):
    level: int
    text: str
    source: Line


def split_sections(lines: list[Line], remarks: Remarks) -> list[Section]:
    """Return a file's sections. The first is its title and introduction, even if it has neither."""
    front = current = outer = Section("Title", "", 1)
    sections, level = [front], 0
    for each in _with_headings(lines, remarks):
        if isinstance(each, Line):
            current.lines.append(each)
            continue
        kind, name = _kind_of(each, remarks)
        if kind == "Scene" and each.level > 2:
            # A `### Handout:` within a scene ends at the next heading of its size.
            current = outer if each.level <= level else current
            current.lines.append(each.source)
        elif kind == "Scene" and each.level == 1 and len(sections) == 1 and not front.name:
            front.name, front.line = name, each.source.number
        else:
            is_divider = kind == "Scene" and (each.level == 1 or each.text.title()[:-1] in KINDS)
            current, level = Section(kind, name, each.source.number, is_divider=is_divider), each.level
            outer = current if kind == "Scene" else outer
            sections.append(current)
    return [each for each in sections if not (each.is_divider and each.is_blank)]


def could_make_heading(text: str) -> bool:
    """Return whether a line is a heading, or could turn the line above into one."""
    return bool(_HASHES.match(text) or _UNDERLINE.fullmatch(text))


def starts_scene(heading: str) -> bool:
    """Return whether `## heading` starts a scene, even with nothing below it."""
    sections = split_sections([Line(1, f"## {heading}")], Remarks())
    return sections[-1].kind == "Scene"


def _with_headings(lines: list[Line], remarks: Remarks) -> Iterator[Line | _Heading]:
    underline, starts_block = None, True
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        if line is underline:
            continue
        heading = _hashed(line) if line.kind is Kind.TEXT else None
        if not heading and line.kind is Kind.TEXT and below.kind is Kind.TEXT:
            heading = _underlined(line, below, remarks, starts_block=starts_block)
            underline = below if heading else None
        starts_block = bool(heading) or line.kind is Kind.FENCE or not line.text.strip()
        yield heading or line


def _hashed(line: Line) -> _Heading | None:
    found = _HASHES.match(line.text)
    if found is None:
        return None
    level, text = found["marks"].count("#"), found["text"].strip()
    if found["marks"] == "\\#" and text[:1].islower():
        return None  # As in "# of guards".
    return _Heading(level, _HEADING_END.sub("", text), line)


def _underlined(line: Line, below: Line, remarks: Remarks, *, starts_block: bool) -> _Heading | None:
    """Return a line as a heading if it is underlined. Below a sentence, dashes are a rule across the page."""
    underline, text = _UNDERLINE.fullmatch(below.text), line.text.strip()
    if not underline or not text or text.startswith((">", "\\>", "![", "|")) or _UNDERLINE.fullmatch(text):
        return None
    if has_bullet(text) and not (starts_block and text[0].isalnum() and not find_label(text)):
        return None
    if find_label(text, ("Cast", "Test", "Clock", "Party", "System")):
        return None
    if starts_block and len(text) <= _LONGEST_UNDERLINED and not text.endswith("."):
        return _Heading(1 if "=" in underline[1] else 2, _HEADING_END.sub("", text), line)
    message = (
        f"{quoted(text)} is underlined, but was read as prose. "
        "Start it with ## if it is a heading, or else put a blank line below it."
    )
    remarks.note(line.number, "underlined", message)
    return None


def _kind_of(heading: _Heading, remarks: Remarks) -> tuple[str, str]:
    """Return the kind of section that a heading starts, and its name."""
    found = _KIND.fullmatch(unstressed(heading.text).strip())
    label = find_label(f"{found[1]}:", KINDS) if found else None
    if found is None or label is None or label.is_ordinary_word:
        return "Scene", words(heading.text)
    if not label.is_exact:
        message = f"{quoted(label.typed)} is no kind of section. Did you mean {label.name}?"
        remarks.problem(heading.source.number, "unknown-section", message)
    return label.name, words(found[2])
