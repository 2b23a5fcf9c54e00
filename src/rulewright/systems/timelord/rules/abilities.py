"""The eight common abilities, and the special ones under each."""

import re
from dataclasses import dataclass

from rulewright import InputError
from rulewright.kit import fold, nearest, pick, quoted

HIGHEST = 20

COMMON = {
    "Strength": range(2, 6),
    "Control": range(2, 7),
    "Size": range(2, 6),
    "Weight": range(3, 5),
    "Move": range(1, 5),
    "Knowledge": range(2, 7),
    "Determination": range(1, 7),
    "Awareness": range(1, 7),
}
"""Each with its range for a companion built from tokens."""

_UNDER = {
    "Strength": "Cheat Death, Iron Constitution, Pain Resistance, Quick Recovery, Regenerative Powers, "
    "Special Immunity",
    "Control": "Bench-thumping, Brawling, Dancing, Edged Weapons, Fast Reactions, Marksmanship, "
    "Mountaineering, Sense of Balance",
    "Move": "Driving, Running",
    "Knowledge": "Computing, Cybernetics, Detective Powers, Electronics, Engineering, First Aid, MacGuffin, "
    "Mechanics, Medicine, Photographic Memory, TARDIS",
    "Determination": "Hypnotize, Independent Spirit, Indomitable Will, Strong Passion",
    "Awareness": "Acute Hearing, Artist, Con, Intuition, Keen Sight, Musicianship, Precision, "
    "Resourceful Pockets, Sensitive Nose, Serendipity, Singing, Striking Appearance",
}
SPECIAL = {name: common for common, names in _UNDER.items() for name in names.split(", ")}
NAMES = (*COMMON, *SPECIAL)
_SPELLINGS = {fold(name): name for name in NAMES}


@dataclass(frozen=True)
class Ability:
    """A common or special ability, with its value."""

    name: str
    """With its subject if it has one, as in Musicianship (bagpipes)."""
    under: str
    """Its common ability, which for a common ability is itself."""
    value: int = 0

    @property
    def common(self) -> bool:
        """Whether it is one of the eight common abilities."""
        return self.name == self.under

    @property
    def stem(self) -> str:
        """Its name without any subject."""
        return self.name.partition(" (")[0]


def identify(text: str, under: str | None = None) -> Ability:
    """Return the ability that someone means. One that is not on our list must say what it is `under`."""
    match = re.fullmatch(r"([^()]+?)\s*(?:\(\s*([^()]*?)\s*\))?", " ".join(text.split()))
    if match is None or len(text) > 60 or not fold(match[1]):
        raise InputError(f"Cannot read the ability {quoted(text)}. Write it as Musicianship (bagpipes).")
    stem, subject = match[1], f" ({match[2]})" if match[2] else ""
    known = _SPELLINGS.get(fold(stem))
    if known in COMMON:
        if subject:
            raise InputError(f"{known} is a common ability, and takes no subject. Remove{subject}.")
        return Ability(known, known)
    if under:
        return Ability((known or stem) + subject, pick(under, COMMON, "common ability"))
    if known:
        return Ability(known + subject, SPECIAL[known])
    close = nearest(stem, NAMES)
    hint = f"Did you mean {close}? To add your own" if close else "To add it"
    raise InputError(f"There is no ability called {quoted(stem)}. {hint}, say which common one it is under.")


def misspelt(text: str) -> bool:
    """Return whether a name is so near one of ours that it is a typing error, and not a new ability."""
    stem = text.partition("(")[0]
    return fold(stem) not in _SPELLINGS and nearest(stem, NAMES, cutoff=0.8) is not None


def is_listed(text: str) -> bool:
    """Return whether a name is on our list of abilities."""
    return fold(text.partition("(")[0]) in _SPELLINGS
