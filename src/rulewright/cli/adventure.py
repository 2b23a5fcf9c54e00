"""`rulewright adventure`. Each subcommand imports the table only if it needs one."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import click
from markupsafe import Markup

from rulewright.adventures.adventure import Adventure
from rulewright.adventures.bundles import read_bundle
from rulewright.adventures.characters import ready_made_text
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import read_adventure
from rulewright.adventures.shelf import find_shipped, shipped
from rulewright.adventures.writing import starter
from rulewright.cli.adventure_files import system_of, table_for
from rulewright.cli.options import json_option, print_json, seed_option
from rulewright.cli.reading import ruling_option, system_option
from rulewright.cli.saving import out_option, print_or_save, save
from rulewright.errors import InputError
from rulewright.kit import Findings, Origin, View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.forecast.question import MARGIN, any_seed
from rulewright.kit.names import fold, quoted
from rulewright.kit.registry import find_system, systems

_LISTED = ("name", "system", "title", "about")


@click.group()
def adventure() -> None:
    """List, copy, begin, print and forecast adventures.

    FILE is a Markdown file, or a folder or zip of one with its pictures. `rulewright check` checks one.

    \b
    Examples:
      rulewright adventure list
      rulewright adventure new timelord --out tower.md
      rulewright adventure print tower.md --out tower.html
    """


@adventure.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the adventures that come with the games.

    \b
    Example:
      rulewright adventure list
    """
    found = shipped(*systems())
    if as_json:
        print_json([{key: getattr(each, key) for key in _LISTED} for each in found])
        return
    for each in found:
        click.echo(f"{each.name}: {each.title}, for {find_system(each.system).name}")
        click.echo(click.wrap_text(each.about, initial_indent="  ", subsequent_indent="  "))


@adventure.command()
@click.argument("name")
@out_option
@json_option
def copy(name: str, out: Path | None, as_json: bool) -> None:
    """Write out an adventure that comes with a game, to read, print or change.

    \b
    Example:
      rulewright adventure copy ninety-candles --out candles.md
    """
    found = find_shipped(name, systems())
    _deliver(f"{found.text}\n", out, {"name": found.name, "system": found.system} if as_json else None)


@adventure.command()
@click.argument("game")
@out_option
@json_option
def new(game: str, out: Path | None, as_json: bool) -> None:
    """Write a short adventure for a game, to begin from.

    \b
    Example:
      rulewright adventure new timelord --out tower.md
    """
    system = find_system(game)
    _deliver(starter(system), out, {"system": system.id} if as_json else None)


@adventure.command("print")
@click.argument("file", type=Path)
@system_option
@ruling_option
@out_option
@json_option
def print_(file: Path, game: str | None, choices: Sequence[str], out: Path | None, as_json: bool) -> None:
    """Make a version to print: one HTML file, with the pictures inside and each handout on its own page.

    \b
    Example:
      rulewright adventure print examples/adventures/slack-water --out slack-water.html
    """
    from rulewright.adventures.printing import to_document, to_print
    from rulewright.web.adventure_plans import draw_plan, plan_stylesheet
    from rulewright.web.adventure_sheets import draw_character
    from rulewright.web.rendering import stylesheet

    if out and not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent} to write in. Check the path.")
    bundle = read_bundle(file)
    system = system_of(file, bundle.text, game)
    view = table_for(system, choices).view(REFEREE_SEAT)
    found, findings = read_adventure(bundle.text, system, Origin(view.rulings, view=view))
    _stop_at_problems(file, findings, as_json=as_json)
    pictures = _Pictures(bundle.pictures)
    look = stylesheet("rulewright.web") + plan_stylesheet() * bool(found.plans) + stylesheet(system.package)
    sheet, plan = partial(draw_character, view), partial(draw_plan, find=pictures.find)
    page = to_document(found, system, to_print(found, system, pictures.draw, sheet, plan), look)
    for name, reason in pictures.left_out.items():
        click.echo(f"The picture {quoted(name)} is left out. {reason}", err=True)
    _deliver(page, out, {"title": found.title, "left_out": list(pictures.left_out)} if as_json else None)


@adventure.command()
@click.argument("file", type=Path)
@click.option("--scene", metavar="NAME", help="The scene whose cast the party fights.  [required]")
@click.option("--side", multiple=True, metavar="NAME", help="One of the first side, in place of the party.")
@click.option("--against", multiple=True, metavar="NAME", help="One of the other, in place of the cast.")
@click.option("--margin", metavar="POINTS", help=f"How closely to estimate each chance.  [default: {MARGIN}]")
@system_option
@ruling_option
@seed_option
@json_option
def forecast(
    file: Path,
    scene: str | None,
    side: Sequence[str],
    against: Sequence[str],
    margin: str | None,
    game: str | None,
    choices: Sequence[str],
    seed: int | None,
    as_json: bool,
) -> None:
    """Simulate a scene's fight for the ready-made party: who wins, how long it takes, who falls.

    --side and --against may name the game's ready-made characters too.

    \b
    Example:
      rulewright adventure forecast examples/adventures/slack-water --scene "The pump house"
    """
    from rulewright.cli.forecast import foresee
    from rulewright.cli.forecast_report import print_forecast

    text = read_bundle(file).text
    system, seed = system_of(file, text, game), any_seed() if seed is None else seed
    if system.tactic is None:
        raise InputError(f"{system.name} has no forecasts of fights yet.")
    if scene is None:
        raise InputError("Say which scene’s fight to forecast, with --scene and its name.")
    table = table_for(system, choices, seed)
    view = table.view(REFEREE_SEAT)
    found, findings = read_adventure(text, system, Origin(view.rulings, view=view))
    _stop_at_problems(file, findings, as_json=as_json)
    table.do(REFEREE_SEAT, {"do": "adventure", "text": text})
    table.do(REFEREE_SEAT, {"do": "scene", "name": scene})
    for names, role in ((side, "party"), (against, "seen")):
        for name in names:
            if _is_absent_ready_made(name, table.view(REFEREE_SEAT), found):
                table.do(REFEREE_SEAT, {"do": "add", "example": name, "role": role})
    view = table.view(REFEREE_SEAT)
    if not (view.party or side):
        raise InputError("There is no party to fight. Put (party) after a character’s name, or give --side.")
    result = foresee(view, {"side": list(side), "against": list(against), "margin": margin, "seed": seed})
    if as_json:
        print_json(result.to_json())
    else:
        print_forecast(result)


def _is_absent_ready_made(name: str, view: View, found: Adventure) -> bool:
    """Return whether a name can mean only one of the game's ready-made characters, who is not here."""
    written = found.character(name)
    is_here = any(fold(name) in map(fold, [who.name, *who.name.split()]) for who in view.characters)
    return not is_here and not (written and written.sheet) and bool(ready_made_text(name, view.system))


def _stop_at_problems(file: Path, findings: Findings, *, as_json: bool) -> None:
    if not findings.problems:
        return
    if as_json:
        print_json(findings.to_json())
    else:
        click.echo("\n".join([f"{file} must be mended first.", *map(str, findings.problems)]), err=True)
    raise SystemExit(1)


def _deliver(text: str, out: Path | None, facts: dict[str, Any] | None) -> None:
    """Print or save a text. With `facts`, tell a program those, and the text or where it went."""
    if facts is None:
        print_or_save(text, out)
    elif out:
        save(out, text)
        print_json({"ok": True, **facts, "file": str(out)})
    else:
        print_json({"ok": True, **facts, "text": text})


class _Pictures:
    """Draws a bundle's pictures inside a page, as a table would keep them: upright, and with no metadata."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = {picture_key(name): data for name, data in files.items()}
        self.left_out: dict[str, str] = {}
        """The reason for each that could not be drawn."""
        self.find = cache(self._find)

    def draw(self, name: str) -> Markup | None:
        found = self.find(name)
        return Markup('<img alt="" src="{}">').format(found[0]) if found else None

    def _find(self, name: str) -> tuple[str, int, int] | None:
        from rulewright.table.picture_files import prepare
        from rulewright.table.picture_sizes import Size, media_type

        try:
            if picture_key(name) not in self._files:
                raise InputError("There is no file of that name.")
            width, height, files = prepare(self._files[picture_key(name)])
        except InputError as error:
            self.left_out[name] = str(error)
            return None
        data = files[Size.LARGE]
        return f"data:{media_type(data)};base64,{b64encode(data).decode()}", width, height
