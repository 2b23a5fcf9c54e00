"""The log as messages. All of it is built from one viewer's view."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from rulewright.adventures.prose import plain, to_html
from rulewright.discord import limits, markup
from rulewright.discord.letters import Letter
from rulewright.kit import View
from rulewright.kit.lines import speaker, spell
from rulewright.table import handouts, pictures
from rulewright.web.markup import post_html
from rulewright.web.story import Line, Result, passages

_ROOM = limits.MESSAGE - 150
"""Characters. The rest is for a heading, and for the mark of a correction."""
_ONE_LINE = 500
"""Characters. A longer post is quoted, so that no later piece of it can pass for the table's own words."""


class Story:
    """The letters for a run of events. Results share a message, and each post has its own."""

    def __init__(self, view: View, heading: str = "") -> None:
        self._view = view
        self._heading = f"{markup.small(limits.shortened(heading, 60))}\n" if heading else ""
        self.letters: list[Letter] = []
        self._has_room = False
        """Whether more may be added to the last letter."""

    def add(self, event: dict[str, Any], *, heard: bool = False) -> None:
        """Add an event as this viewer is shown it. Leave out the words of a post that was `heard` there."""
        lines = event["lines"]
        if lines[0]["kind"] == "talk":
            if not heard:
                self._add_post(event)
            lines = lines[1:]
        elif all(line["kind"] == "note" for line in lines):
            # Small type is for the working of something else.
            lines = [line | {"kind": "story"} for line in lines]
        for is_prose, run in groupby(passages(lines), _is_prose):
            if not is_prose:
                self._add_results("\n".join(self._worded(each, event["by"]) for each in run))
                continue
            for line in run:
                assert isinstance(line, dict)
                self._add_prose(line, lines)

    def _add_post(self, event: dict[str, Any]) -> None:
        first, *more = self._alone(_post(event["lines"][0], event["by"]))
        corrected = event.get("corrects")
        if corrected:
            first = replace(first, text=f"{first.text}\n{markup.small('Corrected')}")
        if not more:
            first = replace(first, post=corrected or event["id"], corrects=bool(corrected))
        self.letters += [first, *more]

    def _add_prose(self, line: Line, lines: list[Line]) -> None:
        if "aloud" in line:
            title, text, ids = "", line["aloud"], [picture["id"] for picture in line["pictures"]]
        else:
            title, (text, ids) = markup.bold(line["text"]), self._handout(line["handout"], lines)
        words = markup.from_html(to_html(text, lambda name: None)) if text else _plain_words(lines)
        body = f"{title}\n{markup.quoted(words)}" if words else title or markup.escaped(line["text"])
        *earlier, last = self._alone(body)
        allowed = tuple(each for each in ids if pictures.may_fetch(self._view, each))
        self.letters += [*earlier, replace(last, pictures=allowed[: limits.FILES])]
        for start in range(limits.FILES, len(allowed), limits.FILES):
            more = allowed[start : start + limits.FILES]
            self.letters.append(Letter(self._heading + markup.small("More pictures"), more))

    def _handout(self, name: str, lines: list[Line]) -> tuple[str, list[str]]:
        """Return a handout's Markdown and pictures, unless it has been changed or taken back since."""
        words = "".join(line["text"] for line in lines if line.get("in_handout"))
        for copy in handouts.shown(self._view):
            if copy.name == name and plain(copy.text) == words:
                return copy.text, [picture.id for picture in copy.pictures]
        return "", []

    def _alone(self, markdown: str) -> list[Letter]:
        self._has_room = False
        return [Letter(self._heading + piece) for piece in markup.pieces(markdown, _ROOM)]

    def _add_results(self, markdown: str) -> None:
        for piece in markup.pieces(markdown, _ROOM):
            if self._has_room and len(self.letters[-1].text) + len(piece) < _ROOM:
                self.letters[-1] = replace(self.letters[-1], text=f"{self.letters[-1].text}\n{piece}")
            else:
                self.letters.append(Letter(self._heading + piece))
            self._has_room = True

    def _worded(self, passage: Result | Line, by: str) -> str:
        if isinstance(passage, Result):
            return "\n".join(self._result(passage))
        text = self._spelt(passage)
        match passage["kind"]:
            case "talk":
                return _post(passage, by)
            case "title" if passage.get("scene") is True:
                return f"## {markup.escaped(passage['text'])}"
            case "title" | "outcome":
                return markup.bold(text)
            case "dice":
                return markup.small(f"🎲 {text}")
            case "note":
                return markup.small(text)
        return markup.escaped(text)

    def _result(self, result: Result) -> Iterator[str]:
        """Yield one line for a roll, and its working in small type."""
        outcomes = [markup.bold(line["text"]) for line in result.outcomes]
        yield " · ".join([f"🎲 {markup.escaped(self._spelt(result.title))}", *outcomes])
        unlisted = [result.dice] if result.dice and result.dice not in result.working else []
        if working := [self._spelt(line) for line in (*unlisted, *result.working)]:
            yield markup.small(" · ".join(working))

    def _spelt(self, line: Line) -> str:
        return spell(line, self._view.system.rulings)


def _is_prose(passage: Result | Line) -> bool:
    return isinstance(passage, dict) and ("aloud" in passage or "handout" in passage)


def _plain_words(lines: list[Line]) -> str:
    return "".join(markup.escaped(line["text"]) for line in lines if line.get("in_handout"))


def _post(line: Line, by: str) -> str:
    name, words = markup.bold(speaker(line, by)), markup.from_html(post_html(line["text"]))
    if "\n" in words or words.startswith("> ") or len(words) > _ONE_LINE:
        return f"{name}\n{markup.quoted(words)}"
    return f"{name} {words}"
