"""Where settings come from: a text, a file, or the templates that ship."""

import re
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rulewright import InputError
from rulewright.kit import (
    MAX_FILE,
    Findings,
    Places,
    Problem,
    Rulings,
    Section,
    fold,
    pick,
    quoted,
    read_document,
    read_text,
)
from rulewright.systems.tugs.files.setting_reader import setting_from
from rulewright.systems.tugs.rules.advice import advice
from rulewright.systems.tugs.rules.archetypes import check_archetypes
from rulewright.systems.tugs.rules.setting import Setting

TEMPLATES = ("Starter", "Thornmarch", "Farlight")
_FOLDED_TEMPLATES = frozenset(map(fold, TEMPLATES))


class Reading(NamedTuple):
    """A setting, with what `check` says of it."""

    setting: Setting | None
    """None if no character could be made in it."""
    problems: tuple[Problem, ...]
    notes: tuple[Problem, ...] = ()


@lru_cache(maxsize=16)
def template(name: str) -> str:
    """Return the text of a setting that ships."""
    file = files(__package__) / "settings" / f"{pick(name, TEMPLATES, 'template').lower()}.toml"
    return file.read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _read(text: str) -> Reading:
    """Read a setting. The result is remembered, since a table reads its own for every command."""
    findings = Findings()
    setting = setting_from(read_document(text, findings))
    return Reading(setting, tuple(Places().locate(findings.problems)))


def read_setting(text: str) -> Setting:
    """Return the setting in a TOML text. Raises `InputError` with all that is wrong with it."""
    setting, problems, _ = _read(text)
    if problems:
        Findings(list(problems)).insist()
    assert setting
    return setting


@lru_cache(maxsize=8)
def review(text: str, rulings: Rulings) -> Reading:
    """Return all that `check` says of a setting's text, even one that is half typed."""
    try:
        return review_document(read_document(text, Findings()), rulings)
    except InputError as error:
        told = (re.fullmatch(r"(?:Line (\d+): )?(.*)", line) for line in str(error).split("\n"))
        problems = (Problem("unreadable", it[2], line=int(it[1]) if it[1] else None) for it in told if it)
        return Reading(None, tuple(problems))


def review_document(root: Section, rulings: Rulings) -> Reading:
    """Read a setting, check its archetypes, and compare it with the text's advice."""
    setting = setting_from(root)
    if setting is None:
        return Reading(None, tuple(Places().locate(root.owner.findings.problems)))
    found, places = check_archetypes(setting, rulings), Places(root)
    notes = places.locate([*found.notes, *advice(setting)])
    return Reading(setting, tuple(places.locate(found.problems)), tuple(notes))


def find_setting(reference: str, folder: Path | None) -> Setting:
    """Return the setting in the file that a sheet names, with or without `.toml`, or a template."""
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
    """Return whether this is a template's name."""
    return fold(reference) in _FOLDED_TEMPLATES
