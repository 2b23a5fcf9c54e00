"""What a game supplies so that its fights can be forecast."""

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.kit.characters import Character
from rulewright.kit.rulings import Ruling
from rulewright.kit.scene import Scene
from rulewright.kit.state import State
from rulewright.kit.view import View

Sides = tuple[list[Character], list[Character]]


@dataclass(frozen=True, kw_only=True)
class Tactic:
    """It only chooses. Whatever happens must come from calling the game's actions."""

    wording: str
    """How everyone fights, for whoever reads the forecast."""
    unit: str
    """What the length of a fight is counted in, in the singular."""
    longest: int
    """The length at which a fight is given up as undecided."""
    standing: Callable[[State, Character], bool]
    step: Callable[[Scene, Sides], int]
    """Given who is standing on each side, play on to where the fight could end. Returns the time taken."""
    rulings: tuple[Ruling, ...] = ()
    """The settings that bear on a fight, for a page to offer."""

    def fighters(self, view: View) -> list[Character]:
        """Those who could take part: they have a sheet, and are on their feet."""
        return [who for who in view.characters if view.subject(who) and self.standing(view.state, who)]
