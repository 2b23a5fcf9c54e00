"""`rulewright odds`."""

import sys
from contextlib import ExitStack
from fractions import Fraction
from functools import cache
from math import isfinite
from typing import Any

import click

from rulewright import Distribution, Expression, parse
from rulewright.chance.distribution import exact
from rulewright.cli.formula import FormulaCommand, names_option
from rulewright.cli.odds_chart import print_chart
from rulewright.cli.options import json_option, print_json
from rulewright.errors import InputError
from rulewright.notation import DEFAULT_BUDGET
from rulewright.notation.operators import BINARY, Number
from rulewright.notation.report import Report, View, to_csv, to_svg

_ROWS = 42


@click.command(cls=FormulaCommand)
@click.argument("texts", metavar="EXPRESSION...", nargs=-1, required=True)
@click.option("--at-least", is_flag=True, help="Chart the chance of each total or more.")
@click.option("--at-most", is_flag=True, help="Chart the chance of each total or less.")
@click.option("--all", "every_row", is_flag=True, help="List every total, however many there are.")
@names_option
@click.option(
    "--budget",
    type=click.FloatRange(0),
    default=DEFAULT_BUDGET,
    show_default=True,
    metavar="SECONDS",
    help="Refuse work that is reckoned to take longer.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print every total as CSV, for a spreadsheet.")
@click.option("--svg", "as_svg", is_flag=True, help="Print a chart as SVG.")
@json_option
def odds(
    texts: tuple[str, ...],
    at_least: bool,
    at_most: bool,
    every_row: bool,
    names: dict[str, Fraction],
    budget: float,
    as_csv: bool,
    as_svg: bool,
    as_json: bool,
) -> None:
    """Find the exact odds of a roll, or of several side by side.

    \b
    Examples:
      rulewright odds 4d6kh3
      rulewright odds '2d20kh1 + 5 >= 15'
      rulewright odds 2d6 1d12 --at-least
      rulewright odds 3d6 4d6kh3 --svg > abilities.svg
    """
    if at_least and at_most:
        raise InputError("Choose one of --at-least and --at-most.")
    if as_csv + as_svg + as_json > 1:
        raise InputError("Choose one of --csv, --svg and --json.")
    if any(text.strip() in BINARY for text in texts):
        raise InputError(f"Each argument is one expression, so put it in quotes: '{' '.join(texts)}'")
    view: View = "at-least" if at_least else "at-most" if at_most else "exactly"
    expressions = [parse(text.strip(), names=names) for text in texts]
    series = [(each.comment or str(each), _solve(each, budget)) for each in expressions]
    if as_json:
        values = [_to_json(each, solved, view) for each, (_, solved) in zip(expressions, series, strict=True)]
        print_json(values if len(values) > 1 else values[0])
    elif as_csv or as_svg:
        click.echo((to_csv if as_csv else to_svg)(Report(series, view)), nl=False)
    else:
        print_chart(Report(series, view), None if every_row else _ROWS)


def _solve(expression: Expression, budget: float) -> Distribution[Number]:
    with ExitStack() as stack:

        @cache
        def bar() -> Any:
            """Opened by the first report, which comes only if the work is long."""
            return stack.enter_context(
                click.progressbar(length=100, label="Working out the odds", file=sys.stderr)
            )

        return expression.odds(budget=budget, progress=lambda done: bar().update(int(100 * done) - bar().pos))


def _to_json(expression: Expression, solved: Distribution[Number], view: View) -> dict[str, Any]:
    def listed(view: View) -> dict[str, str]:
        rows = Report([("", solved)], view).weights()
        return {exact(total): exact(Fraction(weight, solved.denominator)) for total, [weight] in rows}

    mean, deviation = solved.mean, solved.deviation
    return {
        "expression": str(expression),
        "outcomes": listed("exactly"),
        **({} if view == "exactly" else {view.replace("-", "_"): listed(view)}),
        "mean": None if mean is None else exact(mean),
        "deviation": deviation if isfinite(deviation) else None,
        "unresolved": exact(solved.unresolved),
    }
