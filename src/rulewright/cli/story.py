"""The log's lines and a test's odds, in the terminal."""

from collections.abc import Iterable, Mapping
from textwrap import indent
from typing import Any

import click

from rulewright.chance.distribution import percent
from rulewright.kit import Odds, System, Tone
from rulewright.kit.lines import spell
from rulewright.kit.odds import wording

_COLOURS = {Tone.GREAT: "bright_green", Tone.GOOD: "green", Tone.BAD: "yellow", Tone.AWFUL: "red"}
_BAR_WIDTH = 30


def print_lines(lines: Iterable[Mapping[str, Any]], system: System) -> None:
    for line in lines:
        kind, text = line["kind"], spell(line, system.rulings)
        margin = "" if kind in ("talk", "story", "title") else "  "
        click.secho(
            indent(text, margin), bold=kind in ("title", "outcome"), fg=_COLOURS.get(line.get("tone", ""))
        )


def print_odds(odds: Odds) -> None:
    width = max(len(bar.outcome) for bar in odds.bars)
    for outcome, tone, chance in odds.bars:
        bar = click.style(("█" * round(chance * _BAR_WIDTH) or "▏").ljust(_BAR_WIDTH), fg=_COLOURS.get(tone))
        click.echo(f"  {wording(outcome):{width}}  {percent(chance):>6}  {bar}  {chance}")
