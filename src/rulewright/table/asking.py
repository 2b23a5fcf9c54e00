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

_LONGEST_TEST = 6
"""Words of an ability and its difficulty, where a purpose may follow them."""
_MOST_TRIED = 10
"""Characters for whom those words are tried."""
_NUMBER_THEN_WORDS = re.compile(r"(.*?\d(?: secret)?),? ([^\W\d].*)")


class Asking(NamedTuple):
    """What one character is asked."""

    who: Character
    command: dict[str, Any]
    attempt: Attempt | None
    """None if the test names no difficulty. The command then asks the referee for one."""


def askings(view: View, test: PreparedTest, who: Sequence[Character]) -> tuple[list[Asking], list[str]]:
    """Return what is asked of `who`, or else of those named or the party, and why any is left out.

    If all are left out, there is just one reason.
    """
    names, _, said = test.said.rpartition(":")
    said = said.strip()
    found, refusals, with_sheets = [], [], []
    for each in [it.id for it in who] or _names(view, names.strip()) or [it.id for it in view.party]:
        name = each
        try:
            character = view.character(each)
            name = character.name
            with_sheets += [character] if view.subject(character) else []
            found.append(_asking(view, character, said, test))
        except InputError as error:
            refusals.append((name, str(error)))
    if found or not refusals:
        return found, [f"{name} is left out. {reason}" for name, reason in refusals]
    return [], [_why_no_one(view, with_sheets[:_MOST_TRIED], said, test) if with_sheets else refusals[0][1]]


def _why_no_one(view: View, tried: list[Character], said: str, test: PreparedTest) -> str:
    """Return the likeliest reason that a test failed for all. Often its purpose has no # before it."""
    reason = _refusal(view, tried[0], said, test)
    if found := _NUMBER_THEN_WORDS.fullmatch(said):
        refusals = [_refusal(view, who, found[1].removesuffix(" secret"), test) for who in tried]
        advice = _put_a_mark(found[1], found[2])
        if not all(refusals):
            return advice
        return reason if refusals[0] == reason else f"{refusals[0]} {advice}"
    words = said.split()
    # A single word after an ability is more likely to be a difficulty that is mistyped.
    for count in range(min(len(words) - 2, _LONGEST_TEST), 0, -1):
        head, rest = " ".join(words[:count]), " ".join(words[count:])
        if not said[-1].isdigit() and not all(_refusal(view, who, head, test) for who in tried):
            return _put_a_mark(head, rest)
    return reason


def _put_a_mark(test: str, purpose: str) -> str:
    return f"Put # before the purpose: {test} # {purpose}"


def _refusal(view: View, who: Character, said: str, test: PreparedTest) -> str:
    """Return why a character cannot be asked something, or nothing if they can."""
    try:
        _asking(view, who, said, test)
    except InputError as error:
        return str(error)
    return ""


def _names(view: View, names: str) -> list[str]:
    if any(who.name == names for who in view.characters):
        return [names]
    return [name for each in re.split(",| and ", names) if (name := each.strip())]


def _asking(view: View, who: Character, said: str, test: PreparedTest) -> Asking:
    system = view.system
    if view.subject(who) is None:
        raise InputError(f"{who.name} has no sheet to test.")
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
