"""Damage and death. What is counted is the damage, so that a card can be rewritten in mid-fight."""

from rulewright.systems.tucs.rules.sheet import Card


def is_fatal(card: Card, damage: int) -> bool:
    """Return whether this much damage in all kills."""
    return damage >= card.hit_points


def after_healing(damage: int, points: int) -> int:
    """Return the damage that is left. It counts any that went past 0 hit points."""
    return max(damage - points, 0)
