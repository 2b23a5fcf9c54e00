"""Experience: one roll after an adventure, for one point of one special ability."""

from dataclasses import replace

from rulewright import InputError
from rulewright.kit import Rulings
from rulewright.systems.timelord.rules.abilities import Ability
from rulewright.systems.timelord.rules.checks import HARDEST_DIFFERENCE
from rulewright.systems.timelord.rules.rulings import EXPERIENCE_CAP
from rulewright.systems.timelord.rules.sheet import Sheet


def learning_difficulty(total: int, successes: int, unrelated: int) -> int:
    """Return the difficulty of reaching a total. The adventures since the last attempt are the ability."""
    return total + successes + unrelated


def goal(sheet: Sheet, rulings: Rulings, ability: Ability, unrelated: int = 0) -> tuple[Ability, int]:
    """Return an ability as it would be with one more point, and the difficulty of learning that."""
    cap = sheet.value(ability.under)
    if ability.common:
        raise InputError(f"{ability.name} is a common ability, and experience raises only special ones.")
    if not cap or (ability.value >= cap and rulings[EXPERIENCE_CAP]):
        limit = f"{ability.under} {cap}"
        raise InputError(f"{ability.name} cannot pass {limit} (house ruling: {EXPERIENCE_CAP.id}).")
    raised = replace(ability, value=ability.value + 1)
    return raised, learning_difficulty(cap + raised.value, sheet.successes, unrelated)


def adventures_to_wait(sheet: Sheet, difficulty: int) -> int:
    """Return how many more adventures it takes to have any chance."""
    return max(max(difficulty - HARDEST_DIFFERENCE, 1) - sheet.adventures, 0)
