"""ICON's slash commands. Each turns the rest of a line of chat into one of the table's commands."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from rulewright import InputError
from rulewright.kit import Character, Slash, View, fold, listed, nearest, quoted, read_chat, whole_number
from rulewright.systems.icon.files.phrases import read_numbers
from rulewright.systems.icon.play.answers import waiting_for
from rulewright.systems.icon.play.open_rolls import OpenRoll, Stage
from rulewright.systems.icon.play.shelves import ROUND, WON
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
_ROUNDS = {"next": "next-round", "end": "free-posting"}
_RANGE = re.compile(rf"(.*?) at ({_any_of(RANGES)}|\d+)(?: range)?", re.IGNORECASE)


def _only_character(view: View, text: str) -> str:
    """Return the id of the sender's only character, for a line in which a colon names no one."""
    return read_chat(view, re.sub("[:#]", "", text), "/act opens the hatch").who


def _switches(text: str, words: dict[str, str]) -> tuple[str, Command]:
    """Take words such as `dark` off the end of a line, in any order."""
    on: Command = {}
    pattern = "|".join(f"(?P<{name}>{spelling})" for name, spelling in words.items())
    while found := re.search(rf"[ ,](?:{pattern})$", text, re.IGNORECASE):
        on[str(found.lastgroup)] = True
        text = text[: found.start()].rstrip(" ,")
    return text, on


def _test(view: View, text: str) -> Command:
    who, said, reason = read_chat(view, text, "/test Sensors 7, or /test Intellect moderate")
    if said.endswith("?"):
        return {"do": "request", "who": who, "using": said.rstrip("? "), "reason": reason}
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


def _answer(view: View, text: str, *stages: Stage) -> tuple[str, Command]:
    """Return what a line such as `Garvey: 2 for Stealth # why` says, and the fields that pick its roll."""
    line, _, reason = text.partition("#")
    before, *which = re.split(r"(?:^|\s)(?:for|on)\s", line, maxsplit=1, flags=re.IGNORECASE)
    name, _, said = (part.strip() for part in before.rpartition(":"))
    if not which:
        return said, {"who": name, "reason": reason}
    roll, who = _pick_roll(
        waiting_for(view, stages, view.character(name) if name else None), which[0].strip()
    )
    return said, {"who": who.id, "roll": roll.key, "reason": reason}


def _pick_roll(waiting: list[tuple[OpenRoll, Character]], which: str) -> tuple[OpenRoll, Character]:
    """Return the waiting roll that has this number in the list, or these words in its name."""
    names = [f"{who.name} {roll.parts[who].purpose} {roll.parts[who].using}" for roll, who in waiting]
    number = whole_number(which)
    fits = [
        at for at, name in enumerate(names) if (number == at + 1 if number else fold(which) in fold(name))
    ]
    if len(fits) == 1:
        return waiting[fits[0]]
    if not waiting:
        raise InputError("No roll of yours is waiting for that.")
    rolls = listed(f"({at}) {roll.parts[who].purpose}" for at, (roll, who) in enumerate(waiting[:5], 1))
    raise InputError(f"{quoted(which)} fits {'several' if fits else 'none'} of {rolls}. Give its number.")


def _courage(view: View, text: str) -> Command:
    points, fields = _answer(view, text, Stage.COURAGE)
    if not points:
        raise InputError("Write it as /courage 2, or /courage 0 to let the dice stand.")
    return {"do": "courage", "points": points, **fields}


def _oppose(view: View, text: str) -> Command:
    usage = "/oppose Stealth vs Guard: Search"
    said, _, reason = text.partition("#")
    sides = re.split(r" (?:vs\.?|against) ", said, maxsplit=1, flags=re.IGNORECASE)
    if len(sides) != 2:
        raise InputError(f"Write it as {usage}.")
    who, using, _ = read_chat(view, sides[0], usage)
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
    who, said, reason = read_chat(view, text, usage)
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
    said, fields = _answer(view, text, Stage.ROLL, Stage.DAMAGE)
    hits = waiting_for(view, [Stage.DAMAGE], view.character(fields["who"]) if fields["who"] else None)
    if not said and any(fields.get("roll") in (None, roll.key) for roll, _ in hits):
        return {"do": "roll-damage", **fields}
    using, switches = _switches(f" {said}", _HINDRANCES)
    return {"do": "throw", "using": using, **fields, **switches}


def _rounds(view: View, text: str) -> Command:
    word, _, reason = (part.strip() for part in text.partition("#"))
    if not word:
        return {"do": "rounds", "reason": reason}
    if word.lower() not in _ROUNDS:
        raise InputError("Write /rounds alone. The referee also has /rounds next and /rounds end.")
    only_a_fight = view.state.get(WON) is not None and view.state.get(ROUND) is None
    return {"do": "end-fight" if only_a_fight and word.lower() == "end" else _ROUNDS[word.lower()]}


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
    who, said, reason = read_chat(view, text, "/heal Okoro, or /heal Okoro with Surgery")
    patient, *using = re.split(" with ", said, maxsplit=1, flags=re.IGNORECASE)
    return {"do": "heal", "who": who, "patient": patient, "using": "".join(using), "reason": reason}


def _declare(view: View, text: str) -> Command:
    who, said, intent = read_chat(view, text, "/declare Pistol, or /declare Pistol x2 for two actions")
    found = re.fullmatch(r"(.*?[^\s+])[ ,]+[x×]?(\d+)(?: actions?)?", said, re.IGNORECASE)
    using, actions = found.groups() if found else (said, 1)
    return {"do": "declare", "who": who, "using": using, "actions": actions, "intent": intent}


def _attack(view: View, text: str) -> Command:
    who, said, reason = read_chat(view, text, "/attack Guard with Beam Pistol at medium")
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
        "reason": reason,
        **switches,
    }


def _dodge(view: View, text: str) -> Command:
    said, _, reason = text.partition("#")
    name, *using = re.split(r"(?:^|[\s:])with\s", said, maxsplit=1, flags=re.IGNORECASE)
    who = name.strip(": ") or _only_character(view, "dodge")
    return {"do": "dodge", "who": who, "using": "".join(using), "reason": reason}


def _improve(view: View, text: str) -> Command:
    who, said, _ = read_chat(view, text, "/improve Dodge 3, Ally")
    return {"do": "improve", "who": who, "buy": said}


def _item(do: str, usage: str, view: View, text: str) -> Command:
    who, said, _ = read_chat(view, text, usage)
    return {"do": do, "who": who, "item": said}


def _look_up(view: View, text: str) -> Command:
    return {"do": "look-up", "term": text}


SLASHES = (
    Slash(("/test", "/t"), "make a test, as in /test Sensors 7 or /test Garvey: Intellect moderate", _test),
    Slash(
        ("/courage", "/c"), "spend Courage on the dice that you have just seen, as in /courage 2", _courage
    ),
    Slash(("/oppose", "/contest"), "start an opposed test, as in /oppose Stealth vs Guard: Search", _oppose),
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
    Slash(("/improve",), "spend experience or left-over points, as in /improve Dodge 3, Ally", _improve),
    Slash(
        ("/take",), "pick up an item or a weapon, as in /take Knife", partial(_item, "pick-up", "/take Knife")
    ),
    Slash(("/drop",), "drop an item or a weapon, as in /drop Knife", partial(_item, "drop", "/drop Knife")),
    Slash(("/lookup",), "say what a term or a difficulty means, as in /lookup Drama Die", _look_up),
)
