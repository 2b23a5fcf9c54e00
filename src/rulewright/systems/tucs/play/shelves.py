"""What a table stores, and the ways to read it."""

from dataclasses import dataclass

from rulewright.kit import Audience, Character, HitPoints, Shelf, State, require_sheet
from rulewright.systems.tucs.rules.sheet import Card, Deed
from rulewright.systems.tucs.rules.timeline import Declaration, Effect, Intent


@dataclass(frozen=True)
class Loss:
    """A spell that was lost, and the TU at which it was."""

    spell: str
    at: int


CARDS = Shelf("sheets", Card)
DAMAGE = Shelf("damage", int)
SPENT = Shelf("spent", dict[str, int])
"""A copy counts as spent from when it is declared, and is given back if it is safely abandoned."""
CLOCK = Shelf("clock", int)
"""Two readings: the referee's, and the players', which does not stop where only hidden things happen."""
TRUE_TIME, PUBLIC_TIME = "referee", "players"
QUEUE = Shelf("queue", Declaration)
"""An action that is done stays here, and drops out of sight when a viewer's clock passes it."""
INTENTS = Shelf("intents", Intent)
EFFECTS = Shelf("effects", Effect)
"""Keyed by the bearer's id, a slash, and an id of their own."""
LOST_SPELLS = Shelf("lost_spells", tuple[Loss, ...])
SKIPPED = Shelf("skipped", bool)
FALLEN = Shelf("fallen", int)
"""The TU at which each of the dead fell."""
RESULT = Shelf("result", str)
"""How the fight has ended, until the next begins."""


def card_of(state: State, who: Character) -> Card:
    """Return a character's card, or refuse if there is none."""
    return require_sheet(state, CARDS, who)


def following(state: State, who: Character, deed: Deed) -> Deed:
    """Return what a character does after a deed, unless they choose otherwise."""
    card = state.get(CARDS, who.id)
    return card.after(deed) if card else deed


def damage_of(state: State, who: Character) -> int:
    """Return all the damage that a character has taken."""
    return state.get(DAMAGE, who.id) or 0


def hit_points(state: State, who: Character) -> HitPoints:
    """Return the hit points of a character who has a card."""
    return HitPoints.after_damage(card_of(state, who).hit_points, damage_of(state, who))


def standing(state: State, who: Character) -> bool:
    """Return whether a character is alive."""
    return state.get(FALLEN, who.id) is None


def copies_left(state: State, who: Character, deed: Deed) -> int:
    """Return how many more times a spell can be declared."""
    return max(deed.copies - (state.get(SPENT, who.id) or {}).get(deed.name, 0), 0)


def usable_deeds(state: State, who: Character) -> list[Deed]:
    """Return a character's attacks, and the spells that have a copy left."""
    card = state.get(CARDS, who.id)
    return [it for it in card.openers if not it.spell or copies_left(state, who, it)] if card else []


def effects_on(state: State, who: Character) -> list[Effect]:
    """Return the effects that a character bears."""
    return list(state.about(EFFECTS, who.id).values())


def audience_of(state: State, key: str) -> Audience:
    """Return who knows of an effect."""
    fact = state.fact(EFFECTS.name, key)
    assert fact
    return fact.audience
