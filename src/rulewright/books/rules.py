"""The passage `Rules`, and the names that it gives to a book's formulas."""

from dataclasses import replace
from typing import NamedTuple

from rulewright.books.book import Character, Counter, Rules
from rulewright.books.formula import Formula
from rulewright.books.story import Passage
from rulewright.errors import InputError
from rulewright.kit import Findings, Number, System, Text
from rulewright.kit.document import Entry, Section, read_document
from rulewright.kit.names import fold, listed, pick, quoted
from rulewright.kit.registry import find_system
from rulewright.notation.parser import spelling
from rulewright.notation.tree import Name

LARGEST = 1_000_000
MAX_COUNTERS = 200
MAX_CHARACTERS = 50
MAX_ABILITIES = 200


class Names:
    """Reads formulas for one book. The same text is read only once, so its odds are found only once."""

    def __init__(self, rules: Rules) -> None:
        self.counters = {counter.name: counter for counter in rules.counters}
        self._characters = () if rules.system else rules.characters
        known = map(spelling, rules.system.abilities) if rules.system else ()
        abilities = (name for character in rules.characters for name in character.abilities)
        self._names = dict.fromkeys([*self.counters, *known, *abilities])
        self._formulas: dict[str, Formula] = {}

    def formula(self, text: str) -> Formula:
        if text not in self._formulas:
            formula = Formula(text, self._names)
            for name in formula.names:
                lacking = [each.name for each in self._characters if name not in each.abilities]
                if lacking and name not in self.counters:
                    raise InputError(f"{name} is missing from {listed(lacking)}. Add it to them in Rules.")
            self._formulas[text] = formula
        return self._formulas[text]


class _Spellings(NamedTuple):
    """The first spelling of each name, which is kept for it."""

    counters: dict[str, str]
    abilities: dict[str, str]


def read_rules(passage: Passage | None, findings: Findings) -> Rules:
    """Problems go in `findings`, with their lines in the file."""
    if passage is None:
        return Rules()
    # A sheet may have a title above its first key. Rules may not, so this key stands above them.
    padding = "\n" * max(passage.body_line - 1, 1)
    document = read_document(f"begun = true{padding}{passage.body}", findings)
    document.entry("begun")
    system = _system(document.entry("system"))
    spellings = _Spellings({}, {})
    counters = [_counter(entry, spellings) for entry in _at_most(document.section("counters"), MAX_COUNTERS)]
    cast = _at_most(document.section("characters"), MAX_CHARACTERS)
    rules = Rules(
        about=document.get("about", Text("about", 500)) or "",
        credit=document.get("credit", Text("credit", 500)) or "",
        system=system,
        counters=tuple(counters),
        characters=tuple(_character(entry, system, spellings) for entry in cast),
    )
    lose_if = document.entry("lose_if")
    document.finish()
    if lose_if and not findings.problems and (text := lose_if.read(Text("lose_if", 1000))):
        try:
            return replace(rules, lose_if=Names(rules).formula(text), lose_if_line=lose_if.line or 0)
        except InputError as error:
            lose_if.problem("bad-value", str(error))
    return rules


def _system(entry: Entry | None) -> System | None:
    try:
        return find_system(name) if entry and (name := entry.read(Text("system"))) else None
    except InputError as error:
        assert entry
        entry.problem("bad-value", str(error))
        return None


def _at_most(section: Section, limit: int) -> list[Entry]:
    entries = list(section)
    if len(entries) > limit:
        entries[limit].problem("too-many", f"[{section.owner.place}] may hold {limit} entries. Remove some.")
    return entries[:limit]


def _name(entry: Entry, known: dict[str, str]) -> str:
    name = known.setdefault(fold(entry.key), spelling(entry.key))
    try:
        usable = name.lower() != "if" and Formula(name, [name]).tree.root == Name(name)
    except InputError:
        usable = False
    if not usable:
        fix = "Use a word that begins with a letter, and is not dice, and, or, not or if."
        entry.problem("bad-name", f"A formula cannot use {quoted(entry.key)} as a name. {fix}")
    return name


def _counter(entry: Entry, spellings: _Spellings) -> Counter:
    name = _name(entry, spellings.counters)
    if not isinstance(entry.value, Section):
        entry.problem("bad-value", f"Give {name} a range, as in {name} = {{ start = 0, min = 0, max = 9 }}.")
        return Counter(name, 0, 0, 0)
    table = entry.value
    least = table.get("min", Number("min", -LARGEST, LARGEST)) or 0
    most = table.get("max", Number("max", least, LARGEST), required=True)
    most = LARGEST if most is None else most
    start = table.get("start", Number("start", least, most))
    return Counter(name, min(max(0, least), most) if start is None else start, least, most)


def _character(entry: Entry, system: System | None, spellings: _Spellings) -> Character:
    abilities = {}
    for ability in _at_most(entry.section(), MAX_ABILITIES):
        if fold(ability.key) in spellings.counters:
            ability.problem("duplicate", f"{ability.key} is a counter too. Rename one of them.")
        try:
            if system:
                name = spelling(pick(ability.key, system.abilities, f"{system.name} ability"))
            else:
                name = _name(ability, spellings.abilities)
        except InputError as error:
            ability.problem("unknown-key", str(error))
        else:
            abilities[name] = ability.read(Number(ability.key, -LARGEST, LARGEST)) or 0
    return Character(entry.key, abilities)
