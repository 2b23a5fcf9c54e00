"""`rulewright run`."""

from pathlib import Path

import click

from rulewright.cli.options import json_option, print_json, seed_option
from rulewright.cli.story import print_lines
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.files import read_text
from rulewright.table.script import play
from rulewright.table.summary import summary

MAX_SCRIPT = 5_000_000


@click.command()
@click.argument("file", type=Path)
@seed_option
@json_option
def run(file: Path, seed: int | None, as_json: bool) -> None:
    """Play a script of table commands as the referee.

    FILE has one JSON object a line. It prints the story, or with --json the final state.

    \b
    Example:
      rulewright run examples/bolog.jsonl
    """
    table = play(read_text(file, MAX_SCRIPT), seed)
    if as_json:
        print_json(summary(table.view(REFEREE_SEAT)))
        return
    for event in table.story(REFEREE_SEAT):
        print_lines(event["lines"], table.system)
