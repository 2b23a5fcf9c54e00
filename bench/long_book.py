"""A long gamebook made from a seed, spelt both as Twee and as a PRISM model for Storm.

The reader has a stamina of 0 to 24 and may pick up four items. Loops stay within chapters of 20 sections,
unless the book is tangled.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

_STAMINA, _ITEMS, _CHAPTER = 24, 4, 20


class _Passage(NamedTuple):
    choices: list[int]
    locked: tuple[int, int] | None = None
    """One more choice: where it leads, and the item that opens it."""
    die: int = 0
    """The sides of the die that is added to stamina, or if negative is taken from it."""
    escape: tuple[int, int] | None = None
    """Before that die: where a d6 sends the reader, and on how many of its faces."""
    gift: int | None = None


class LongBook:
    def __init__(self, sections: int, *, tangled: bool = False, seed: int = 1) -> None:
        self._goal, self._tangled, self._random = sections, tangled, Random(seed)
        self._passages = {number: self._invent(number) for number in range(1, sections)}

    def _invent(self, here: int) -> _Passage:
        random, opening = self._random, here - here % _CHAPTER
        low, high = (1, self._goal) if self._tangled else (opening + 1, min(self._goal, opening + _CHAPTER))
        onward, aside, leap = (min(high, here + random.randint(1, 6)) for _ in range(3))
        back = max(low, here - random.randint(1, 40 if self._tangled else 8))
        luck = random.random()
        if here <= 2 * _ITEMS:
            item, is_fork = divmod(here, 2)
            return _Passage([here + 1, here + 2]) if is_fork else _Passage([here + 1], die=-3, gift=item - 1)
        if here % 10 == 0 or (self._tangled and luck > 0.96):
            return _Passage([onward], die=6)
        if luck < 0.4:
            return _Passage([onward, back], locked=(aside, random.randrange(_ITEMS)))
        if luck < 0.8:
            return _Passage([aside], die=-6, escape=(onward, 7 - random.randint(2, 5)))
        return _Passage([here, back], die=-4, escape=(leap, 7 - random.randint(3, 5)))

    def twee(self) -> Iterator[str]:
        yield ':: StoryData\n{"start": "1"}\n:: Rules\nlose_if = "stamina <= 0"\n[counters]'
        yield f"stamina = {{ start = {_STAMINA}, max = {_STAMINA} }}"
        yield from (f"item{item} = {{ max = 1 }}" for item in range(_ITEMS))
        for number, (choices, locked, die, escape, gift) in self._passages.items():
            yield f":: {number}\nAnother mile."
            if gift is not None:
                yield f"@set item{gift} = 1"
            if escape:
                yield f"@go [[{escape[0]}]] if d6 <= {escape[1]}"
            if die:
                yield f"@set stamina = stamina {'+' if die > 0 else '-'} d{abs(die)}"
            yield from (f"[[{target}]]" for target in choices)
            if locked:
                yield f"@choice [[{locked[0]}]] if item{locked[1]}"
        yield f":: {self._goal} [win]\nThere at last."

    def prism(self) -> Iterator[str]:
        yield f"mdp\nmodule reader\nat : [1..{self._goal}] init 1;\nchoosing : bool init false;"
        yield f"stamina : [0..{_STAMINA}] init {_STAMINA};"
        yield from (f"item{item} : bool init false;" for item in range(_ITEMS))
        for number, passage in self._passages.items():
            guard = f"at={number} & stamina>0"
            if passage.die:
                yield f"[] {guard} & !choosing -> {' + '.join(_falls(passage))};"
                guard += " & choosing"
            ways = [(target, "true") for target in passage.choices]
            ways += [(passage.locked[0], f"item{passage.locked[1]}")] if passage.locked else []
            yield from (f"[] {guard} & {key} -> (at'={to}) & (choosing'=false);" for to, key in ways)
        yield f'[] at={self._goal} | stamina=0 -> true;\nendmodule\nlabel "win" = at={self._goal};'


def _falls(passage: _Passage) -> Iterator[str]:
    target, faces = passage.escape or (0, 0)
    if faces:
        yield f"{faces}/6 : (at'={target})"
    sides, gift = abs(passage.die), "" if passage.gift is None else f" & (item{passage.gift}'=true)"
    for face in range(1, sides + 1):
        after = f"min({_STAMINA}, stamina+{face})" if passage.die > 0 else f"max(0, stamina-{face})"
        yield f"{6 - faces}/{6 * sides} : (stamina'={after}) & (choosing'=true){gift}"
