"""A setting's formulas, in the dice language but with no dice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulewright.chance import GivenDice, NeedsDie
from rulewright.errors import InputError
from rulewright.kit.names import fold, quoted
from rulewright.notation import NotationError, parse

LARGEST = 1_000_000
_WORD = re.compile(r"[^\W\d]\w*")
_MOST_WORDS = 5


@dataclass(frozen=True)
class Formula:
    text: str
    uses: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text.replace("_", " ")

    @classmethod
    def read(cls, typed: str, names: Mapping[str, str]) -> "Formula":
        """`names` are by their folded spelling. Here, unlike in a roll, one may be typed with its spaces."""
        words, text, uses, done = list(_WORD.finditer(typed)), "", [], 0
        for index, first in enumerate(words):
            for last in reversed(words[index : index + _MOST_WORDS] if first.start() >= done else []):
                if name := names.get(fold(typed[first.start() : last.end()])):
                    text += typed[done : first.start()] + _identifier(name)
                    uses.append(name)
                    done = last.end()
                    break
        return cls(text + typed[done:], tuple(dict.fromkeys(uses)))

    def value(self, known: Mapping[str, int], offering: Iterable[str] = ()) -> int | Fraction:
        """`offering` adds the names from which to suggest one for a misspelling."""
        names = {_identifier(name): known.get(name, 1) for name in (*self.uses, *offering)}
        try:
            value = parse(self.text, names=names).roll(GivenDice([]))
        except NotationError as error:
            place = error.text[error.start : error.end]
            fix = f" Try {' or '.join(error.fixes)}" if error.fixes else ""
            raise InputError(f"{f'At {quoted(place)}: ' if place else ''}{error.reason}{fix}") from None
        except NeedsDie:
            raise InputError("Nothing is rolled in making a character. Use a fixed number.") from None
        if not -LARGEST <= value <= LARGEST:
            raise InputError(f"It comes to more than {LARGEST:,}. Make it smaller.")
        return value


def _identifier(name: str) -> str:
    return "_".join(re.findall(r"\w+", name))


def cycles(needs: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Each loop that a depth-first walk meets, as the names along it. A long chain needs no deep stack."""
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
