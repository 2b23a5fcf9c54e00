"""A setting's formulas, in the dice language but with no dice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulewright import InputError, NotationError, parse
from rulewright.chance import GivenDice, NeedsDie
from rulewright.kit import fold, quoted

LARGEST = 1_000_000
_PIECE = re.compile(r"\w+|[^\w\s\-‐‑–−]")
"""A name may begin or end with anything but a dash, which is left for a minus sign."""
_MINUS = re.compile(r"\s[-‐‑–−]|[-‐‑–−]\s")
_MOST_PIECES = 8


@dataclass(frozen=True)
class Formula:
    """A formula as it was typed, with the names that it uses."""

    typed: str
    text: str
    """With each name as an identifier of the dice language."""
    uses: tuple[str, ...]

    def __str__(self) -> str:
        return self.typed

    @classmethod
    def read(cls, typed: str, names: Mapping[str, str]) -> "Formula":
        """Read a formula. `names` are by folded spelling, and may hold spaces or punctuation."""
        typed = typed.removeprefix("=").strip()  # As in a spreadsheet.
        pieces, text, uses, done = list(_PIECE.finditer(typed)), "", [], 0
        for index, first in enumerate(pieces):
            for last in reversed(pieces[index : index + _MOST_PIECES] if first.start() >= done else []):
                span = typed[first.start() : last.end()]
                if (
                    (name := names.get(fold(span)))
                    and any(map(str.isalpha, span))
                    and not _MINUS.search(span)
                ):
                    text += typed[done : first.start()] + _identifier(name)
                    uses.append(name)
                    done = last.end()
                    break
        return cls(typed, text + typed[done:], tuple(dict.fromkeys(uses)))

    def value(self, known: Mapping[str, int], offering: Iterable[str] = ()) -> int | Fraction:
        """Work it out exactly. `offering` adds names from which to suggest one for a misspelling."""
        if not self.text:
            raise InputError("It is empty. Give a number or a formula.")
        names = {_identifier(name): name for name in (*self.uses, *offering)}
        values = {identifier: known.get(name, 1) for identifier, name in names.items()}
        try:
            value = parse(self.text, names=values).roll(GivenDice([]))
        except NotationError as error:
            place = error.text[error.start : error.end]
            fix = f" Try {' or '.join(error.fixes)}" if error.fixes else ""
            told = f"{f'At {quoted(place)}: ' if place else ''}{error.reason}{fix}"
            raise InputError(re.sub(r"\w+", lambda word: names.get(word[0], word[0]), told)) from None
        except NeedsDie:
            raise InputError("Nothing is rolled in making a character. Use a fixed number.") from None
        if not -LARGEST <= value <= LARGEST:
            raise InputError(f"It comes to more than {LARGEST:,}. Make it smaller.")
        return value


def _identifier(name: str) -> str:
    """Return a name as an identifier. Each name has its own, so that C+ is not C."""
    escaped = re.sub(r"[^\w\s-]", lambda mark: f"_{ord(mark[0]):x}_", name)
    return re.sub(r"[\s-]|^(?=\d)", "_", escaped)


def cycles(needs: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Yield the names along each loop. It does not recurse, so a chain may be of any length."""
    finished: set[str] = set()
    for root in needs:
        path = {root: iter(needs[root])}
        while path and root not in finished:
            name = next(reversed(path))
            need = next(path[name], None)
            if need is None:
                finished.add(path.popitem()[0])
            elif need in path:
                names = list(path)
                yield [*names[names.index(need) :], need]
            elif need in needs and need not in finished:
                path[need] = iter(needs[need])
