"""`rulewright check`, for an adventure."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import click

from rulewright.adventures.bundles import read_bundle
from rulewright.adventures.plan_fit import Sizes
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import picture_lines
from rulewright.adventures.remarks import in_file_order
from rulewright.chance.distribution import percent
from rulewright.cli.adventure_files import system_of, table_for
from rulewright.errors import InputError
from rulewright.kit import Findings, Problem
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.names import counted, quoted
from rulewright.table.adventure_check import Report, TestOdds, check_adventure


def check_file(file: Path, game: str | None, choices: Iterable[str], *, as_json: bool) -> Findings:
    """Return what is wrong with an adventure. Unless it is for a program, first print its tests' odds."""
    bundle = read_bundle(file)
    system = system_of(file, bundle.text, game)
    view = table_for(system, choices).view(REFEREE_SEAT)
    sizes, faults = _measure(bundle.pictures)
    report = check_adventure(system, bundle.text, bundle.pictures, view, sizes)
    lines = {picture_key(name): line for name, line in picture_lines(report.adventure).items()}
    bad = [Problem("bad-picture", fault, line=lines.get(key)) for key, fault in faults.items()]
    report = replace(report, notes=in_file_order(report.notes + bad))
    if not as_json:
        _print_odds(report, system.name)
    return report.findings


def _measure(pictures: Mapping[str, bytes]) -> tuple[Sizes, dict[str, str]]:
    """Return the size of each picture that can be read, and what is wrong with each of the others."""
    sizes, faults = {}, {}
    for name, data in pictures.items():
        from rulewright.table import picture_files  # Pillow is slow to import.

        try:
            sizes[picture_key(name)] = picture_files.check(data)
        except InputError as error:
            faults[picture_key(name)] = f"{quoted(name)}: {error}"
    return sizes, faults


def _print_odds(report: Report, game: str) -> None:
    adventure = report.adventure
    parts = {"scene": adventure.scenes, "handout": adventure.handouts, "character": adventure.characters}
    counts = ", ".join(counted(len(found), noun) for noun, found in parts.items())
    click.secho(f"{adventure.title or 'An adventure'}, for {game}: {counts}", bold=True)
    has_party = any(each.party for each in adventure.characters)
    shown = [each for each in report.odds if has_party or each.chances]
    for scene, tests in groupby(shown, key=lambda each: each.scene):
        click.echo(scene)
        for each in tests:
            _print_test(each)
    if len(shown) < len(report.odds):
        click.echo("To see the odds of its tests, add a character with (party) after the name.")


def _print_test(odds: TestOdds) -> None:
    test = odds.test
    click.echo(
        f"  {test.said}{' (secret)' if test.secret else ''}{f' # {test.reason}' if test.reason else ''}"
    )
    width = max((len(who.name) for who, _ in odds.chances), default=0)
    for who, chances in odds.chances:
        click.echo(f"    {who.name:{width}}  {percent(chances.success):>6}  {chances.success}")
    if not odds.chances:
        click.echo("    No odds: it needs a number that is given in play, or no one can make it.")
