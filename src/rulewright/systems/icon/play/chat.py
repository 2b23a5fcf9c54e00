"""ICON's slash commands. Each turns the rest of a line of chat into one of the table's commands."""

import re
from collections.abc import Iterable
from typing import Any

from rulewright import InputError
from rulewright.kit import Slash, View, fold, listed, nearest, quoted
from rulewright.systems.icon.files.phrases import read_numbers
from rulewright.systems.icon.play.open_rolls import Stage, open_rolls
from rulewright.systems.icon.rules.checks import DIFFICULTIES
from rulewright.systems.icon.rules.combat import RANGES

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
_TOTAL_AND_TRIES = re.compile(
    r"(.*?[^\s+,])[\s,]+(\d+)[\s,]*(?:in |[x×] ?)(\d+)(?: tr(?:y|ies))?", re.IGNORECASE
)
_ROUNDS = {"": "rounds", "next": "next-round", "end": "free-posting"}
_RANGE = re.compile(rf"(.*?) at ({_any_of(RANGES)}|\d+)(?: range)?", re.IGNORECASE)


def _speaker(view: View, text: str) -> tuple[str, str]:
    """Return the character named before a colon, or else the sender's only one, and the rest."""
    name, colon, rest = text.rpartition(":")
    return (name.strip(), rest.strip()) if colon else (_only_character(view, text), text)


def _only_character(view: View, text: str) -> str:
    if len(view.own) == 1:
        return view.own[0].id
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
    """Return who, what, and the remark after a `#`."""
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


def _team(view: View, text: str, usage: str) -> tuple[str, Command]:
    """Return what is attempted, and the fields for the speaker and those named after `with`."""
    who, said, reason = _line(view, text, usage)
    said, switches = _switches(said, {"secret": "secret"})
    task, *others = re.split(r",? with ", said, maxsplit=1, flags=re.IGNORECASE)
    helpers = filter(None, map(str.strip, re.split(r",| and ", "".join(others), flags=re.IGNORECASE)))
    task, earlier = _switches(task, {"secret": "secret"})
    return task, {"team": [who, *helpers], "reason": reason, **switches, **earlier}


def _combine(view: View, text: str) -> Command:
    usage = "/combine Engineering 21 with Okoro and Sefa"
    task, fields = _team(view, text, usage)
    if not (found := _DIFFICULTY.fullmatch(task)):
        raise InputError(f"Give the skill and then the difficulty, as in {usage}.")
    return {"do": "combine", "using": found[1], "difficulty": found[2] or found[3], **fields}


def _extend(view: View, text: str) -> Command:
    usage = "/extend Computers 30 in 4 tries with Okoro"
    task, fields = _team(view, text, usage)
    if not (found := _TOTAL_AND_TRIES.fullmatch(task)):
        raise InputError(f"Give the skill, the total and the tries, as in {usage}.")
    return {"do": "extend", "using": found[1], "total": found[2], "tries": found[3], **fields}


def _throw(view: View, text: str) -> Command:
    """Roll whichever dice are wanted: a hit's damage, or else a part in someone's test."""
    name, _, said = (part.strip() for part in text.rpartition(":"))
    meant = [view.character(name)] if name else view.own
    if not said and any(who in meant for roll in open_rolls(view.state) for who in roll.at(Stage.DAMAGE)):
        return {"do": "roll-damage", "who": name}
    using, switches = _switches(f" {said}", _HINDRANCES)
    return {"do": "throw", "who": name, "using": using, **switches}


def _rounds(view: View, text: str) -> Command:
    if text.lower() not in _ROUNDS:
        raise InputError("Write /rounds alone. The referee also has /rounds next and /rounds end.")
    return {"do": _ROUNDS[text.lower()]}


def _act(view: View, text: str) -> Command:
    """Read a deed. It is prose, so a colon counts only after one of the sender's characters."""
    name, _, rest = text.partition(":")
    named = next((who for who in view.own if fold(who.name) == fold(name)), None)
    if not (rest if named else text).strip():
        raise InputError("Write it as /act opens the hatch.")
    who, deed = (named.id, rest) if named else (_only_character(view, text), text)
    deed, switches = _switches(deed, {"immediate": "immediate"})
    return {"do": "act", "who": who, "text": deed, **switches}


def _heal(view: View, text: str) -> Command:
    who, said, _ = _line(view, text, "/heal Okoro, or /heal Okoro with Surgery")
    patient, *using = re.split(" with ", said, maxsplit=1, flags=re.IGNORECASE)
    return {"do": "heal", "who": who, "patient": patient, "using": "".join(using)}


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
    return {"do": "dodge", "who": text.rstrip(":") or _only_character(view, "")}


SLASHES = (
    Slash(("/test", "/t"), "make a test, as in /test Sensors 7 or /test Garvey: Intellect moderate", _test),
    Slash(
        ("/courage", "/c"), "spend Courage on the dice that you have just seen, as in /courage 2", _courage
    ),
    Slash(("/oppose",), "start an opposed test, as in /oppose Stealth vs Guard: Search", _oppose),
    Slash(("/combine",), "start a team effort, as in /combine Engineering 21 with Okoro", _combine),
    Slash(("/extend",), "start a long task, as in /extend Computers 30 in 4 tries", _extend),
    Slash(("/throw",), "roll the dice that are waiting for you", _throw),
    Slash(("/rounds",), "ask for rounds; the referee adds next or end", _rounds),
    Slash(
        ("/declare", "/init"), "declare and roll initiative, as in /declare Pistol x2 # Fire twice", _declare
    ),
    Slash(("/attack",), "attack, as in /attack Guard with Beam Pistol at medium", _attack),
    Slash(("/dodge",), "dodge the next attack, or all of this round’s", _dodge),
    Slash(("/act",), "take an action with no roll, as in /act opens the hatch", _act),
    Slash(("/heal",), "treat a wound, as in /heal Okoro", _heal),
)
