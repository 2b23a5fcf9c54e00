"""Who acts first in a round."""

from dataclasses import replace

from rulewright.kit import Character, Role, in_order
from rulewright.systems.icon.rules.checks import Hand
from rulewright.systems.icon.rules.sheet import Sheet


def reacting(hand: Hand, sheet: Sheet | None) -> Hand:
    """Return a skill's hand as it is rolled for initiative, with Reaction for its edge."""
    return replace(hand, edge=sheet.edges.get("Reaction", 0) if sheet else 0)


def precedence(who: Character) -> tuple[object, ...]:
    """Return the key that orders those of equal initiative: the party first, and then by name."""
    return who.role is not Role.PARTY, in_order(who.name)
