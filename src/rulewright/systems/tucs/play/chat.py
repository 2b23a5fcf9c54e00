"""The chat commands for what is done most in a fight."""

import re
from collections.abc import Callable
from typing import Any

from rulewright import InputError
from rulewright.kit import Slash, View, read_chat
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.declare import actors
from rulewright.systems.tucs.play.moves import goes_on
from rulewright.systems.tucs.play.shelves import INTENTS

_Command = dict[str, Any]

_DECLARE = "/declare Fireball at Orc 1, Orc 2, or /declare open the door speed 3"
_ATTACK = "/attack Orc 1, or /attack Orc 1 with bow"
_CONTEST = "/contest Strength vs Ogre: Dexterity"


def _cut(text: str, words: str) -> tuple[str, str]:
    """Return what comes before the first of some words, and what comes after."""
    before, *after = re.split(rf"(?:^|\s)(?:{words})\s", text, maxsplit=1, flags=re.IGNORECASE)
    return before.strip(), "".join(after).strip()


def _targets(view: View, text: str) -> list[str]:
    if any(who.name.casefold() == text.casefold() for who in view.characters):
        return [text]
    return [name for part in re.split(r",| and ", text) if (name := part.strip())]


def _declaration(view: View, who: str, action: str, targets: str) -> _Command:
    fields = {"who": who, "action": action, "target": _targets(view, targets)}
    return {"do": "declare", **fields, "sure": False, "repeat": "attacks"}


def _declare(view: View, text: str) -> _Command:
    who, said, _ = read_chat(view, text, _DECLARE)
    said, sure = re.subn(r"(?i),? sure$", "", said)
    timed = re.search(r"(?i)\b(speed|ct|casting time) (\d+)\b", said)
    if timed:
        said = said.replace(timed[0], "").replace("()", "").strip(" ,")
    action, targets = _cut(said, "at|on")
    if timed and not any(who.name.casefold() in targets.casefold() for who in view.characters):
        action, targets = said, ""  # As in "knock on the door".
    timing = {"speed" if timed[1].lower() == "speed" else "casting_time": timed[2]} if timed else {}
    return _declaration(view, who, action, targets) | timing | {"sure": bool(sure)}


def _attack(view: View, text: str) -> _Command:
    who, said, _ = read_chat(view, text, _ATTACK)
    said, sure = re.subn(r"(?i),? sure$", "", said)
    targets, weapon = _cut(said, "with")
    return _declaration(view, who, weapon, targets) | {"sure": bool(sure)}


def _act(view: View, text: str) -> _Command:
    name, _, targets = (part.strip() for part in text.partition("#")[0].rpartition(":"))
    who = [view.character(name)] if name else actors(view)
    intents = [(each, intent) for each in who if (intent := view.state.get(INTENTS, each.id))]
    again = any(goes_on(view.state, *each) for each in intents)
    return {"do": "act", "who": [each.id for each in who], "target": _targets(view, targets), "again": again}


def _next(view: View, text: str) -> _Command:
    if text.strip():
        raise InputError("Write /next alone. To count to a TU, use By hand, under More.")
    return {"do": "advance", "wait": True, "at": timeline.now(view.state)}


def _points(do: str) -> Callable[[View, str], _Command]:
    def command(view: View, text: str) -> _Command:
        who, said, _ = read_chat(view, text, f"/{do} 1d6")
        return {"do": do, "who": _targets(view, who), "points": said}

    return command


def _contest(view: View, text: str) -> _Command:
    line, _, reason = text.partition("#")
    mine, theirs = _cut(line, r"vs\.?|against")
    if not theirs:
        raise InputError(f"Write it as {_CONTEST}.")
    who, using, _ = read_chat(view, mine, _CONTEST)
    against, _, against_using = theirs.partition(":")
    fields = {"who": who, "using": using, "against": against.strip(), "against_using": against_using.strip()}
    return {"do": "contest", **fields, "reason": reason.strip()}


SLASHES = (
    Slash(("/attack",), f"declare an attack, as in {_ATTACK}", _attack),
    Slash(
        ("/declare", "/cast"),
        f"declare anything, as in {_DECLARE}. End with “sure” to give up a spell",
        _declare,
    ),
    Slash(("/act",), "carry out what is due, at another target if you name one", _act),
    Slash(("/next",), "go to the next event, for the referee", _next),
    Slash(("/damage",), "take damage, as in /damage 1d6", _points("damage")),
    Slash(("/heal",), "be healed, as in /heal 1d8", _points("heal")),
    Slash(("/contest",), f"match abilities, as in {_CONTEST}", _contest),
)
