"""`rulewright check`."""

from pathlib import Path

import click

from rulewright.cli.options import json_option, print_json
from rulewright.cli.reading import read_rulings, ruling_option
from rulewright.errors import InputError
from rulewright.kit import System
from rulewright.kit.files import read_text
from rulewright.kit.names import counted
from rulewright.kit.registry import find_system, system_ids, systems
from rulewright.kit.sheets import MAX_FILE, Origin, declared_system


@click.command()
@click.argument("file", type=Path)
@ruling_option
@json_option
def check(file: Path, choices: list[str], as_json: bool) -> None:
    """Check a character sheet or a setting against its game's rules.

    Every problem is listed at once. The exit status is 1 if there is any.

    \b
    Example:
      rulewright check simone.toml
    """
    text = read_text(file, MAX_FILE)
    try:
        system = _system_of(text)
        if system.sheets is None:
            raise InputError(f"{system.name} has no sheets to check.")
        _, findings = system.sheets.read(text, Origin(read_rulings(system, choices), file.parent))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if as_json:
        print_json(findings.to_json())
    else:
        for kind, colour, found in (
            ("problem", "red", findings.problems),
            ("note", "yellow", findings.notes),
        ):
            for each in found:
                place = f"{file}:{each.line}" if each.line else str(file)
                click.echo(f"{place}: {click.style(kind, fg=colour)}: {each.message} [{each.rule}]")
        verdict = counted(len(findings.problems), "problem") if findings.problems else "no problems"
        click.secho(f"{file} has {verdict}.", bold=True)
    if findings.problems:
        raise SystemExit(1)


def _system_of(text: str) -> System:
    if name := declared_system(text):
        return find_system(name)
    for system in systems():
        if system.sheets and system.sheets.recognises(text):
            return system
    raise InputError(f'It does not say its game. Begin with system = "GAME", from {", ".join(system_ids())}.')
