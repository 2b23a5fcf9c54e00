"""Reading a setting, and finding all that would stop characters being made in it."""

from collections.abc import Mapping
from dataclasses import replace

from rulewright import InputError
from rulewright.kit import Choice, Entry, Findings, Number, Places, Problem, Section, Switch, Text, fold
from rulewright.systems.tugs.files.effect_reader import EffectReader
from rulewright.systems.tugs.files.entries import (
    ABOUT,
    CATEGORY,
    DIFFICULTY,
    HEALS,
    NAME,
    known,
    named,
    names_in,
)
from rulewright.systems.tugs.rules.formulas import Formula, cycles
from rulewright.systems.tugs.rules.setting import (
    AGE,
    FOCUS,
    HIT_POINTS,
    MAX_OTHERS,
    MAX_SKILLS,
    MAX_TRAITS,
    OLDEST,
    Archetype,
    Index,
    Purses,
    Race,
    Setting,
    Trait,
)
from rulewright.systems.tugs.rules.skills import HIGHEST, Category, Difficulty, Skill

_ESSENTIAL = {HIT_POINTS: "10", FOCUS: "3"}
_SHOWN_OF_A_CYCLE = 8


def is_setting(root: Section) -> bool:
    """Return whether a document is a setting, and not a sheet."""
    kind = root.get("kind", Choice("Kind", {"setting": "world", "character": "sheet"}))
    return kind == "setting" if kind else not root.entry("setting") and root.entry("points") is not None


def setting_from(root: Section) -> Setting | None:
    """Return a document's setting, or None if it has problems. They go to its findings."""
    findings = root.owner.findings
    setting = _Reader(root, findings).setting()
    root.finish()
    if not any(problem.rule in ("cycle", "bad-formula") for problem in findings.problems):
        faults = setting.derive(setting.averages()).faults
        findings.problems += Places(root).locate(_bad_formula(*fault) for fault in faults.items())
    return None if findings.problems else setting


def _bad_formula(place: str, reason: str) -> Problem:
    return Problem("bad-formula", f"{place.partition('.')[2]} cannot be worked out. {reason}", place)


class _Reader:
    def __init__(self, root: Section, findings: Findings) -> None:
        self._root, self._findings = root, findings
        self._attributes = Index("attribute", named(root.section("attributes"), MAX_OTHERS))
        self._skills = Index("skill", named(root.section("skills"), MAX_SKILLS))
        essential = Index("secondary attribute", _ESSENTIAL)
        secondary = named(root.section("secondary"), MAX_OTHERS)
        self._secondary = {essential.spelt(name): entry for name, entry in secondary.items()}
        self._variables = {fold(name): name for name in (AGE, *self._attributes, *self._secondary)}
        self._effects = EffectReader(root, self._attributes, self._skills)
        self._cascades: dict[str, str] = {}

    def setting(self) -> Setting:
        root = self._root
        root.get("system", Choice("System", {"tugs": "TUGS"}))
        root.entry("kind")
        if not self._attributes:
            root.owner.problem("missing", "There is no attribute. Add [attributes], then Strength = 10.")
        gifts, drawbacks = self._traits("gift"), self._traits("drawback")
        skills = {name: self._skill(name, entry) for name, entry in self._skills.items()}
        self._no_cycles({name: skill.requires for name, skill in skills.items()}, self._skills, "requires")
        races = named(root.section("races"), MAX_OTHERS)
        archetypes = named(root.section("archetypes"), MAX_OTHERS)
        caps = root.section("caps")
        # A table may have stored a setting whose name is only spaces, and must still open.
        has_name = (title := root.entry("name")) is not None and title.value != ""
        return Setting(
            name=root.get("name", NAME, required=not has_name) or "",
            about=root.get("about", ABOUT) or "",
            points=self._points(),
            attributes=Index("attribute", {name: _average(it) for name, it in self._attributes.items()}),
            secondary=self._secondaries(),
            skills=Index("skill", skills),
            gifts=gifts,
            drawbacks=drawbacks,
            races=Index("race", {name: self._race(it, gifts, drawbacks) for name, it in races.items()}),
            archetypes=Index("archetype", {name: self._archetype(it) for name, it in archetypes.items()}),
            gift_cap=caps.get("gifts", Number("The cap on gifts", 0, 9999)),
            drawback_cap=caps.get("drawbacks", Number("The cap on drawbacks", 0, 9999)),
            ages=self._ages(),
            weapons=self._effects.weapons(),
            armour=self._effects.armour(),
            pools=self._effects.pools(self._secondary),
            initiative=self._effects.initiative(self._secondary),
        )

    def _formula(self, entry: Entry) -> Formula:
        typed = entry.read(Text(entry.key, 300))
        formula = Formula.read("0" if typed is None else typed, self._variables)
        try:
            # Unlike numbers, so that a difference between two names is not taken for a zero divisor.
            formula.value({name: 11 + n for n, name in enumerate(formula.uses)}, self._variables.values())
        except InputError as error:
            entry.problem("bad-formula", _bad_formula(entry.place, str(error)).message)
        return formula

    def _points(self) -> dict[str, Formula]:
        section = self._root.section("points")
        entries = {purse: entry for purse in Purses._fields if (entry := section.entry(purse))}
        if "free" not in entries:
            section.owner.problem("missing", "There are no free points. Under [points], add free = 70.")
        for purse, entry in entries.items():
            if isinstance(entry.value, int | float) and entry.value < 0:
                entry.problem("bad-value", f"The {purse} points cannot be below 0.")
        return {purse: self._formula(entry) for purse, entry in entries.items()}

    def _secondaries(self) -> Index[Formula]:
        for name, example in _ESSENTIAL.items():
            if name not in self._secondary:
                fix = f'Under [secondary], add "{name}" = {example}, or a formula.'
                self._root.section("secondary").owner.problem("missing", f"Every setting has {name}. {fix}")
        for name, entry in self._secondary.items():
            if self._attributes.has(name):
                entry.problem("duplicate", f"{name} is a primary attribute too. Rename one.")
        for name, entry in {**self._attributes, **self._secondary}.items():
            if fold(name) == AGE:
                entry.problem("duplicate", "Each sheet gives its own age, for formulas to use. Remove this.")
        formulas = {name: self._formula(entry) for name, entry in self._secondary.items()}
        self._no_cycles({name: it.uses for name, it in formulas.items()}, self._secondary, "uses")
        return Index("secondary attribute", formulas)

    def _no_cycles(self, needs: dict[str, tuple[str, ...]], entries: Mapping[str, Entry], verb: str) -> None:
        for first, *rest in cycles(needs):
            shown = rest if len(rest) <= _SHOWN_OF_A_CYCLE else [*rest[:2], "…", *rest[-2:]]
            chain = f"{first} {verb} " + f", which {verb} ".join(shown)
            entries[first].problem("cycle", f"{chain}. Break the cycle by removing one link.")

    def _skill(self, name: str, entry: Entry) -> Skill:
        if not isinstance(entry.value, Section):
            shape = '{ attribute = "…", difficulty = "easy", category = "common" }'
            entry.problem("bad-value", f"Write the skill as {name} = {shape}.")
            return Skill(name, "", Difficulty.EASY, Category.COMMON)
        fields = entry.value
        attribute = self._attributes.spelt(fields.get("attribute", NAME, required=True) or "")
        if attribute:
            known(attribute, entry, self._attributes)
        requires = names_in(fields.items("requires"), self._skills)
        cascade = fields.get("cascade", NAME) or ""
        return Skill(
            name,
            attribute,
            fields.get("difficulty", DIFFICULTY, required=True) or Difficulty.EASY,
            fields.get("category", CATEGORY, required=True) or Category.COMMON,
            tuple(dict.fromkeys(need for need, at in requires if known(need, at, self._skills))),
            self._cascades.setdefault(fold(cascade), cascade),
            fields.get("about", ABOUT) or "",
            fields.get("heals", HEALS) or "",
        )

    def _traits(self, what: str) -> Index[Trait]:
        traits = {}
        for name, entry in named(self._root.section(f"{what}s"), MAX_TRAITS).items():
            points = Number(f"The points of {name}", 0, 999)
            if isinstance(fields := entry.value, Section):
                innate = bool(fields.get("innate", Switch("Innate")))
                cost = fields.get("points", points, required=not innate)
                about, modifies = fields.get("about", ABOUT) or "", self._effects.modifiers(fields)
                armour = fields.get("armour", Number("Armour", -99, 99)) or 0
                traits[name] = Trait(cost or 0, about, innate, modifies, armour)
            else:
                traits[name] = Trait(entry.read(points) or 0)
        return Index(what, traits)

    def _race(self, entry: Entry, gifts: Index[Trait], drawbacks: Index[Trait]) -> Race:
        fields = entry.section()

        def own(index: Index[Trait]) -> tuple[str, ...]:
            names = names_in(fields.items(f"{index.what}s"), index)
            return tuple(dict.fromkeys(name for name, at in names if known(name, at, index)))

        # The averages may stand directly under the race, or in a table of their own as on a sheet.
        loose = [it for it in fields if fold(it.key) not in ("about", "gifts", "drawbacks", "attributes")]
        given = {self._attributes.spelt(it.key): it for it in (*loose, *fields.section("attributes"))}
        averages = {name: _average(it) for name, it in given.items() if known(name, it, self._attributes)}
        return Race(averages, own(gifts), own(drawbacks), fields.get("about", ABOUT) or "")

    def _archetype(self, entry: Entry) -> Archetype:
        archetype, least = Archetype(), {}
        for key, each in named(entry.section(), MAX_OTHERS).items():
            name = self._skills.spelt(key)
            if fold(name) == "about" and name not in self._skills:
                archetype = Archetype(about=each.read(ABOUT) or "")
            elif known(name, each, self._skills):
                least[name] = each.read(Number(f"The least spend on {name}", 0, 9999)) or 0
        return replace(archetype, least={name: points for name, points in least.items() if points})

    def _ages(self) -> range:
        section = self._root.section(AGE)
        least = section.get("least", Number("The least age", 1, OLDEST)) or 1
        most = section.get("most", Number("The greatest age", least, OLDEST)) or OLDEST
        return range(least, most + 1)


def _average(entry: Entry) -> int:
    return int(entry.read(Number(f"The average of {entry.key}", 1, HIGHEST)) or 1)
