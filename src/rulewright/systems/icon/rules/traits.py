"""From what someone types to what they test: `Sensors`, `Intellect`, `Search + Logic`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulewright import InputError
from rulewright.kit import fold, nearest, pick, quoted, suggest
from rulewright.systems.icon.rules.checks import Hand
from rulewright.systems.icon.rules.pack import Pack
from rulewright.systems.icon.rules.sheet import ATTRIBUTES, EDGES, Sheet, Skill, spelt

_SHORTEST = 3
_OFFERED = 6


class Trait(NamedTuple):
    """Something that can be tested: a skill, a specialization, an attribute or an edge."""

    name: str
    on: str
    """The attribute, or the edge of one."""
    level: int = 0
    edge: str = ""
    """An edge that is named in place of the usual one."""

    @property
    def attribute(self) -> str:
        """The attribute that gives its dice."""
        return EDGES.get(self.on, self.on)

    @property
    def short(self) -> str:
        """A specialization's own name, or else the whole name."""
        return _inner(self.name)

    def hand(self, sheet: Sheet) -> Hand:
        """Return the dice, skill and edge that a sheet brings to it."""
        if not sheet.attributes.get(self.attribute):
            raise InputError(f"{sheet.name} has no {self.attribute}, and so no dice for {self.name}.")
        return Hand(sheet.attributes[self.attribute], self.level, sheet.edges.get(self.edge or self.on, 0))


def on_sheet(sheet: Sheet) -> Iterator[Trait]:
    """Yield a sheet's skills, then its attributes with those of their edges that are not 0."""
    for skill in sheet.skills:
        if sheet.attributes.get(skill.attribute):
            yield from _of(skill)
    for attribute, edges in ATTRIBUTES.items():
        if sheet.attributes.get(attribute):
            yield from (Trait(name, name) for name in (attribute, *filter(sheet.edges.get, edges)))


def _of(skill: Skill) -> Iterator[Trait]:
    yield Trait(skill.name, skill.on, skill.level)
    for name, level in skill.specializations.items():
        yield Trait(f"{skill.name} ({name})", skill.on, level)


def _in_pack(sheet: Sheet, pack: Pack) -> Iterator[Trait]:
    """Yield the pack's skills. Any may be tried untrained, and a specialization at its skill's level."""
    for name, listed in pack.skills.items():
        skill = sheet.skill(name) or Skill(name, listed.on)
        yield Trait(name, skill.on, skill.level)
        yield from (Trait(f"{name} ({each})", skill.on, skill.level) for each in listed.specializations)


@lru_cache(maxsize=1024)
def find(sheet: Sheet, pack: Pack, text: str) -> Trait:
    """Return the trait that someone typed, or a weapon's skill. The sheet comes before the pack."""
    if weapon := next((it for it in sheet.weapons if fold(it.name) == fold(text)), None):
        text = weapon.skill
    typed, plus, edge = (part.strip() for part in text.partition("+"))
    own = [
        *(trait for skill in sheet.skills for trait in _of(skill)),
        *(Trait(it, it) for it in (*ATTRIBUTES, *EDGES)),
    ]
    trait = _match(sheet, typed, own, list(_in_pack(sheet, pack)))
    if not plus:
        return trait
    edge = pick(edge, EDGES, "edge")
    return trait._replace(name=f"{trait.name} + {edge}", edge=edge)


def _inner(name: str) -> str:
    """Return a specialization's own name, or else the whole."""
    return name.partition("(")[2].rstrip(") ") or name


def _match(sheet: Sheet, typed: str, own: list[Trait], others: list[Trait]) -> Trait:
    wanted = fold(re.sub("[()]", "", typed))

    def whole(trait: Trait) -> bool:
        return wanted in (fold(re.sub("[()]", "", trait.name)), fold(trait.short))

    def begun(trait: Trait) -> bool:
        words = trait.short.split()
        return len(wanted) >= _SHORTEST and any(
            fold("".join(words[at:])).startswith(wanted) for at in range(len(words))
        )

    # A shortened name is ambiguous among all that could be meant, learnt or not.
    for fits, traits in ((whole, own), (whole, others), (begun, others + own)):
        found = {trait.name: trait for trait in traits if fits(trait)}
        if len(found) > 1:
            raise InputError(f"{quoted(typed)} could be {' or '.join(list(found)[:_OFFERED])}. Say which.")
        if found:
            return found.popitem()[1]
    general = spelt(typed.partition("(")[0], (trait.name for trait in (*own, *others)))
    # An unlisted specialization is tried at its skill's level, unless it looks like a slip for a learnt one.
    learnt = (it.short for it in own if it.name.startswith(f"{general} ("))
    if general and not nearest(_inner(typed), learnt, 0.75):
        return _match(sheet, general, own, others)
    names = dict.fromkeys(trait.short for trait in (*own, *others))
    raise InputError(
        f"{sheet.name} has no skill or attribute called {quoted(typed)}. {suggest(_inner(typed), names)}"
    )
