"""A random legal companion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rulewright.chance import Dice
from rulewright.systems.timelord.rules.abilities import COMMON, SPECIAL, Ability
from rulewright.systems.timelord.rules.checks import gap
from rulewright.systems.timelord.rules.creation import ROLLS, advised_cheat_death, affordable
from rulewright.systems.timelord.rules.sheet import Sheet

T = TypeVar("T")

_SPECIALS = 7


def roll_gaps(dice: Dice) -> tuple[int, ...]:
    """Roll the four gaps that add to the starting tokens."""
    return tuple(gap(dice) for _ in range(ROLLS))


def random_companion(dice: Dice, start: Sheet) -> Sheet:
    """Spend tokens as the book advises: 3s and 4s in the commons, Cheat Death, then special abilities."""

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
