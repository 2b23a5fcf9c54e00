"""A fight of any size in any game, set up by the game's own moves."""

from random import Random
from typing import Any

from rulewright.kit import MoveKind, Several
from rulewright.table.moves import ListedMove, list_moves
from rulewright.testing import Evening
from rulewright.testing.made_up import completed

GAMES = {
    "timelord": ("Jamie", "Drekkar"),
    "tugs": ("Aldith", "Wolf"),
    "icon": ("Okoro", "Guard"),
    "tucs": ("Bolog", "Orc"),
}
"""Each with its ready-made hero and foe."""


class Battle:
    """Half are heroes and half are foes, with every sheet open, so that every move has its odds."""

    def __init__(self, game: str, size: int, **store: Any) -> None:
        self.evening = Evening(game, **store)
        self.table, self.referee = self.evening.table, self.evening.referee
        hero, foe = GAMES[game]
        self.referee("add", example=hero, name="Hero", role="party", count=size // 2)
        self.referee("add", example=foe, name="Foe", role="open", count=size // 2)
        self.heroes = [f"Hero {number}" for number in range(1, size // 2 + 1)]
        self.player = self.evening.join("Ann")
        self.player("claim", who="Hero 1")
        for name in ("Foe 1", "Hero 2"):
            self._send_for_the_side(self.attack(name), name)

    def attack(self, who: str) -> dict[str, Any]:
        """Return an attack that spares the player's hero, whose moves it might cut down to answers."""
        moves = self.moves(who)
        # Someone who has declared may be offered attacks only as a change of plan.
        attacks = [it for it in moves if it.kind is MoveKind.ATTACK] or [
            it for it in moves if "target" in it.command and not it.needs
        ]
        return next(command for command in map(self.command, attacks) if "'Hero 1'" not in repr(command))

    def _send_for_the_side(self, command: dict[str, Any], name: str) -> None:
        """Where one command can declare for many, the whole side declares."""
        side = [each.replace("Hero", name.split()[0]) for each in self.heroes if each != "Hero 1"]
        if self.takes_many(command):
            self.table.do(self.referee.seat, command | {"who": side})

    def moves(self, who: str | None) -> list[ListedMove]:
        return list_moves(self.table, self.referee.seat, who)

    def command(self, move: ListedMove) -> dict[str, Any]:
        return completed(self.evening, move, Random(0))

    def takes_many(self, command: dict[str, Any]) -> bool:
        parameters = self.table.actions[command["do"]].parameters
        return "who" in parameters and isinstance(parameters["who"].input, Several)
