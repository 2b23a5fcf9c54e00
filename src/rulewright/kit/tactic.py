"""What a game supplies so that its fights can be forecast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rulewright.chance import Dice
from rulewright.kit.characters import Character
from rulewright.kit.plans import plan_of
from rulewright.kit.rulings import Ruling
from rulewright.kit.scene import Scene
from rulewright.kit.state import State
from rulewright.kit.view import View

Sides = tuple[list[Character], list[Character]]
"""The party's side of a fight, and then the other."""


class Fight(Protocol):
    """A fight as one small value, which the game's pure rules move on with no table to pay for."""

    @property
    def length(self) -> int:
        """How long it has lasted, in the tactic's unit."""

    @property
    def standing(self) -> tuple[Sequence[str], Sequence[str]]:
        """The ids of those on each side who can still fight."""

    def step(self, dice: Dice) -> "Fight":
        """Return the fight at the next point where it could end, with everyone following the tactic."""


@dataclass(frozen=True, kw_only=True)
class Tactic:
    """How everyone fights in a forecast. It only chooses: what comes of a choice is for the game's rules."""

    wording: str
    """How everyone fights, for whoever reads the forecast."""
    unit: str
    """What the length of a fight is counted in, in the singular."""
    longest: int
    """The length at which a fight is given up as undecided."""
    standing: Callable[[State, Character], bool]
    """Whether a character at the table is able to fight."""
    begin: Callable[[View, Sides], Fight] | None = None
    """Returns the fight as it stands at the table."""
    step: Callable[[Scene, Sides], int] | None = None
    """In place of `begin`, and slower: plays on by the game's actions, and returns the time that it took."""
    rulings: tuple[Ruling, ...] = ()
    """The settings that bear on a fight, for a page to offer."""
    on_a_plan: str = ""
    """What to add to the wording when there is a plan on the table."""

    def wording_at(self, state: State) -> str:
        """Return how everyone fights at this table."""
        return f"{self.wording} {self.on_a_plan}" if self.on_a_plan and plan_of(state) else self.wording

    def fighters(self, view: View) -> list[Character]:
        """Return those who could take part: they have a sheet, and are on their feet."""
        return [who for who in view.characters if view.subject(who) and self.standing(view.state, who)]
