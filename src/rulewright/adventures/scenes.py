"""Reading one scene: its passages and its directives."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from textwrap import dedent

from rulewright.adventures import directives
from rulewright.adventures.adventure import AdventureScene, CastEntry, ClockEntry, Cue, Passage, PreparedTest
from rulewright.adventures.dialects import link_targets, name_key, standard, words
from rulewright.adventures.directives import Names
from rulewright.adventures.labels import (
    PLACES,
    Label,
    buried_label,
    find_label,
    has_bullet,
    label_like_cast,
    without_bullet,
)
from rulewright.adventures.lines import Kind, Line
from rulewright.adventures.quotes import Voice, is_escaped_quote, is_withheld, voiced
from rulewright.adventures.remarks import Remarks
from rulewright.adventures.sections import Section
from rulewright.errors import InputError
from rulewright.kit import Role
from rulewright.kit.names import quoted

MAX_DIRECTIVE = 1_000
"""Characters."""
MAX_BEATS = 500
"""Passages and directives in one scene."""
_WRAPPED = 55
"""An export breaks a long line at about 72 characters, so a shorter one was ended on purpose."""
_LISTS = ("Cast", "Handout")


@dataclass(frozen=True)
class Context:
    """What a scene may refer to."""

    characters: Names
    party: frozenset[str]
    handouts: Names
    references: Mapping[str, str]
    knows_examples: bool
    """If not, a name that the file lacks may still be one of the game's."""


def joined(lines: Iterable[Line], references: Mapping[str, str]) -> str:
    """Return lines as standard Markdown, with no blank line at either end."""
    text = "\n".join(line.text if line.text.strip() else "" for line in lines)
    return standard(dedent(text), references).strip("\n").rstrip()


def read_scene(section: Section, context: Context, remarks: Remarks) -> AdventureScene:
    """Return the scene in a section."""
    return _SceneReader(section, context, remarks).read()


class _SceneReader:
    def __init__(self, section: Section, context: Context, remarks: Remarks) -> None:
        self._section, self._context, self._remarks = section, context, remarks
        self._unread = deque(voiced(section.lines, remarks))
        self._beats: list[Passage | PreparedTest | Cue] = []
        self._cast: list[CastEntry] = []
        self._clocks: dict[str, ClockEntry] = {}
        self._places: dict[str, Line] = {}
        self._passage: list[Line] = []
        self._aloud = False

    def read(self) -> AdventureScene:
        section = self._section
        if escaped := next(filter(is_escaped_quote, section.lines), None):
            message = "This > is escaped, but was taken to mark words to read aloud. If not, write &#62;."
            self._remarks.note(escaped.number, "escaped-quote", message)
        while self._unread:
            voice, line = self._unread.popleft()
            if buried := buried_label(line.text):
                message = f"{buried}: works only at the start of a line. Give it a line of its own."
                self._remarks.note(line.number, "misplaced", message)
            if voice is not Voice.QUOTED:
                self._read_unquoted(line, voice)
            elif not is_withheld(line, "a passage that is read aloud", self._remarks):
                self._add(line, aloud=True)
        self._end_passage()
        if len(self._beats) + len(self._cast) + len(self._clocks) > MAX_BEATS:
            message = f"A scene holds {MAX_BEATS} passages and directives. Split it in two."
            self._remarks.problem(section.line, "too-many", message)
        scene = AdventureScene(section.name, section.line, tuple(self._beats), tuple(self._cast))
        plan, party = (self._places.get(name, Line(0, "")) for name in PLACES)
        scene = replace(scene, plan=plan.text, plan_line=plan.number)
        scene = replace(scene, party_area=party.text, party_line=party.number)
        return replace(scene, clocks=tuple(self._clocks.values()))

    def _read_unquoted(self, line: Line, voice: Voice) -> None:
        label = find_label(line.text)
        if label and line.kind is Kind.TEXT and self._is_directive(label, line.number):
            self._end_passage()
            try:
                self._obey(label.name, self._whole_value(label, line), line.number)
            except InputError as error:
                self._remarks.problem(line.number, f"bad-{label.name.lower()}", str(error))
            return
        if label and label.is_exact and line.kind is Kind.CODE:
            message = f"This {label.name} line is in a code block, so it does nothing. Move it out."
            self._remarks.note(line.number, "misplaced", message)
        if line.kind is Kind.TEXT and (typed := label_like_cast(line.text)):
            message = f"{quoted(typed)} is no directive, so this brings no one in. Write - Cast: to do that."
            self._remarks.note(line.number, "unknown-directive", message)
        if self._aloud and voice is Voice.PLAIN and re.match(r"\s*+[\w\"“‘(]", line.text):
            message = (
                "This line touches the quote above but has no >, so it is not read aloud. "
                "Start it with > if it should be, or else put a blank line above it."
            )
            self._remarks.note(line.number, "lazy-quote", message)
        self._add(line, aloud=False)

    def _is_directive(self, label: Label, number: int) -> bool:
        """Return whether to obey a line. One that is nearly a directive is reported."""
        if label.is_exact and self._is_sentence(label):
            if label.name not in PLACES:
                message = (
                    f"This was read as prose. If it is a directive, write - {label.name}: and no sentence."
                )
                self._remarks.note(number, "sentence", message)
            return False
        if label.is_exact and label.name in PLACES:
            return label.name not in self._places and 0 < len(label.value) <= directives.MAX_NAME
        if label.is_exact:
            return True
        if label.has_colon:
            rule = "unknown-directive"
            message = f"{quoted(label.typed)} is no directive. Did you mean {label.name}?"
        else:
            rule, message = "no-colon", f"A directive needs a colon. Did you mean {label.name}: …?"
        if label.is_ordinary_word:
            if label.has_figure and label.name not in PLACES:
                self._remarks.note(number, rule, message)
        elif label.is_terse and (label.has_colon or (label.bulleted and label.name not in PLACES)):
            self._remarks.problem(number, rule, message)
        else:
            self._remarks.note(number, rule, message)
        return False

    def _is_sentence(self, label: Label) -> bool:
        """Return whether a label is a word of prose: where a long line broke, or of a clock on the wall."""
        above = self._passage[-1].text if self._passage and not self._aloud else ""
        if label.typed.islower() and not label.bulleted and len(above) >= _WRAPPED and above[-1].isalpha():
            return True
        return label.name == "Clock" and re.fullmatch(r"\D+ \D+[.!?]", label.value[:200]) is not None

    def _whole_value(self, label: Label, line: Line) -> str:
        """Return a directive's value, with the rest of a line that was wrapped, or the list below it."""
        parts, last = [label.value], line.text
        is_list = not label.value and label.name in _LISTS
        while self._unread:
            voice, following = self._unread[0]
            text = following.text
            if voice is Voice.QUOTED or following.kind is not Kind.TEXT or find_label(text):
                break
            indented = _indent(text) > _indent(line.text)
            wrapped = last.rstrip().endswith(",") or (indented and len(last) >= _WRAPPED)
            if is_list and has_bullet(text) and (indented or not label.bulleted):
                parts.append(f", {without_bullet(text)}")
            elif wrapped and text.strip() and not has_bullet(text):
                parts.append(f" {text}")
            else:
                break
            last = self._unread.popleft()[1].text
        value = "".join(parts)
        if len(value) > MAX_DIRECTIVE:
            raise InputError(f"A directive may have {MAX_DIRECTIVE:,} characters. Split it in two.")
        return words(link_targets(value) if label.name in _LISTS else value).lstrip(", ")

    def _obey(self, name: str, value: str, number: int) -> None:
        if name in PLACES:
            self._places[name] = Line(number, value)
        elif name == "Test":
            self._beats.append(directives.read_test(value, number))
        elif name == "Clock":
            clock = directives.read_clock(value, number)
            if self._clocks.setdefault(name_key(clock.name), clock) is not clock:
                raise InputError(f"This scene already has a clock called {clock.name}. Rename one.")
        elif not value.strip(" .,;"):
            raise InputError(f"Put a name after {name}:, on the same line.")
        elif name == "Handout":
            self._cue(value, number)
        elif value.lower().rstrip(".") not in ("none", "no one", "nobody", "-", "–", "—"):
            for item in directives.split_names(value, self._context.characters):
                self._enter(item, number)

    def _cue(self, value: str, number: int) -> None:
        handouts = self._context.handouts
        # A link to a handout's heading brings its label along.
        value = re.sub(r"^handout:? ", "", value, flags=re.I) if not handouts.find(value) else value
        for typed in [value] if handouts.find(value) else directives.split_names(value, handouts):
            if name := handouts.find(typed):
                self._beats.append(Cue(name, number))
            else:
                hint = self._remarks.suggest(typed, handouts)
                message = f"There is no handout called {quoted(typed)}. {hint} A new one starts ## Handout:"
                self._remarks.problem(number, "unknown-handout", f"{message} and its name.")

    def _enter(self, item: str, number: int) -> None:
        context = self._context
        item = re.sub(r"\bcharacter: ", "", item, flags=re.IGNORECASE)
        typed, count, role, area = directives.read_cast_item(item, context.characters)
        name = context.characters.find_singular(typed)
        if name is None and context.knows_examples:
            hint = self._remarks.suggest(typed, context.characters)
            heading = f"## Character: {typed[: directives.MAX_NAME]}"
            how = f"To make a new one, write {heading} with a sheet below it."
            message = f"There is no character called {quoted(typed)}. {hint} {how}"
            self._remarks.problem(number, "unknown-character", message)
            return
        role = role or (Role.PARTY if name in context.party else Role.SEEN)
        self._cast.append(CastEntry(name or typed, count, role, area, number))

    def _add(self, line: Line, *, aloud: bool) -> None:
        if aloud != self._aloud:
            self._end_passage()
        self._aloud = aloud
        if self._passage or line.text.strip():
            self._passage.append(line)

    def _end_passage(self) -> None:
        text = joined(self._passage, self._context.references)
        # A rule across the page says nothing by itself.
        if text.strip("-*_ \n"):
            self._beats.append(Passage(text, self._aloud, self._passage[0].number))
        self._passage, self._aloud = [], False


def _indent(text: str) -> int:
    spaced = text.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
