"""Reads a JSON file that is too large for memory, one value at a time."""

import json
import math
import re
from collections.abc import Iterator
from typing import TextIO

MAX_PIECE = 8_000_000
"""Characters in one value, not counting indentation."""

_CHUNK = 256 * 1024
_LOOKAHEAD = 16
"""A value that ends or fails this near the end of what has been read may only be cut short."""
_INDENT = re.compile(r"\n[ \t]+")
_SPACE = re.compile(r"[ \t\r\n]*")


class Unreadable(Exception):
    """The text is not JSON, or one value is too large. Its message names the line and quotes nothing."""


class PieceTooLarge(Unreadable):
    """One value is past `MAX_PIECE`."""


def _finite(number: str) -> None:
    if not math.isfinite(float(number)):
        raise ValueError


# It only finds where a value ends, so it keeps no objects.
_SKIMMER = json.JSONDecoder(object_pairs_hook=lambda _: None, parse_float=_finite, parse_constant=_finite)


class JsonPieces:
    """A cursor in a JSON file. The caller walks the outer containers, and takes each inner value as text."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self._ended = False
        self.line = 1
        """The line of the file that the cursor is on."""

    def members(self) -> Iterator[str]:
        """Yield each key of the object at the cursor. The caller must take its value before the next."""
        for _ in self._within("{", "}"):
            if self._peek() != '"':
                raise self._fault("a name in quotes")
            key = json.loads(self.value())
            self._expect(":")
            yield key

    def items(self) -> Iterator[tuple[int, str]]:
        """Yield the line and the text of each item of the array at the cursor."""
        for _ in self._within("[", "]"):
            self._peek()
            yield self.line, self.value()

    def skip(self) -> None:
        """Pass over the value at the cursor, which may be an array of any length."""
        if self._peek() == "[":
            for _ in self.items():
                pass
        else:
            self.value()

    def value(self) -> str:
        """Return the text of the value at the cursor."""
        self._peek()
        while (end := self._end_of_value()) is None:
            held = len(self._text) - self._at
            if held > MAX_PIECE + _LOOKAHEAD:
                break
            # Doubling keeps the time in proportion, though each try starts again.
            self._read(min(2 * held, MAX_PIECE + _LOOKAHEAD + 1))
        if end is None or end - self._at > MAX_PIECE:
            raise PieceTooLarge(f"What starts on line {self.line:,} is over {MAX_PIECE:,} characters")
        text = self._text[self._at : end]
        self._move_to(end)
        return text

    def finish(self) -> None:
        """Check that nothing but spaces is left."""
        if self._peek():
            raise self._fault("the end of the file")

    def _end_of_value(self) -> int | None:
        """Return where the value at the cursor ends, or None if more must be read to tell."""
        sure_before = len(self._text) + 1 if self._ended else len(self._text) - _LOOKAHEAD
        try:
            _, end = _SKIMMER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            if error.pos < len(self._text) - _LOOKAHEAD and not error.msg.startswith("Unterminated"):
                self._move_to(error.pos)
                raise Unreadable(f"Line {self.line:,} is not JSON") from None
            if self._ended:
                raise Unreadable(f"It is cut short, or is not JSON, from line {self.line:,}") from None
            return None
        except (ValueError, RecursionError):
            raise Unreadable(f"A number is too large, or a list too deep, from line {self.line:,}") from None
        return end if end < sure_before else None

    def _within(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._expect(",")
                yield
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._fault(f"“{mark}”")
        self._at += 1

    def _fault(self, wanted: str) -> Unreadable:
        if not self._peek():
            return Unreadable(f"It is cut short at line {self.line:,}")
        return Unreadable(f"Line {self.line:,} should have {wanted}")

    def _peek(self) -> str:
        """Pass over spaces and return the next character, or nothing at the end of the file."""
        while True:
            spaces = _SPACE.match(self._text, self._at)
            assert spaces
            self._move_to(spaces.end())
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read(1)

    def _move_to(self, place: int) -> None:
        self.line += self._text.count("\n", self._at, place)
        self._at = place

    def _read(self, wanted: int) -> None:
        """Read on, until at least so many characters lie beyond the cursor or the file ends."""
        parts = [self._text[self._at :]]
        held = len(parts[0])
        while held < wanted and not self._ended:
            chunk = self._file.read(_CHUNK)
            self._ended = not chunk
            # No string holds a line break, so what follows one is only an editor's indentation.
            parts.append(_INDENT.sub("\n", chunk))
            held += len(parts[-1])
        self._text, self._at = "".join(parts), 0
