"""A character as everyone recognises it: a colour, an initial or a portrait, and how it stands."""

import re
from typing import NamedTuple
from zlib import crc32

from rulewright.kit import Character, Role, Status, View
from rulewright.table import conditions
from rulewright.table.picture_sizes import Size
from rulewright.table.portraits import portrait_of
from rulewright.web.picture_tags import picture_url

HUES = 10
"""The stylesheet has a class for each."""
_NUMBERED = re.compile(r"(.*) (\d{1,4})")


class Figure(NamedTuple):
    """All that a row shows, so that it is drawn once for everyone who may know the same."""

    id: str
    name: str
    role: Role
    initial: str
    hue: int
    status: Status
    conditions: tuple[str, ...]
    portrait: str
    """The address of the picture for its badge, if it has one."""


def figure(view: View, who: Character, base: str) -> Figure:
    """Return a character as this person sees it. `base` is the address of the table's page."""
    kind, number = kind_and_number(who.name)
    borne = tuple(each.name for each in conditions.conditions_of(view, who))
    initial, portrait = kind[0].upper() + number[-2:], portrait_of(view, who)
    badge = picture_url(base, portrait, Size.BADGE) if portrait else ""
    return Figure(who.id, who.name, who.role, initial, hue(view, who), status_of(view, who), borne, badge)


def status_of(view: View, who: Character) -> Status:
    """Return how a character stands, which is worked out once for all of the parts that show it."""
    return view.once(_status, who)


def _status(view: View, who: Character) -> Status:
    status: Status = view.system.status_of(view, who)
    return status


def kind_and_number(name: str) -> tuple[str, str]:
    """Return "Guard" and "2" for Guard 2. Most names have no number."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], numbered[2]) if numbered else (name, "")


def hue(view: View, who: Character) -> int:
    """Return a character's colour. Each of the party has its own, and foes of one kind share theirs."""
    if who.role is Role.PARTY:
        return view.once(_party_hues)[who.id]
    return _favourite(kind_and_number(who.name)[0])


def _favourite(name: str) -> int:
    return crc32(name.encode(errors="replace")) % HUES


def _party_hues(view: View) -> dict[str, int]:
    hues: dict[str, int] = {}
    taken: set[int] = set()
    for who in view.party:
        first = _favourite(who.name)
        # A stride of 3 reaches every hue, and puts namesakes far apart.
        free = (it for step in range(HUES) if (it := (first + 3 * step) % HUES) not in taken)
        hues[who.id] = next(free, first)
        taken.add(hues[who.id])
    return hues
