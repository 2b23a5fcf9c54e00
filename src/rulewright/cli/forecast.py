"""`rulewright forecast`."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from rulewright.cli.options import json_option, print_json, seed_option
from rulewright.cli.reading import read_rulings, ruling_option
from rulewright.cli.run import MAX_SCRIPT
from rulewright.kit import View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.files import read_text
from rulewright.kit.forecast.question import MARGIN, any_seed, ask
from rulewright.kit.forecast.report import Forecast, Row
from rulewright.kit.forecast.tally import Tally, play_on
from rulewright.table.script import play

_BAR_WIDTH = 20


@click.command()
@click.argument("file", type=Path)
@click.option("--side", multiple=True, metavar="NAME", help="One of the first side, in place of the party.")
@click.option("--against", multiple=True, metavar="NAME", help="One of the other, in place of everyone else.")
@click.option("--margin", metavar="POINTS", help=f"How closely to estimate each chance.  [default: {MARGIN}]")
@ruling_option
@seed_option
@json_option
def forecast(
    file: Path,
    side: Sequence[str],
    against: Sequence[str],
    margin: str | None,
    choices: Sequence[str],
    seed: int | None,
    as_json: bool,
) -> None:
    """Simulate a fight: who wins, how long it takes, who falls.

    FILE is a script of table commands, as for `rulewright run`. The fight is played on from where the script
    ends, many times, by the game's own rules and a simple tactic.

    \b
    Example:
      rulewright forecast examples/tucs/ambush.jsonl --ruling spell-expense=0
    """
    # The seed that is printed must repeat the script's own rolls too.
    seed = any_seed() if seed is None else seed
    view = play(read_text(file, MAX_SCRIPT), seed).view(REFEREE_SEAT)
    rulings = dict(read_rulings(view.system, choices).chosen)
    fields = {"side": list(side), "against": list(against), "margin": margin, "seed": seed}
    result = foresee(view, fields | {"rulings": rulings})
    if as_json:
        print_json(result.to_json())
    else:
        print_forecast(result)


def foresee(view: View, fields: Mapping[str, object]) -> Forecast:
    question, tally = ask(view, fields), Tally()
    silent = not sys.stderr.isatty()
    with click.progressbar(length=question.fights, label="Fighting", file=sys.stderr, hidden=silent) as bar:
        while tally.fights < question.fights:
            bar.update(play_on(question, tally).fights - bar.pos)
    return Forecast(question, tally)


def print_forecast(forecast: Forecast) -> None:
    width = max(len(row.label) for row in (*forecast.endings, *forecast.fallen))

    def print_rows(rows: list[Row]) -> None:
        for label, _, estimate in rows:
            bar = "█" * round(estimate.value * _BAR_WIDTH)
            click.echo(f"  {label:{width}}  {estimate.percent:>6}  {bar:{_BAR_WIDTH}}  {estimate.interval}")

    click.secho(" · ".join([forecast.title, *forecast.question.changed]), bold=True)
    click.echo(forecast.caveat)
    print_rows(forecast.endings)
    click.echo(forecast.duration)
    click.secho("Who falls", bold=True)
    print_rows(forecast.fallen)
    click.echo(click.wrap_text(f"Tactic: {forecast.question.wording}", 100))
