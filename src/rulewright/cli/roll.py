"""`rulewright roll`."""

from fractions import Fraction

import click

import rulewright
from rulewright.chance.distribution import exact
from rulewright.cli.formula import FormulaCommand, names_option
from rulewright.cli.options import dice_option, json_option, print_json, seed_option


@click.command(cls=FormulaCommand)
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@seed_option
@dice_option
@names_option
@json_option
def roll(
    words: tuple[str, ...],
    seed: int | None,
    faces: list[int] | None,
    names: dict[str, Fraction],
    as_json: bool,
) -> None:
    """Roll dice, and show each one.

    \b
    Examples:
      rulewright roll 4d6kh3
      rulewright roll '2d20kh1 + 5 # to hit'
      rulewright roll '3d6!' --dice 6,3,5,2
      rulewright roll 'd20 + Strength >= 15' --set Strength=3
    """
    result = rulewright.roll(" ".join(words).strip(), names=names, seed=seed, dice=faces)
    if not as_json:
        click.echo(result)
        return
    print_json(
        {
            "total": result.total if isinstance(result.total, int) else exact(result.total),
            "expression": result.expression,
            "comment": result.comment,
            "text": str(result),
            "faces": [die.face for die in result.dice],
            "dice": [die._asdict() for die in result.dice],
        }
    )
