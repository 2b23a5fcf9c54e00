"""A character at a glance, for its row and for its player's strip."""

from dataclasses import dataclass

from rulewright.kit.hit_points import HitPoints


@dataclass(frozen=True, kw_only=True)
class Status:
    """How a character stands, as far as one viewer may know. Leave out what they may not."""

    health: HitPoints | None = None
    """Drawn as boxes, or as a bar if there are many."""
    words: str = ""
    """Its health in a few words, such as "3 Wounds", "7 of 12" or "Down"."""
    down: bool = False
    """Whether it is out of the fight."""
    dead: bool = False
    """If so, no form offers it."""
    pools: tuple[str, ...] = ()
    """What it has to spend, such as "Courage 3"."""
    intent: str = ""
    """What it is about to do, in words that follow its name: "will dodge"."""
    awaited: bool = False
    """Whether the table is waiting for it to act or declare."""
