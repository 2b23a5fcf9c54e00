"""Telling a directive such as `- Test: Climbing 5` from prose such as `- Note: the door sticks`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulewright.adventures.dialects import unstressed

DIRECTIVES = ("Cast", "Test", "Handout", "Clock", "Plan", "Party")
PLACES = ("Plan", "Party")
"""The directives that take any words. They begin ordinary sentences too."""

_SYMBOL = "[-+•◦▪▫■□●○‣⁃∙·–—−➢➤►→✓☐☑☒§\uf0a7\uf0b7]"
_BULLET = rf"(?:\\?{_SYMBOL}|(?:\\?\*|o)(?=\s)|\\?\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})\\?[.)])"
_LEAD = re.compile(rf"\s*+(?P<bullet>(?:{_BULLET}\s*+){{1,3}})?(?:\\?\[.?\\?\]\s*+|#{{3,6}}\s++)?", re.I)
_LABELLED = re.compile(r"([^\W\d_]++(?:[ -]?outs?\b)?)\s*+(?:(::?|：)|(\\?[-–—=;]++))?\s*+(.*)", re.I)
_ORDINARY = """
    acts bast cant cart case cash cask cass caste cat cats coast cost cyst east fast hast last mast past
    vast best fest jest lest nest pest rest teat tent tess text vest west zest
    block chock clack click cloak cluck cock crock flock lock hangout
    alan clan elan flan pan plain plane plank plant play
    arty marty parky parry part parts pasty patty parity partly tarty warty
    systems
"""
_ORDINARY_WORDS = frozenset(_ORDINARY.split())
"""Words and names that are one slip away from a label, and are far more likely to be meant."""
_TERSE = re.compile(r"(?:[A-Z\d\[].{0,200}[^.!?…]|.{0,60}\d\)?(?: secret)?(?: ?\\?#.*)?)")
_ENDS_IN_A_NUMBER = re.compile(r"[A-Z][^.,]{0,40} \d+(?: secret)?(?: ?\\?#.*)?|\d+ [A-Z][^.]{0,100}")
_LIKE_CAST = re.compile(r"(?:foe|monster|npc|creature|opponent|villain)s?|enemy|enemies", re.IGNORECASE)
_BURIED = re.compile(r"(?<=[\w).,;] )(Cast|Test|Handout|Clock): [A-Z\d]")


class Label(NamedTuple):
    """The start of a line that is a directive, or is like one."""

    name: str
    """The proper label."""
    typed: str
    value: str
    """The Markdown that follows it."""
    bulleted: bool
    has_colon: bool

    @property
    def is_exact(self) -> bool:
        """Whether it is properly spelt and has its colon."""
        return self.has_colon and _spelling(self.typed) == self.name.lower()

    @property
    def is_terse(self) -> bool:
        """Whether its value looks like a directive's, and not like a sentence."""
        return _TERSE.fullmatch(self.value) is not None

    @property
    def is_ordinary_word(self) -> bool:
        """Whether it is a word in its own right, as `Text` is."""
        return self.typed.lower() in _ORDINARY_WORDS

    @property
    def has_figure(self) -> bool:
        """Whether its value is a name and a number, as in `Climbing 5` or `2 Guard`."""
        return _ENDS_IN_A_NUMBER.fullmatch(self.value) is not None


def find_label(text: str, names: Iterable[str] = DIRECTIVES) -> Label | None:
    """Return the label that a line starts with, if it is one of these names or a slip away from one."""
    found = _labelled(text)
    if found is None:
        return None
    typed, colon, dash, value = found.groups()
    spelling = _spelling(typed)
    bulleted = has_bullet(text)
    for name in names:
        label = Label(name, typed, value, bulleted, bool(colon))
        if spelling == name.lower():
            return label if colon or (dash and label.is_terse) or label.has_figure else None
        if colon and is_slip(spelling, name.lower()):
            return label
    return None


def label_like_cast(text: str) -> str | None:
    """Return the label of a line such as `- Foe: Bandit`, whose writer most likely meant `Cast`."""
    found = _labelled(text)
    if found is None or not (found[2] and _LIKE_CAST.fullmatch(found[1])):
        return None
    return found[1] if has_bullet(text) or _TERSE.fullmatch(found[4]) else None


def _labelled(text: str) -> re.Match[str] | None:
    return _LABELLED.fullmatch(unstressed(without_bullet(text)).strip())


def buried_label(text: str) -> str | None:
    """Return a label in the middle of a line, where an export that joins lines leaves one."""
    found = _BURIED.search(without_bullet(text))
    return found[1] if found else None


def has_bullet(text: str) -> bool:
    """Return whether a line starts an item of a list."""
    lead = _LEAD.match(text)
    return bool(lead and lead["bullet"])


def without_bullet(text: str) -> str:
    """Return a line less its indent, bullet and task box."""
    return _LEAD.sub("", text, count=1)


def _spelling(typed: str) -> str:
    return typed.lower().replace(" ", "").replace("-", "")


def is_slip(typed: str, word: str) -> bool:
    """Return whether one letter of a word was added, lost or changed, or two were swapped."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word) - 1)
    typed, word = typed[same:], word[same:]
    swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return swapped or typed[1:] in (word, word[1:]) or word in (typed[:-1], word[:1] + typed)
