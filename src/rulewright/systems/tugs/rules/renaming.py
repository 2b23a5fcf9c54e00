"""Carrying sheets over to a setting that has renamed something."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rulewright.kit import fold
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.sheet import Sheet, Waiver

T = TypeVar("T")

KINDS = ("attribute", "skill", "race", "archetype", "gift", "drawback", "item", "pool")

Renames = Mapping[tuple[str, str], str]
"""The new name, by the kind and the old name."""


def names_by_kind(setting: Setting) -> dict[str, list[str]]:
    """Return a setting's names of each kind, in its order."""
    lists: tuple[Iterable[str], ...] = (
        *(setting.attributes, setting.skills, setting.races, setting.archetypes),
        *(setting.gifts, setting.drawbacks, {**setting.weapons, **setting.armour}, setting.pools),
    )
    return {kind: list(names) for kind, names in zip(KINDS, lists, strict=True)}


def likely_renames(old: Setting, new: Setting) -> Renames:
    """Pair each name that has gone with a new one that stands in its place, or is the only new one."""
    renames: dict[tuple[str, str], str] = {}
    later, kept, lost = names_by_kind(new), 0, 0
    for kind, earlier in names_by_kind(old).items():
        gone, fresh = _gaps(earlier, later[kind]), _gaps(later[kind], earlier)
        count = sum(map(len, gone.values()))
        kept, lost = kept + len(earlier) - count, lost + count
        pairs = [(names, fresh.get(after, [])) for after, names in gone.items()]
        if len(gone) == len(fresh) == 1:
            pairs = list(zip(gone.values(), fresh.values(), strict=True))
        for before, after in pairs:
            if len(before) == len(after):
                renames |= {(kind, name): it for name, it in zip(before, after, strict=True)}
    # A setting that keeps few of the names is another game.
    return renames if kept >= lost else {}


def _gaps(names: list[str], others: list[str]) -> dict[str, list[str]]:
    """Return each run of names that the others lack, under the shared name that comes before it."""
    shared, gaps, last_shared = set(map(fold, others)), defaultdict(list), ""
    for name in names:
        if fold(name) in shared:
            last_shared = fold(name)
        else:
            gaps[last_shared].append(name)
    return gaps


def missing_names(profile: Profile) -> Iterator[tuple[str, str]]:
    """Yield the kind and name of all that a sheet uses and its setting lacks. An item may be anything."""
    sheet, setting = profile.sheet, profile.setting
    uses: dict[str, tuple[Container[str], Iterable[str]]] = {
        "attribute": (
            setting.attributes,
            (*sheet.attributes, *(it.attribute for it in sheet.hobbies.values())),
        ),
        "skill": (setting.skills, (*sheet.skills, *(it for it in sheet.awards if it not in sheet.hobbies))),
        "race": (setting.races, [sheet.race]),
        "archetype": (setting.archetypes, [sheet.archetype]),
        "gift": (setting.gifts, sheet.gifts),
        "drawback": (setting.drawbacks, sheet.drawbacks),
    }
    for kind, (known_names, names) in uses.items():
        yield from ((kind, name) for name in names if name and name not in known_names)


class Renamer:
    """Applies renames, whatever the spelling of the old names."""

    def __init__(self, renames: Renames) -> None:
        self._new = {(kind, fold(old)): new for (kind, old), new in renames.items()}

    def name(self, kind: str, name: str) -> str:
        """Return a name as it now is."""
        return self._new.get((kind, fold(name)), name)

    def keys(self, kind: str, values: Mapping[str, T]) -> dict[str, T]:
        """Return values under their new names. One that is there under both keeps the new name's."""
        return {self.name(kind, name): values.get(self.name(kind, name), it) for name, it in values.items()}

    def waivers(self, waivers: Iterable[Waiver]) -> tuple[Waiver, ...]:
        """Return waivers with the new name of the skill, attribute or gift that each is for."""

        def subject(only: str) -> str:
            names = (self.name(kind, only) for kind in ("skill", "attribute", "gift", "drawback"))
            return next((name for name in names if name != only), only)

        return tuple(replace(waiver, only=subject(waiver.only)) for waiver in waivers)

    def sheet(self, sheet: Sheet) -> Sheet:
        """Return a sheet with the new names, and every number as it was."""
        awards: Counter[str] = Counter()
        for name, levels in sheet.awards.items():
            awards[name if name in sheet.hobbies else self.name("skill", name)] += levels
        hobbies = sheet.hobbies.items()
        return replace(
            sheet,
            race=self.name("race", sheet.race),
            archetype=self.name("archetype", sheet.archetype),
            attributes=self.keys("attribute", sheet.attributes),
            skills=self.keys("skill", sheet.skills),
            hobby_levels=self.keys("skill", sheet.hobby_levels),
            hobbies={n: replace(it, attribute=self.name("attribute", it.attribute)) for n, it in hobbies},
            gifts=tuple(self.keys("gift", dict.fromkeys(sheet.gifts))),
            drawbacks=tuple(self.keys("drawback", dict.fromkeys(sheet.drawbacks))),
            awards=dict(awards),
            waivers=self.waivers(sheet.waivers),
            equipment=tuple(self.name("item", item) for item in sheet.equipment),
            wearing=self.name("item", sheet.wearing),
        )
