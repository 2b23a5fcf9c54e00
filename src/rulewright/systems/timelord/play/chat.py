"""The chat commands for what people do most."""

import re
from typing import Any

from rulewright import InputError
from rulewright.kit import Slash, View, read_chat

_ATTACK = "/attack Guard with revolver at range 2 to stun"
_CONTEST = "/contest Con vs Guard: Awareness # a forged pass"
_TREAT = "/treat Jamie for Shock with Medicine"
_LEARN = "/learn Electronics"
_REST = "/rest 2 days, or /rest 3 turns"


def _clauses(said: str, **patterns: str) -> tuple[str, dict[str, str]]:
    """Return the words before any clause, and what each clause that is there gives. Their order is free."""
    found: dict[str, str] = {}
    while True:
        matches = ((re.fullmatch(rf"(.+)\s{it}", said, re.I), name) for name, it in patterns.items())
        fitting = [(match, name) for match, name in matches if match and name not in found]
        if not fitting:
            return said, found
        last, name = max(fitting, key=lambda each: len(each[0][1]))
        said, found[name] = last[1].rstrip(" ,"), last[2]


def _attack(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, _ATTACK)
    target, fields = _clauses(
        said,
        weapon=r"with (?:the )?(.+)",
        range=r"(?:at range|(?<!\bat )range|at) (\d+)",
        move=r"moving (\d+)",
        to=r"moving to (.+)",
        stun=r"to (stun|kill)",
    )
    return {
        "do": "declare",
        "who": who,
        "target": target,
        **fields,
        "stun": fields.get("stun", "").lower() == "stun",
    }


def _contest(view: View, text: str) -> dict[str, Any]:
    before, _, reason = text.partition("#")
    ours, *theirs = re.split(r"\s(?:vs\.?|against)\s", before, maxsplit=1, flags=re.I)
    if not theirs:
        raise InputError(f"Write it as {_CONTEST}.")
    who, using, _ = read_chat(view, ours, _CONTEST)
    against, _, resisting = (part.strip() for part in theirs[0].partition(":"))
    fields = {"using": using, "against": against, "against_using": resisting, "reason": reason}
    return {"do": "contest", "who": who, **fields}


def _treat(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, _TREAT)
    patient, fields = _clauses(said, kind=r"for (\w+)", using=r"with (.+)")
    return {"do": "treat", "who": who, "patient": patient, "kind": "wounds", **fields}


def _learn(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, _LEARN)
    ability, fields = _clauses(said, under=r"under (\w+)")
    return {"do": "learn", "who": who, "ability": ability, **fields}


def _rest(view: View, text: str) -> dict[str, Any]:
    span = re.fullmatch(r"(\d+) ?(?:research )?(day|turn)s?", text.partition("#")[0].strip().lower())
    if span is None:
        raise InputError(f"Write it as {_REST}.")
    return {"do": "rest", f"{span[2]}s": span[1]}


def _only_who(slash: str, deed: str, **command: str) -> Slash:
    """Return a chat command that takes nothing but a name, which someone with one character may leave out."""

    def read(view: View, text: str) -> dict[str, Any]:
        name = text.partition("#")[0].strip(" :")
        if not name and len(view.own) != 1:
            raise InputError(f"Say who, as in {slash} Jamie.")
        return {**command, "who": name or view.own[0].id}

    return Slash((slash,), f"{deed}, as in {slash} or {slash} Jamie", read)


SLASHES = (
    Slash(("/attack",), f"declare an attack, as in {_ATTACK}. Only the target is needed", _attack),
    _only_who("/dodge", "declare a dodge", do="declare", stance="dodge"),
    Slash(("/resolve",), "resolve the turn, as the referee", lambda view, text: {"do": "resolve"}),
    Slash(("/contest",), f"test one ability against another’s, as in {_CONTEST}", _contest),
    _only_who("/wake", "try to wake", do="wake"),
    Slash(("/treat",), f"give First Aid for Wounds, or as in {_TREAT}", _treat),
    Slash(("/rest",), f"let time pass, as the referee: {_REST}", _rest),
    Slash(("/learn",), f"roll for experience, as in {_LEARN}", _learn),
)
