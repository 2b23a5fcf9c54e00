"""Where settings come from: a text, a file, those that ship, and the one that a table plays."""

import re
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rulewright.errors import InputError
from rulewright.kit import Character, Findings, Problem, Rulings, Shelf, State, Subject
from rulewright.kit.document import Section, read_document
from rulewright.kit.files import read_text
from rulewright.kit.names import fold, pick, quoted
from rulewright.kit.sheets import MAX_FILE
from rulewright.systems.tugs.advice import advice
from rulewright.systems.tugs.archetypes import check_archetypes
from rulewright.systems.tugs.entries import by_line, placed
from rulewright.systems.tugs.profile import Profile
from rulewright.systems.tugs.setting import Setting
from rulewright.systems.tugs.setting_reader import setting_from
from rulewright.systems.tugs.sheet import SHEETS, Sheet

TEMPLATES = ("Starter", "Thornmarch", "Farlight")

SETTING = Shelf("setting", str)
"""The table's setting, as the referee typed it, comments and all."""


class Reading(NamedTuple):
    setting: Setting | None
    """None if no character could be made in it."""
    problems: tuple[Problem, ...]
    notes: tuple[Problem, ...] = ()


@lru_cache(maxsize=16)
def template(name: str) -> str:
    file = files(__package__) / "settings" / f"{pick(name, TEMPLATES, 'template').lower()}.toml"
    return file.read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _read(text: str) -> Reading:
    """A table reads its setting for every panel that it draws, so the result is remembered."""
    findings = Findings()
    setting = setting_from(read_document(text, findings))
    return Reading(setting, tuple(sorted(findings.problems, key=by_line)))


def read_setting(text: str) -> Setting:
    """The setting that a TOML text describes. Raises `InputError` with all that is wrong with it."""
    setting, problems, _ = _read(text)
    Findings(list(problems)).insist()
    assert setting
    return setting


@lru_cache(maxsize=8)
def review(text: str, rulings: Rulings) -> Reading:
    """All that `check` has to say of a setting's text, even one that is half typed."""
    try:
        return review_document(read_document(text, Findings()), rulings)
    except InputError as error:
        told = (re.fullmatch(r"(?:Line (\d+): )?(.*)", line) for line in str(error).split("\n"))
        problems = (Problem("unreadable", it[2], line=int(it[1]) if it[1] else None) for it in told if it)
        return Reading(None, tuple(problems))


def review_document(root: Section, rulings: Rulings) -> Reading:
    setting = setting_from(root)
    if setting is None:
        return Reading(None, tuple(sorted(root.owner.findings.problems, key=by_line)))
    found = check_archetypes(setting, rulings)
    notes = sorted(placed([*found.notes, *advice(setting)], root), key=by_line)
    return Reading(setting, tuple(placed(found.problems, root)), tuple(notes))


def find_setting(reference: str, folder: Path | None) -> Setting:
    """The file that a sheet names, with or without its `.toml`, or else a setting that ships."""
    file = _file(reference, folder) if folder else None
    if file is None and not ships(reference):
        choices = f"Name its .toml file, or one of {', '.join(TEMPLATES)}"
        raise InputError(f"There is no setting called {quoted(reference)}. {choices}.")
    text = read_text(file, MAX_FILE) if file else template(reference)
    try:
        return read_setting(text)
    except InputError as error:
        raise InputError(f"The setting {reference} must be mended first.\n{error}") from None


def _file(reference: str, folder: Path) -> Path | None:
    path, wanted = folder / reference.replace("\\", "/"), fold(reference).removesuffix(".toml")
    alike = sorted(file for file in folder.glob("*.toml") if fold(file.stem) == wanted)
    if alike and path not in alike:
        return alike[0]
    return path if path.suffix.lower() == ".toml" else None


def ships(reference: str) -> bool:
    return fold(reference) in map(fold, TEMPLATES)


def table_setting(state: State) -> Setting | None:
    text = state.get(SETTING)
    return read_setting(text) if text else None


def setting_at_table(state: State, reference: str = "") -> Setting:
    """The table's own, whatever a sheet names. Until it has one, a sheet may name one that ships."""
    if setting := table_setting(state):
        return setting
    if ships(reference):
        return read_setting(template(reference))
    raise InputError("This table has no setting yet. The referee chooses or pastes one under Setting.")


def profile_at_table(state: State, who: Character) -> Profile:
    """Someone with no sheet is average."""
    sheet = state.get(SHEETS, who.id) or Sheet(who.name, setting=TEMPLATES[0])
    return Profile(sheet, setting_at_table(state, sheet.setting))


def profile_of(subject: Subject[Sheet]) -> Profile:
    sheet, view = subject.sheet, subject.view
    return Profile(sheet, setting_at_table(view.state, sheet.setting) if view else sheet.read_with)


def sheet_of(state: State, who: Character) -> Sheet:
    if sheet := state.get(SHEETS, who.id):
        return sheet
    raise InputError(f"{who.name} has no sheet. Build one under Create, or paste one under Cast.")
