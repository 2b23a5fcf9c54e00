"""ICON's slash commands. Each turns the rest of a line of chat into one of the table's commands."""

import re
from collections.abc import Iterable
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import Slash, View
from rulewright.kit.names import listed, nearest, quoted
from rulewright.systems.icon.drama import DIFFICULTIES
from rulewright.systems.icon.inputs import read_numbers
from rulewright.systems.icon.strike import RANGES

Command = dict[str, Any]


def _any_of(names: Iterable[str]) -> str:
    return "|".join(name.replace(" ", "[ _-]?") for name in names)


_HINDRANCES = {
    "poor_visibility": r"poor[ _-]?visibility|dark",
    "off_hand": r"off[ _-]?hand",
    "zero_gravity": r"zero[ _-]?g(?:ravity)?",
}
_NAMED = _any_of(DIFFICULTIES)
_DIFFICULTY = re.compile(
    rf"(.*?[^\s+,])[\s,]+(?:(?:vs\.?|at|against) )?(?:difficulty )?"
    rf"(?:(?:{_NAMED}) ?\(?(\d+)\)?|([-+]?\d+|{_NAMED}))",
    re.IGNORECASE,
)
_RANGE = re.compile(rf"(.*?) at ({_any_of(RANGES)}|\d+)(?: range)?", re.IGNORECASE)


def _speaker(view: View, text: str) -> tuple[str, str]:
    """The character named before a colon, or else the sender's only one, and the rest of the line."""
    name, colon, rest = text.rpartition(":")
    if colon:
        return name.strip(), rest.strip()
    if len(view.own) == 1:
        return view.own[0].id, text
    if not view.own:
        raise InputError("You have no character yet. Claim or add one under Cast.")
    raise InputError(f"Say who first, with a colon: “{view.own[0].name}: {text[:60]}”.")


def _switches(text: str, words: dict[str, str]) -> tuple[str, Command]:
    """Take words such as `dark` off the end of a line, in any order."""
    on: Command = {}
    pattern = "|".join(f"(?P<{name}>{spelling})" for name, spelling in words.items())
    while found := re.search(rf"[ ,](?:{pattern})$", text, re.IGNORECASE):
        on[str(found.lastgroup)] = True
        text = text[: found.start()].rstrip(" ,")
    return text, on


def _line(view: View, text: str, usage: str) -> tuple[str, str, str]:
    """Who, what, and the remark after a `#`."""
    said, _, remark = (part.strip() for part in text.partition("#"))
    if not said.rpartition(":")[2].strip():
        raise InputError(f"Write it as {usage}.")
    return *_speaker(view, said), remark


def _test(view: View, text: str) -> Command:
    who, said, reason = _line(view, text, "/test Sensors 7, or /test Intellect moderate")
    said, switches = _switches(said, _HINDRANCES | {"immediate": "immediate", "secret": "secret"})
    command = {"who": who, "reason": reason, **switches}
    if found := _DIFFICULTY.fullmatch(said):
        hand = read_numbers(found[1])
        using = {"pool": hand.pool, "skill": hand.skill} if hand else {"using": found[1]}
        return {"do": "test", "difficulty": found[2] or found[3], **using, **command}
    *before, last = said.split() or [""]
    if before and (close := nearest(last, DIFFICULTIES, 0.75)):
        raise InputError(f"There is no difficulty called {quoted(last)}. Did you mean {close}?")
    if "secret" in switches:
        raise InputError(f"Give the difficulty that is to be secret: a number, or {listed(DIFFICULTIES)}.")
    return {"do": "result", "using": said, **command}


def _courage(view: View, text: str) -> Command:
    who, _, points = text.rpartition(":")
    if not points.strip():
        raise InputError("Write it as /courage 2, or /courage 0 to let the dice stand.")
    return {"do": "courage", "who": who.strip(), "points": points}


def _oppose(view: View, text: str) -> Command:
    said, _, reason = text.partition("#")
    sides = re.split(r" (?:vs\.?|against) ", said, maxsplit=1, flags=re.IGNORECASE)
    if len(sides) != 2:
        raise InputError("Write it as /oppose Stealth vs Guard: Search.")
    who, using = _speaker(view, sides[0])
    against, _, theirs = (part.strip() for part in sides[1].partition(":"))
    return {
        "do": "oppose",
        "who": who,
        "using": using,
        "against": against,
        "against_using": theirs,
        "reason": reason,
    }


def _declare(view: View, text: str) -> Command:
    who, said, intent = _line(view, text, "/declare Pistol, or /declare Pistol x2 for two actions")
    found = re.fullmatch(r"(.*?[^\s+])[ ,]+[x×]?(\d+)(?: actions?)?", said, re.IGNORECASE)
    using, actions = found.groups() if found else (said, 1)
    return {"do": "declare", "who": who, "using": using, "actions": actions, "intent": intent}


def _attack(view: View, text: str) -> Command:
    who, said, _ = _line(view, text, "/attack Guard with Beam Pistol at medium")
    said, switches = _switches(said, _HINDRANCES)
    found = _RANGE.fullmatch(said)
    said, distance = found.groups() if found else (said, None)
    target, *weapon = re.split(" with ", said, maxsplit=1, flags=re.IGNORECASE)
    return {
        "do": "attack",
        "who": who,
        "target": target,
        "weapon": "".join(weapon),
        "range": distance,
        **switches,
    }


def _dodge(view: View, text: str) -> Command:
    return {"do": "dodge", "who": text.rstrip(":") or _speaker(view, "")[0]}


SLASHES = (
    Slash(("/test", "/t"), "make a test, as in /test Sensors 7 or /test Garvey: Intellect moderate", _test),
    Slash(
        ("/courage", "/c"), "spend Courage on the dice that you have just seen, as in /courage 2", _courage
    ),
    Slash(("/oppose",), "start an opposed test, as in /oppose Stealth vs Guard: Search", _oppose),
    Slash(("/rounds",), "ask for rounds", lambda view, text: {"do": "rounds"}),
    Slash(
        ("/declare", "/init"), "declare and roll initiative, as in /declare Pistol x2 # Fire twice", _declare
    ),
    Slash(("/attack",), "attack, as in /attack Guard with Beam Pistol at medium", _attack),
    Slash(("/dodge",), "dodge the next attack, or all of this round’s", _dodge),
)
