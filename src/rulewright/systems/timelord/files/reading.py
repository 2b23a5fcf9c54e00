"""Reading a sheet: from TOML, or from a stat block in the book's style."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulewright import InputError
from rulewright.kit import (
    Choice,
    Entry,
    Findings,
    Number,
    Origin,
    Places,
    Problem,
    Rulings,
    Section,
    Switch,
    Text,
    fold,
    is_toml,
    quoted,
    read_document,
)
from rulewright.systems.timelord.files.phrases import completed, read_ability, read_item, split_phrases
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import (
    COMMON,
    HIGHEST,
    SPECIAL,
    Ability,
    identify,
    is_listed,
    misspelt,
)
from rulewright.systems.timelord.rules.sheet import (
    MAX_LISTED,
    Device,
    Item,
    Kind,
    Lesson,
    Sheet,
    in_book_order,
)

NAME = Text("Name", 60)
BACKGROUND = Text("Background", 4000, lines=True)
_MOST_LINES = 2000
_DEFAULTS = Rulings()


def read(text: str, origin: Origin) -> tuple[Sheet, Findings]:
    """Return a sheet, from TOML or a stat block, with all that is wrong with it."""
    sheet, findings = _read(text, origin.rulings)
    # At a table, the command that brings a stat block can name it.
    if not (sheet.name or origin.view or is_toml(text)):
        findings.problems.append(Problem("missing", "Put the character’s name on the first line.", "name"))
    return sheet, findings


def _read(text: str, rulings: Rulings) -> tuple[Sheet, Findings]:
    if text.count("\n") + text.count(",") > _MOST_LINES:
        raise InputError(f"A sheet has at most {_MOST_LINES:,} lines and commas. Is this the right file?")
    reader = _Reader()
    sheet = reader.toml(text) if is_toml(text) else reader.stat_block(text)
    findings = reader.findings
    # A build with a line that could not be read would be judged on the wrong tokens.
    reader.places.add(findings, creation.check(sheet, rulings, whole=not findings.problems))
    return sheet, findings


def read_sheet(text: str, rulings: Rulings = _DEFAULTS) -> Sheet:
    """Return a legal sheet from TOML or a stat block, or raise `InputError` with its problems."""
    sheet, findings = _read(text, rulings)
    findings.insist()
    return sheet


def is_stat_block(text: str) -> bool:
    """Return whether text that names no game looks like one of this game's stat blocks."""
    return len(set(re.findall(rf"\b({'|'.join(COMMON)})\W+\d", text, re.IGNORECASE))) >= 2


class _Reader:
    def __init__(self) -> None:
        self.findings = Findings()
        self._abilities: dict[str, Ability] = {}
        self.places = Places()

    @contextmanager
    def _at(self, entry: Entry, rule: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            entry.problem(rule, str(error))

    def _have(self, entry: Entry, ability: Ability) -> None:
        if self._abilities.setdefault(fold(ability.name), ability) is not ability:
            entry.problem("duplicate", f"{ability.name} is given twice. Keep one.")
        if (usual := SPECIAL.get(ability.stem, ability.under)) != ability.under:
            entry.note("moved-ability", f"{ability.name} is usually under {usual}, not {ability.under}.")
        self.places.mark(f"abilities.{ability.name}", entry.line)

    def _sheet(self, name: str, equipment: list[Item]) -> Sheet:
        if len(equipment) > MAX_LISTED:
            raise InputError(f"A sheet holds {MAX_LISTED} items. Remove some.")
        return Sheet(
            name, in_book_order([it for it in self._abilities.values() if it.value]), tuple(equipment)
        )

    def toml(self, text: str) -> Sheet:
        root = read_document(text, self.findings)
        root.entry("system")
        for entry in root.section("abilities"):
            with self._at(entry, "unknown-ability"):
                self._have(entry, self._ability(entry))
        items = [item for entry in root.items("equipment") for item in self._items(entry)]
        rank = root.entry("rank")
        experience = root.section("experience")
        sheet = replace(
            self._sheet(root.get("name", NAME, required=True) or "", items),
            rank=next(iter(self._items(rank)), None) if rank else None,
            rolls=self._rolls(root.section("creation")) if root.entry("creation") else None,
            spent=tuple(
                it.read(Number("A spent token", 1, 5)) or 0 for it in root.section("creation").items("spent")
            ),
            granted=self._granted(root.section("creation").section("granted")),
            background=root.get("background", BACKGROUND) or "",
            adventures=experience.get("adventures", Number("Adventures", 0, 999)) or 0,
            lessons=tuple(self._lesson(entry.section()) for entry in experience.items("log")),
        )
        root.finish()
        return sheet

    def _ability(self, entry: Entry, least: int = 0) -> Ability:
        if isinstance(entry.value, Section):
            ability = identify(entry.key, entry.value.get("under", Text("under")))
            value = entry.value.get("value", Number(ability.name, least, HIGHEST), required=True)
        else:
            ability = identify(entry.key)
            value = entry.read(Number(ability.name, least, HIGHEST))
        return replace(ability, value=value or 0)

    def _granted(self, section: Section) -> tuple[Ability, ...]:
        grants = Sheet("")
        for entry in section:
            with self._at(entry, "unknown-ability"):
                grant = self._ability(entry, -HIGHEST)
                grants = grants.having(grant, grant.value)
        return grants.abilities

    def _items(self, entry: Entry) -> list[Item]:
        with self._at(entry, "bad-item"):
            if isinstance(entry.value, str):
                return [read_item(phrase) for phrase in split_phrases(entry.read(Text("Item", 2000)) or "")]
            fields = entry.section()
            item = Item(
                fields.get("name", Text("Name", 200), required=True) or "",
                fields.get("cost", Number("Cost", 1, 5)) or 0,
                fields.get("kind", Choice("Kind", {kind: f"{kind} weapon" for kind in Kind})),
                fields.get("wounds", Number("Wounds", 1, 99)) or 0,
                fields.get("stun", Number("Stun", 1, 99)) or 0,
                fields.get("armour", Number("Armour", 1, 99)) or 0,
                fields.get("device", Choice("Device", {device: device.name for device in Device})),
                fields.get("puzzle", Number("Puzzle", 1, 99)) or 0,
            )
            self.places.mark(f"equipment.{item.name}", entry.line)
            return [completed(item)]
        return []

    def _rolls(self, section: Section) -> tuple[int, ...]:
        self.places.mark("creation", section.owner.line)
        entry = section.entry("rolls") or section.owner
        if isinstance(entry.value, str):
            entry.value = [replace(entry, value=word) for word in re.split(r"[\s,;]+", entry.value)]
        if len(entry.items()) != creation.ROLLS:
            entry.problem("rolls", "Give the gaps of four rolls, as in rolls = [0, 1, 3, 2].")
            return ()
        return tuple(each.read(Number("A roll’s gap", 0, 5)) or 0 for each in entry.items())

    def _lesson(self, fields: Section) -> Lesson:
        return Lesson(
            fields.get("ability", Text("Ability"), required=True) or "",
            bool(fields.get("success", Switch("Success"), required=True)),
            fields.get("adventures", Number("Adventures", 0, 999)) or 0,
            fields.get("difficulty", Number("Difficulty", 0, 999)) or 0,
        )

    def stat_block(self, text: str) -> Sheet:
        name, items, carrying = "", [], False
        for number, typed in enumerate(re.split(r"\r\n?|\n", text), 1):
            entry = Entry("", None, f"line {number}", number, self.findings)
            line = Text("A line", 4000).read(typed, None).strip("•*·-–#=_,;` ")
            label, _, rest = line.partition(":")
            if not line or re.fullmatch(
                r"(common |special )?abilities( and special abilities)?:?", line, re.I
            ):
                continue
            if fold(label) == "name":
                name = rest
            elif fold(label) == "equipment" or (carrying and not self._opens_abilities(line)):
                carrying = True
                for phrase in split_phrases(rest if fold(label) == "equipment" else line):
                    with self._at(entry, "bad-item"):
                        items += [] if fold(phrase) in ("none", "nothing") else [read_item(phrase)]
            elif self._abilities or self._opens_abilities(line):
                self._line_of_abilities(entry, line)
            else:
                name = line
        if not self._abilities and not self.findings.problems:
            raise InputError("There are no abilities in that. Write lines such as Control: 4, Brawling 2.")
        return self._sheet(NAME.read(name, None), items)

    @staticmethod
    def _opens_abilities(line: str) -> bool:
        opening = re.match(r"([^\d:=,;]+)[\s:=,;]+[-−]?\d", line)
        return opening is not None and (is_listed(opening[1]) or misspelt(opening[1]))

    def _line_of_abilities(self, entry: Entry, line: str) -> None:
        after = None
        # A spreadsheet puts a name and its value in cells of their own.
        for phrase in split_phrases(re.sub(r"(?<=[^\d\s,;]) ?[,;] ?(?=\d)", " ", line)):
            with self._at(entry, "unknown-ability"):
                ability = read_ability(phrase, after)
                self._have(entry, ability)
                after = ability.under if ability.common else after
                if not is_listed(ability.name):
                    entry.note("added-ability", f"{quoted(ability.name)} is added, under {ability.under}.")
