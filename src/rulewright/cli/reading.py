"""Turning a game's declarations into options, and options back into rulings and sheets."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from rulewright.errors import InputError
from rulewright.kit import Choice, Number, Rulings, Switch, System
from rulewright.kit.files import read_text
from rulewright.kit.inputs import File
from rulewright.kit.names import fold
from rulewright.kit.parameters import Parameter
from rulewright.kit.settings import find_setting
from rulewright.kit.sheets import MAX_FILE, Origin

ruling_option = click.option(
    "--ruling", "choices", multiple=True, metavar="ID=VALUE", help="Change a ruling."
)
system_option = click.option("--system", "game", metavar="GAME", help="The game, if the file names none.")


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def option(parameter: Parameter) -> click.Parameter:
    kind, names = parameter.input, [flag(parameter.name), parameter.name]
    if isinstance(kind, File) and parameter.required:
        return click.Argument([parameter.name])
    about = f"{kind.label.rstrip('?')}. {kind.help}".strip()
    if isinstance(kind, Switch):
        return click.Option(names, is_flag=True, default=None, help=about)
    if isinstance(kind, Number) and kind.names:
        about += f" A number, or: {', '.join(kind.names)}."
    if isinstance(kind, Choice):
        about += f" One of: {', '.join(map(str, kind.options))}."
    about += "  [required]" if parameter.required else ""
    metavar = "N" if isinstance(kind, Number) else "FILE" if isinstance(kind, File) else "TEXT"
    return click.Option(names, metavar=metavar, help=about)


def read_rulings(system: System, choices: Iterable[str]) -> Rulings:
    rulings = Rulings()
    for choice in choices:
        name, equals, value = choice.partition("=")
        if not equals:
            raise InputError(f"Write --ruling ID=VALUE. `rulewright {system.id} rulings` lists them.")
        rulings = rulings.choosing(find_setting(system.rulings, name), value)
    return rulings


def read_sheet(system: System, source: str, rulings: Rulings) -> Any:
    """The legal sheet in a file, or the example of that name."""
    sheets, path = system.sheets, Path(source)
    assert sheets
    if not path.is_file() and (not path.suffix or fold(source) in map(fold, sheets.example_names)):
        text, folder = sheets.example(source), Path(str(sheets.examples))
    else:
        text, folder = read_text(path, MAX_FILE), path.parent
    try:
        sheet, findings = sheets.read(text, Origin(rulings, folder))
        findings.insist()
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    if sheet is None:
        raise InputError(f"{source} is not a character’s sheet.")
    return sheet
