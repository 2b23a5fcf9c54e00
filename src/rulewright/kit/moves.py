"""A move: a command that someone may send now, with a label for its button."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any

from rulewright.kit.action import Action
from rulewright.kit.characters import Character
from rulewright.kit.test import Test
from rulewright.kit.view import View


class MoveKind(StrEnum):
    """What sort of thing a move is. Moves are listed in this order."""

    ANSWER = "answer"
    """The table is waiting for it."""
    ATTACK = "attack"
    OTHER = "other"
    HURT = "hurt"
    """Damage to the character itself. It needs one number, and is the minus on the referee's row."""
    HEAL = "heal"
    """The same for healing, and the plus."""
    TEST = "test"
    """A test of something on the sheet."""


# Not frozen, since that takes six times as long to make, and a change of state can make hundreds.
@dataclass(slots=True)
class Move:
    """One thing to do, such as "Dirk at Guard 2". List it only if the table would accept it now."""

    label: str
    action: Action | Test
    fields: Mapping[str, object] = field(default_factory=dict)
    """The command's fields, as JSON. A `Character` may stand for its name."""
    _: KW_ONLY
    kind: MoveKind = MoveKind.OTHER
    needs: tuple[str, ...] = ()
    """Fields that the sender must still fill in, such as a difficulty."""
    options: tuple[str, ...] | None = None
    """The other fields that its form offers, if not all of its action's."""
    often: bool = False
    """Whether it gets a button on the main screen, as answers and attacks do."""
    in_panel: bool = False
    """Whether it is an answer that a pinned panel draws. The main screen then has no other button for it."""
    rare: bool = False
    """Whether it is folded away among all of the moves, as buying a level may be."""
    confirm: str = ""
    """A question to ask first, if it destroys something that undo cannot bring back."""
    towards: str = ""
    """The area that it takes the character to. Moving the figure there on the plan then makes this move."""

    def command(self, view: View) -> dict[str, Any]:
        """Return the command for this person to send."""
        return {"do": self.action.name} | {name: _to_json(view, it) for name, it in self.fields.items()}


def _to_json(view: View, value: object) -> object:
    if isinstance(value, Character):
        return view.name_for(value)
    if isinstance(value, list | tuple):
        return [_to_json(view, each) for each in value]
    return str(value) if isinstance(value, StrEnum) else value
