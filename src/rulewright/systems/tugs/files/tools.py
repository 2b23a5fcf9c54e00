"""TUGS's own subcommands: a setting to start from, a skill list, the quick build and the receipt."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rulewright import InputError
from rulewright.chance import Dice
from rulewright.kit import MAX_FILE, Choice, File, Findings, Origin, Output, Rulings, Text, read_text, tool
from rulewright.systems.tugs.files import library
from rulewright.systems.tugs.files.entries import NAME
from rulewright.systems.tugs.files.reading import REFERENCE, YEARS, read_file
from rulewright.systems.tugs.files.skill_list import merge_skills
from rulewright.systems.tugs.files.writing import sheet_json, write
from rulewright.systems.tugs.rules.creation import Appraisal, appraise
from rulewright.systems.tugs.rules.quick_build import quick_build
from rulewright.systems.tugs.rules.receipt import Item
from rulewright.systems.tugs.rules.setting import Purses
from rulewright.systems.tugs.rules.sheet import Sheet


@tool(name="setting", example="--template thornmarch --out world.toml")
def setting_tool(
    dice: Dice,
    rulings: Rulings,
    template: Annotated[str, Choice("Template", {name: name for name in library.TEMPLATES})] = "Starter",
) -> Output:
    """Print a setting to start from."""
    text = library.template(template)
    return Output(text, {"text": text})


@tool(name="skills", example="world.toml skills.csv --out wider.toml")
def skills_tool(
    dice: Dice,
    rulings: Rulings,
    setting: Annotated[Path, File("Setting")],
    cells: Annotated[Path, File("List")],
) -> Output:
    """Print a setting with a spreadsheet's skills brought in.

    CELLS is CSV or tab-separated, with columns for name, attribute, difficulty and category, and perhaps
    requires, cascade and about. A skill that is there already is replaced.
    """
    text, listed = read_text(setting, MAX_FILE), read_text(cells, MAX_FILE)
    try:
        merged = merge_skills(text, listed)
    except InputError as error:
        raise InputError(f"{cells}: {error}") from None
    return Output(merged.text, merged._asdict())


@tool(name="build", example="--setting thornmarch --archetype knight --name Aldith --out aldith.toml")
def build_tool(
    dice: Dice,
    rulings: Rulings,
    setting: Annotated[str, replace(REFERENCE, help="A file, or a setting that ships.")],
    archetype: Annotated[str, Text("Archetype", 60)] = "",
    race: Annotated[str, Text("Race", 60)] = "",
    age: Annotated[int | None, YEARS] = None,
    name: Annotated[str, NAME] = "",
) -> Output:
    """Make a legal character from an archetype."""
    world = library.find_setting(setting, Path())
    archetype, race = archetype and world.archetypes.pick(archetype), race and world.races.pick(race)
    built = quick_build(Sheet(name or archetype or "Anyone", setting, race, archetype, age), world, rulings)
    Findings(built.problems).insist()
    sheet = built.profile.pinned
    return Output(write(sheet), {"sheet": sheet_json(sheet), **built.to_json()})


@tool(name="receipt", example="aldith.toml")
def receipt_tool(dice: Dice, rulings: Rulings, sheet: Annotated[Path, File("Sheet")]) -> Output:
    """Show what a character cost, item by item, and which purse paid."""
    text = read_text(sheet, MAX_FILE)
    try:
        found, findings = read_file(text, Origin(rulings, sheet.parent))
    except InputError as error:
        raise InputError(f"{sheet}: {error}") from None
    if found is None:
        raise InputError(f"{sheet} is a setting. Give a character’s sheet.")
    lines = [
        *_receipt(appraise(found, found.read_with, rulings)),
        *(f"Problem: {it}" for it in findings.problems),
    ]
    return Output("\n".join(lines), findings.to_json(), ok=not findings.problems)


def _row(item: Item) -> tuple[object, ...]:
    level = "" if item.level is None else item.level
    return item.name, level, item.common or "", item.free or "", item.hobby or "", item.working


def _receipt(appraisal: Appraisal) -> list[str]:
    profile, receipt = appraisal.profile, appraisal.receipt
    rows = [
        ("", "Level", *map(str.title, Purses._fields), ""),
        *map(_row, receipt.items),
        ("Budget", "", *profile.budget, ""),
        ("Left", "", *receipt.left, ""),
    ]
    width = max(len(str(row[0])) for row in rows)
    table = [
        f"{name:{width}}{''.join(f'{n:>8}' for n in numbers)}  {why}".rstrip() for name, *numbers, why in rows
    ]
    secondary = ", ".join(f"{name} {value}" for name, value in profile.secondary.items())
    rulings = ", ".join(ruling.id for ruling in receipt.leaned_on)
    return [f"{profile.sheet.name}: {secondary}", *table, *([f"House rulings: {rulings}"] if rulings else [])]


TOOLS = (setting_tool, skills_tool, build_tool, receipt_tool)
