"""One question, asked again for each value of a ruling or of a number on a sheet."""

import re
from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import tomlkit

from rulewright.errors import InputError
from rulewright.kit.characters import Character
from rulewright.kit.forecast.question import Question, any_seed, ask
from rulewright.kit.forecast.report import Report
from rulewright.kit.forecast.tally import Ending
from rulewright.kit.inputs import Text, whole_number
from rulewright.kit.names import fold, pick_short, quoted
from rulewright.kit.settings import Setting, find_setting
from rulewright.kit.sheets import NoSheet, Origin
from rulewright.kit.state import Change, Fact
from rulewright.kit.tactic import BEST
from rulewright.kit.view import View

MAX_VALUES = 25

Value = int | bool | str

_RANGE = re.compile(r"([+-]?\d{1,9}) ?(?:\.{2,3}|…|–| to |-) ?([+-]?\d{1,9})(?: ?(?::|by|step) ?(\d{1,9}))?")
_LEVEL = re.compile(r"(\D+) (\d+)(\D.*|)")
_HOW = "Write a sweep as spell-expense=0..6, or Sigrid.hit_points=10,20,30."


@dataclass(frozen=True)
class Sweep:
    """What is swept, and the question for each of its values."""

    name: str
    values: tuple[Value, ...]
    questions: tuple[Question, ...]
    baseline: Question | None = None
    """The fight under other rules, with nothing swept, to compare the rest with."""

    @property
    def everything(self) -> tuple[Question, ...]:
        """The questions, and then any baseline."""
        return (*self.questions, self.baseline) if self.baseline else self.questions

    def nearest_to_the_baseline(self, reports: Sequence[Report]) -> str:
        """Return a sentence on which value gives the first side the chance that the baseline does."""
        *swept, baseline = (report.chance(Ending.WIN).value for report in reports)
        _, place = min((abs(chance - baseline), place) for place, chance in enumerate(swept))
        beyond = "" if min(swept) <= baseline <= max(swept) else ", but the baseline lies beyond them all"
        return f"Of these, {self.name} {self.values[place]} comes nearest to the baseline{beyond}."

    def to_json(self, reports: Sequence[Report]) -> dict[str, Any]:
        """Return the answers to `everything`, for a program."""
        rows = [{"value": value, **it.to_json()} for value, it in zip(self.values, reports, strict=False)]
        baseline = {"baseline": reports[-1].to_json()} if self.baseline else {}
        return {"exact": reports[0].exact, "swept": self.name, "sweep": rows, **baseline}


def ask_sweep(view: View, fields: Mapping[str, object], text: object) -> Sweep:
    """Return the sweep in words such as `spell-expense=0..6`, for the question in some fields."""
    name, equals, values = Text("A sweep", 1000).read(text, None).partition("=")
    if not (equals and name.strip()):
        raise InputError(_HOW)
    return sweep_of(view, fields, name.strip(), read_values(values))


def sweep_of(
    view: View, fields: Mapping[str, object], name: str, values: Sequence[object], *, beside: bool = True
) -> Sweep:
    """Return a sweep of the ruling with this id, or of the number that is written `WHO.NUMBER`.

    A baseline among the fields is shown `beside` the sweep, or else is what the whole of it is fought by.
    """
    if not values:
        raise InputError(f"The sweep of {quoted(name)} has no values. {_HOW}")
    if len(values) > MAX_VALUES:
        raise InputError(f"A sweep may have {MAX_VALUES} values, and that of {quoted(name)} has more.")
    # One seed for all, so that a difference between two values owes less to luck.
    seeded = {**fields, "seed": any_seed() if fields.get("seed") in (None, "") else fields["seed"]}
    own = {**seeded, "baseline": None} if beside else seeded
    unswept, rulings = ask(view, own), fields.get("rulings") or {}
    assert isinstance(rulings, dict)
    # A baseline has no best play, and is as exact as the rest.
    plain = {**seeded, "exact": unswept.exact, "play": "" if BEST in unswept.habits else unswept.habits[0]}
    baseline = ask(view, plain) if beside and fields.get("baseline") else None
    if "." not in name:
        setting = find_setting(view.system.rulings, name)
        read = tuple(dict.fromkeys(map(setting.read, values)))
        questions = (ask(view, {**own, "rulings": {**rulings, setting.id: value}}) for value in read)
        return Sweep(setting.id, read, tuple(questions), baseline)
    who, label = _find_number(view, name)
    numbers = tuple(dict.fromkeys(_whole(value, label) for value in values))
    if who.id not in (each.id for side in unswept.sides for each in side):
        raise InputError(f"{who.name} is not in this fight, so the sweep would change nothing.")
    questions = (ask(_with_number(view, who, label, number), own) for number in numbers)
    return Sweep(f"{who.name}.{label}", numbers, tuple(questions), baseline)


def read_values(text: str) -> Sequence[object]:
    """Return the values in `0..6`, `0..30 by 5` or `1, 2, 5`. A range is not spelt out, as it may be vast."""
    found = _RANGE.fullmatch(text.replace("−", "-").strip().lower())
    if found is None:
        return [value.strip() for value in re.split(r"[,;]", text) if value.strip()]
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if first > last or not step:
        raise InputError(f"The sweep {quoted(text.strip())} is empty. Count upwards, as in 0..6.")
    return range(first, last + 1, step)


def _whole(value: object, label: str) -> int:
    number = whole_number(value)
    if number is None:
        raise InputError(f"{label} must be a whole number, not {quoted(value)}.")
    return number


def sweepable(view: View, fighters: Sequence[Character]) -> dict[str, Value]:
    """Return the name of all that a sweep could change in a fight, each with its present value."""
    tactic = view.system.tactic
    rulings = (it for it in (tactic.rulings if tactic else ()) if isinstance(it, Setting))
    found: dict[str, Value] = {it.id: view.rulings[it] for it in rulings}
    for who in fighters:
        found |= {f"{who.name}.{label}": it.value for label, it in _numbers(_document(view, who)).items()}
    return found


class _Number(NamedTuple):
    """A number in a sheet's file, which may be part of some words, as in "Dodge 2"."""

    holder: Any
    key: str | int
    value: int
    pattern: str = ""

    def set(self, value: int) -> None:
        self.holder[self.key] = self.pattern.replace("\0", str(value)) if self.pattern else value


def _document(view: View, who: Character) -> tomlkit.TOMLDocument:
    subject = view.subject(who)
    if subject is None:
        raise NoSheet(who)
    return tomlkit.parse(view.system.sheets.write(subject.sheet))


def _numbers(document: tomlkit.TOMLDocument) -> dict[str, _Number]:
    return dict(_numbers_in(document, ""))


def _numbers_in(holder: Any, prefix: str) -> Iterator[tuple[str, _Number]]:
    for key, value in holder.items() if isinstance(holder, MutableMapping) else enumerate(holder):
        if isinstance(value, MutableMapping | MutableSequence):
            named = value.get("name") if isinstance(value, MutableMapping) else None
            yield from _numbers_in(value, f"{named}." if named else f"{prefix}{key}." if prefix else "")
        elif isinstance(value, int) and not isinstance(value, bool) and isinstance(key, str):
            yield f"{prefix}{key}", _Number(holder, key, int(value))
        elif isinstance(key, int) and (level := _LEVEL.fullmatch(str(value))):
            yield level[1], _Number(holder, key, int(level[2]), f"{level[1]} \0{level[3]}")


def _find_number(view: View, name: str) -> tuple[Character, str]:
    """Return whose number a name means, and its label. A character's own name may have a dot in it."""
    whole = (who for who in view.characters if fold(name).startswith(fold(f"{who.name}.")))
    who = max(whole, key=lambda it: len(it.name), default=None)
    before, *after = name.split(".", who.name.count(".") + 1 if who else 1)
    who = who or view.character(before)
    labels = {label.replace("_", " "): label for label in _numbers(_document(view, who))}
    typed = {fold(short): key for key, short in view.system.sheets.labels.items()}.get(
        fold(after[-1]), after[-1]
    )
    return who, labels[pick_short(typed.replace("_", " "), labels, f"number of {who.name}’s")]


def _with_number(view: View, who: Character, label: str, number: int) -> View:
    """Return a view in which a sheet has another number. It may then break the rules for making one."""
    sheets, document = view.system.sheets, _document(view, who)
    _numbers(document)[label].set(number)
    sheet, findings = sheets.read(tomlkit.dumps(document), Origin(view.rulings, view=view, who=who))
    # A sheet leaves out a number that is its default, and holds none that it refused.
    kept = _numbers(tomlkit.parse(sheets.write(sheet))).get(label) if sheet else None
    if sheet is None or (findings.problems and (kept is None or kept.value != number)):
        raise InputError(f"{who.name}’s {label} cannot be {number}. {findings.problems[0].message}")
    fact = Fact(sheets.shelf.dump(sheet), who.known)
    return View(view.system, view.state.after([Change(sheets.shelf.name, who.id, None, fact)]), view.seat)
