"""Items that pass from one character to another, in a game that has belongings."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import (
    Belongings,
    By,
    Character,
    Move,
    Scene,
    Slash,
    Text,
    View,
    Who,
    action,
    pick_short,
    read_chat,
)

_USAGE = "/give torch to Jamie"


def carried(view: View, who: Character) -> list[str]:
    """Return the names of what a character could hand over, as far as this person knows."""
    belongings: Belongings | None = view.system.belongings
    return list(dict.fromkeys(belongings.carried(view, who))) if belongings and view.subject(who) else []


@action("Hand over an item", by=By.ANYONE, name="hand-over")
def hand_over(
    scene: Scene,
    who: Annotated[Character, Who("From", own=True)],
    item: Annotated[str, Text("Item", 200)],
    to: Annotated[Character, Who("To", own=False)],
) -> None:
    """Move an item between two sheets. The referee may also take one from someone who is down."""
    if who == to:
        raise InputError(f"Choose someone other than {who.name} to have it.")
    if not scene.view.seat.referee:
        scene.require_able(who)
    name = pick_short(item, carried(scene.view, who), f"item of {who.name}’s")
    scene.tell(scene.among(who.seen, to.seen), f"{to.name} gets {name} from {who.name}.")
    scene.view.system.belongings.hand_over(scene, who, to, name)


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a move for each item, if there is anyone to take it."""
    able = view.seat.referee or not view.system.hindrance(view.state, who)
    if able and any(other != who for other in view.once(_two_with_sheets)):
        for item in carried(view, who):
            yield Move(f"Hand over {item}", hand_over, {"who": who, "item": item}, needs=("to",))


def _two_with_sheets(view: View) -> list[Character]:
    return list(islice(filter(view.subject, view.characters), 2))


def _from_chat(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, _USAGE)
    *item, to = re.split(r" to ", said, flags=re.IGNORECASE)
    if not item:
        raise InputError(f"Say who gets it, as in {_USAGE}.")
    return {"do": hand_over.name, "who": who, "item": " to ".join(item), "to": to}


SLASH = Slash(("/give",), f"hand over an item, as in {_USAGE}", _from_chat)
