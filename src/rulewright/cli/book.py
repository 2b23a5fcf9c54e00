"""`rulewright book`."""

import click

from rulewright.cli.book_check import check
from rulewright.cli.book_files import draw_map, export, import_
from rulewright.cli.book_play import play
from rulewright.cli.book_solve import solve


@click.group(commands=[play, check, solve, import_, export, draw_map])
def book() -> None:
    """Play, check, solve and print gamebooks.

    BOOK is a Twee file, Twine's HTML, plain numbered text, or the name of a book that ships.

    \b
    Examples:
      rulewright book play switchback
      rulewright book solve cellar.twee
    """
