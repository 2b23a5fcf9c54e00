"""Reading the part of a chat command that every game's share: who, what, and why."""

from typing import NamedTuple

from rulewright.errors import InputError
from rulewright.kit.view import View


class ChatLine(NamedTuple):
    """A line such as `Tegan: TARDIS 6 # to get home`, in its three parts."""

    who: str
    """The name before a colon, or else the id of the sender's only character."""
    said: str
    remark: str


def read_chat(view: View, text: str, usage: str) -> ChatLine:
    """Split the rest of a slash command's line. If it says nothing, the refusal shows `usage`."""
    before, _, remark = text.partition("#")
    name, _, said = (part.strip() for part in before.rpartition(":"))
    if not said:
        raise InputError(f"Write it as {usage}.")
    return ChatLine(name or _only_character(view, said), said, remark.strip())


def _only_character(view: View, said: str) -> str:
    if len(view.own) == 1:
        return view.own[0].id
    if not view.own:
        raise InputError("You have no character yet. Claim or make one first.")
    raise InputError(f"Say who first, with a colon: “{view.own[0].name}: {said[:60]}”.")
