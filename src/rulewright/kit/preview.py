"""An action's odds, found by running the action itself up to its first die."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rulewright.chance import TracedDice
from rulewright.errors import InputError
from rulewright.kit.audience import Audience
from rulewright.kit.chances import Chance
from rulewright.kit.lines import Kind
from rulewright.kit.odds import Odds
from rulewright.kit.scene import Outcome, Scene
from rulewright.kit.sheets import NoSheet
from rulewright.kit.view import View


def preview(function: Callable[..., None], view: View, /, **arguments: Any) -> list[Odds]:
    """Return the odds that an action expects, and those of its first roll.

    The action runs on the asker's view in place of the whole state, so it has no secret to give away.
    """
    scene = _Preview(view)
    try:
        function(scene, **arguments)
    except _DieFalls:
        pass
    except NoSheet as error:
        if view.seat.referee:
            raise
        message = f"{error.who.name} has numbers that the referee has not shown, so there are no odds to see."
        raise InputError(message) from None
    return scene.odds


class _DieFalls(Exception):
    """What follows depends on the dice, so the preview is over."""


class _NoDice(TracedDice):
    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        raise _DieFalls


class _Preview(Scene):
    def __init__(self, view: View) -> None:
        super().__init__(view.state, view, _NoDice(), "preview", "")
        self.odds: list[Odds] = []

    def expect(self, odds: Iterable[Odds]) -> None:
        self.odds += odds

    def roll(
        self,
        chance: Chance[Outcome],
        *,
        seen: Audience,
        secret: Audience,
        known: Audience | None = None,
        worded: Mapping[Outcome, str] | None = None,
        texts: Mapping[Outcome, str] | None = None,
    ) -> Outcome:
        if self.view.admits(secret):
            if all(each.label != chance.label for each in self.odds):
                self.odds.insert(0, chance.odds())
        elif not self.odds:
            raise InputError("Only the referee knows what this roll is up against, and so its odds.")
        raise _DieFalls

    def refuse_for_now(self, message: str) -> None:
        pass

    def write(self, audience: Audience, kind: Kind, text: str, **details: Any) -> None:
        pass
