"""An adventure's test, turned into a roll that is asked of each who can make it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.adventures.adventure import PreparedTest
from rulewright.errors import InputError
from rulewright.kit import Attempt, Character, View
from rulewright.kit.parameters import Parameters
from rulewright.table import prompts, requests
from rulewright.table.rolls import attempts


class Asking(NamedTuple):
    """What one character is asked."""

    who: Character
    command: dict[str, Any]
    attempt: Attempt | None
    """None if the test names no difficulty. The command then asks the referee for one."""


def askings(view: View, test: PreparedTest, who: Sequence[Character]) -> tuple[list[Asking], list[str]]:
    """Return what is asked of `who`, or else of those named or the party, and why any is left out."""
    names, _, said = test.said.rpartition(":")
    found, reasons = [], []
    for each in [it.id for it in who] or _names(view, names.strip()) or [it.id for it in view.party]:
        name = each
        try:
            character = view.character(each)
            name = character.name
            found.append(_asking(view, character, said.strip(), test))
        except InputError as error:
            reasons.append(f"{name} is left out. {error}")
    return found, reasons


def _names(view: View, names: str) -> list[str]:
    if any(who.name == names for who in view.characters):
        return [names]
    return [name for each in re.split(",| and ", names) if (name := each.strip())]


def _asking(view: View, who: Character, said: str, test: PreparedTest) -> Asking:
    system = view.system
    slash = next((each for each in system.slashes if "/test" in each.names), requests.SLASH)
    fields = dict(slash.command(view, f"{who.id}: {said}")) | {"reason": test.reason[:200]}
    do = fields.pop("do")
    chosen = next((each for each in system.tests if each.name == do), None)
    if chosen:
        fields["secret"] = test.secret or bool(fields.get("secret"))
        command = {"do": prompts.ask.name, "test": do, **fields}
        [attempt] = attempts(view, chosen, **Parameters.of(attempts).read(fields, view))
    else:
        chosen, using = requests.test_for(view, who, fields.get("using") or said)
        command = {"do": requests.request.name, "who": who.id, "using": using, "reason": fields["reason"]}
        attempt = None
    if not chosen.reflex and (reason := system.hindrance(view.state, who)):
        raise InputError(f"{who.name} is {reason}.")
    return Asking(who, command, attempt)


def is_waiting(view: View, asking: Asking) -> bool:
    """Return whether the very same thing has been asked already, and not yet answered."""
    if asking.attempt:
        return any(it.attempt(view.state, {}) == asking.attempt for it in prompts.waiting(view, asking.who))
    asked = view.state.about(requests.REQUESTS, asking.who.id).values()
    return any(each.using == asking.command["using"] for each in asked)
