"""A random legal companion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from rulewright.chance import Dice
from rulewright.kit import Output, Rulings, Text, tool
from rulewright.systems.timelord.abilities import COMMON, SPECIAL, Ability
from rulewright.systems.timelord.creation import ROLLS, advised_cheat_death, affordable
from rulewright.systems.timelord.difference import gap
from rulewright.systems.timelord.sheet import SHEETS, Sheet
from rulewright.systems.timelord.writing import write

T = TypeVar("T")

_SPECIALS = 7


def roll_gaps(dice: Dice) -> tuple[int, ...]:
    return tuple(gap(dice) for _ in range(ROLLS))


def random_companion(dice: Dice, start: Sheet) -> Sheet:
    """The book's advice: 3s and 4s in the common abilities, Cheat Death, then specials as tokens allow."""

    def one_of(options: Sequence[T]) -> T:
        return options[dice.roll(len(options)) - 1]

    def buy(sheet: Sheet, ability: Ability, wanted: Sequence[int]) -> Sheet:
        values = [value for value in wanted if value in affordable(sheet, ability)]
        return sheet.having(ability, one_of(values)) if values else sheet

    sheet = replace(
        start, abilities=tuple(Ability(name, name, 3) for name in COMMON), equipment=(), rank=None
    )
    cheat_death = sheet.ability("Cheat Death")
    sheet = sheet.having(cheat_death, advised_cheat_death(3))
    for _ in range(3):
        name = one_of(list(COMMON))
        sheet = buy(sheet, Ability(name, name), [value for value in (2, 4, 4, 4) if value in COMMON[name]])
    sheet = sheet.having(cheat_death, advised_cheat_death(sheet.value("Strength")))
    for _ in range(_SPECIALS):
        special = sheet.ability(one_of([name for name in SPECIAL if not sheet.value(name)]))
        sheet = buy(sheet, special, (1, 1, 2))
    return sheet


@tool(name="companion", example="--name Polly --out polly.toml")
def companion_tool(
    dice: Dice, rulings: Rulings, name: Annotated[str, Text("Name", 60)] = "Companion"
) -> Output:
    """Make a random legal companion from tokens."""
    sheet = random_companion(dice, Sheet(name, rolls=roll_gaps(dice)))
    return Output(write(sheet), SHEETS.dump(sheet))
