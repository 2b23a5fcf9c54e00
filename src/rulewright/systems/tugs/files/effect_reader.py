"""Reading the parts of a setting that act in play: weapons, armour, pools and modifiers."""

from collections.abc import Iterable, Iterator

from rulewright import InputError, NotationError, parse
from rulewright.kit import Choice, Entry, Number, Section, Switch, Text
from rulewright.systems.tugs.files.entries import ABOUT, NAME, known, named, names_in
from rulewright.systems.tugs.rules.checks import MODIFIERS
from rulewright.systems.tugs.rules.gear import Armour, Weapon, WeaponKind
from rulewright.systems.tugs.rules.setting import FOCUS, HIT_POINTS, MAX_OTHERS, MAX_TRAITS, Index, Pool

_MODIFIER = Number("A modifier", -99, 99, {name: it for name, it in MODIFIERS.items() if isinstance(it, int)})
_KIND = Choice("Kind", {kind: str(kind) for kind in WeaponKind})
_RANGED = Switch("Ranged")
_DAMAGE = Text("Damage", 40)


class EffectReader:
    """Reads what names a setting's skills and attributes, and notes each name that it lacks."""

    def __init__(self, root: Section, attributes: Iterable[str], skills: Iterable[str]) -> None:
        self._root = root
        self._attributes = list(attributes)
        self._testable = Index("skill or attribute", dict.fromkeys((*self._attributes, *skills)))

    def modifiers(self, fields: Section) -> dict[str, int]:
        """Return a table such as `modifies = { Run = "hard" }`."""
        if (entry := fields.entry("modifies")) and not isinstance(entry.value, Section):
            entry.problem("bad-value", "Name each skill with its modifier: modifies = { Run = -5 }.")
            return {}
        entries = named(fields.section("modifies"), MAX_OTHERS)
        spelt = {self._testable.spelt(name): it for name, it in entries.items()}
        return {
            name: it.read(_MODIFIER) or 0 for name, it in spelt.items() if known(name, it, self._testable)
        }

    def initiative(self, secondary: Iterable[str]) -> str:
        """Return the attribute that orders a fight. If none is named, it is any called Initiative."""
        numbers = Index("attribute", dict.fromkeys((*self._attributes, *secondary)))
        entry = self._root.section("combat").entry("initiative")
        name = numbers.spelt((entry and entry.read(NAME)) or "Initiative")
        if entry:
            known(name, entry, numbers)
        return name if name in numbers else ""

    def weapons(self) -> Index[Weapon]:
        """Return the weapons. One that names no defences has those under [combat]."""
        usual, weapons = self._names(self._root.section("combat"), "defences"), {}
        for name, entry, fields in self._tables("weapons", '{ skill = "…", damage = "d6" }'):
            if skill := self._testable.spelt(fields.get("skill", NAME, required=True) or ""):
                known(skill, entry, self._testable)
            defences = self._names(fields, "defences") if fields.entry("defences") else usual
            kind, about = fields.get("kind", _KIND) or WeaponKind.CARRIED, fields.get("about", ABOUT) or ""
            ranged = bool(fields.get("ranged", _RANGED))
            weapons[name] = Weapon(skill, _damage(name, entry, fields), defences, kind, about, ranged)
        return Index("weapon", weapons)

    def armour(self) -> Index[Armour]:
        """Return each kind of armour, which is a number or a table."""
        kinds = {}
        for name, entry in named(self._root.section("armour"), MAX_TRAITS).items():
            stops = Number(f"What {name} stops", 0, 999)
            if isinstance(fields := entry.value, Section):
                points = fields.get("stops", stops, required=True) or 0
                kinds[name] = Armour(points, self.modifiers(fields), fields.get("about", ABOUT) or "")
            else:
                kinds[name] = Armour(entry.read(stops) or 0)
        return Index("armour", kinds)

    def pools(self, secondary: Iterable[str]) -> Index[Pool]:
        """Return the pools, each under the name of the secondary attribute that gives its size."""
        sizes, pools = Index("secondary attribute", dict.fromkeys(secondary)), {}
        for typed, entry, fields in self._tables("pools", "{ when_empty = -5 }", MAX_OTHERS):
            name = sizes.spelt(typed)
            if name in (HIT_POINTS, FOCUS):
                entry.problem("bad-value", f"{name} has rules of its own, and cannot be a pool. Remove it.")
            elif known(name, entry, sizes):
                pools[name] = Pool(
                    self._names(fields, "spent_by"),
                    fields.get("when_empty", _MODIFIER) or 0,
                    fields.get("rest", Number("The points from a rest", 0, 9999)),
                    fields.get("about", ABOUT) or "",
                )
        return Index("pool", pools)

    def _names(self, fields: Section, key: str) -> tuple[str, ...]:
        names = names_in(fields.items(key), self._testable)
        if len(names) > MAX_OTHERS:
            raise InputError(f"Line {names[0][1].line}: {key} holds {MAX_OTHERS} names. Remove some.")
        return tuple(dict.fromkeys(name for name, at in names if known(name, at, self._testable)))

    def _tables(self, key: str, shape: str, most: int = MAX_TRAITS) -> Iterator[tuple[str, Entry, Section]]:
        for name, entry in named(self._root.section(key), most).items():
            if isinstance(entry.value, Section):
                yield name, entry, entry.value
            else:
                entry.problem("bad-value", f"Write it as {name} = {shape}.")


def _damage(name: str, entry: Entry, fields: Section) -> str:
    damage = fields.get("damage", _DAMAGE, required=True) or "0"
    try:
        parse(damage)
    except NotationError as error:
        entry.problem("bad-value", f"The damage of {name} must be a number or dice. {error.reason}")
    return damage
