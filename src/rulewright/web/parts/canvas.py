"""What a part of the page is drawn with."""

from dataclasses import dataclass

from rulewright.kit import CHARACTERS, Character, Move, View
from rulewright.table import Table
from rulewright.table.offers import offered
from rulewright.web.rendering import render
from rulewright.web.way_in import WayIn


def address_of(table: Table) -> str:
    """Return the address of a table's page."""
    return f"/tables/{table.charter.id}"


class Gone(Exception):
    """What a part is about is not there, or is not this viewer's to see."""


@dataclass(frozen=True)
class Canvas:
    """One viewer's view of a table, for one part."""

    table: Table
    view: View
    way_in: WayIn | None
    """The server's address for another device, if the part is drawn for a browser."""

    @property
    def base(self) -> str:
        """The address of the table's page."""
        return address_of(self.table)

    def draw(self, template: str, /, **variables: object) -> str:
        """Fill one of our templates, or the game's."""
        common = {"view": self.view, "actions": self.table.actions, "base": self.base}
        return render(template, self.view.system.package, **common | variables)

    def character(self, key: str, *, own: bool = False) -> Character:
        """Return the character with this id, or raise `Gone`."""
        who = self.view.state.get(CHARACTERS, key)
        if who is None or (own and not self.view.controls(who)):
            raise Gone
        return who

    def moves(self, who: Character | None) -> list[Move]:
        """Return a character's moves or the seat's own, which are listed once for all of a view's parts."""
        return self.view.once(offered, who)

    def require_referee(self) -> None:
        """Raise `Gone` for a player."""
        if not self.view.seat.referee:
            raise Gone
