"""Forecasts and sweeps in the terminal."""

from collections.abc import Sequence

import click

from rulewright.kit.forecast.exact.report import ExactForecast
from rulewright.kit.forecast.report import Report, Row
from rulewright.kit.forecast.sweep import Sweep
from rulewright.kit.forecast.tally import Ending

_BAR_WIDTH = 20
_LONGEST_FRACTION = 25
"""Characters. `--json` gives any."""
_MOST_MOVES = 12


def print_forecast(report: Report) -> None:
    """Print who wins, how long it takes, who falls and, with best play, what to do now."""
    width = max(len(row.label) for row in (*report.endings, *report.fallen))

    def print_rows(rows: list[Row]) -> None:
        for label, _, estimate in rows:
            fraction = estimate.fraction if len(estimate.fraction) <= _LONGEST_FRACTION else ""
            figures = f"{estimate.percent:>6}  {_bar(estimate.value)}  {fraction or estimate.interval}"
            click.echo(f"  {label:{width}}  {figures}".rstrip())

    click.secho(" · ".join([report.title, *report.question.changed]), bold=True)
    click.echo(report.caveat)
    print_rows(report.endings)
    click.echo(report.duration)
    click.secho("Who falls", bold=True)
    print_rows(report.fallen)
    if isinstance(report, ExactForecast) and report.options:
        _print_moves(report)
    click.echo(click.wrap_text(f"Tactic: {report.question.wording}", 100))


def _print_moves(report: ExactForecast) -> None:
    options = report.options[:_MOST_MOVES]
    width = max(len(option.move) for option in options)
    click.secho("What to do now", bold=True)
    for move, chance in options:
        click.echo(f"  {move:{width}}  {float(chance):>6.1%}  {report.cost_of(chance)}")
    if more := len(report.options) - len(options):
        click.echo(f"  --json lists {more} more.")


def print_sweep(sweep: Sweep, reports: Sequence[Report]) -> None:
    """Print a row for each value, with a bar for the first side's chance."""
    first = reports[0]
    labels = [*map(str, sweep.values), *([f"{sweep.baseline.baseline} (baseline)"] if sweep.baseline else [])]
    width = max(map(len, (sweep.name, *labels)))
    endings = [it for it in _HEADINGS if it is Ending.WIN or any(each.chance(it).value for each in reports)]
    click.secho(first.title, bold=True)
    click.echo(first.caveat if first.exact else f"{first.caveat} Each value has as many.")
    click.echo(f"  {sweep.name:{width}}" + "".join(f"  {_HEADINGS[it]:>9}" for it in endings) + "  Length")
    for label, report in zip(labels, reports, strict=True):
        chances = "".join(f"  {report.chance(it).percent:>9}" for it in endings)
        win = report.chance(Ending.WIN)
        click.echo(
            f"  {label:{width}}{chances}  {report.mean_length:12}  {_bar(win.value)}  {win.interval}".rstrip()
        )
    if sweep.baseline:
        click.echo(sweep.nearest_to_the_baseline(reports))
        click.echo(click.wrap_text(sweep.baseline.wording, 100))
    click.echo(click.wrap_text(f"Tactic: {first.question.wording}", 100))


_HEADINGS = {Ending.WIN: "Win", Ending.LOSE: "Lose", Ending.DRAW: "Both fall", Ending.UNDECIDED: "Undecided"}


def _bar(chance: float) -> str:
    return ("█" * round(chance * _BAR_WIDTH)).ljust(_BAR_WIDTH)
