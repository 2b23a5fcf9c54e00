"""Chat commands."""

import re
from functools import partial
from typing import Any

from rulewright import InputError
from rulewright.kit import Slash, View, read_chat
from rulewright.systems.tugs.play.shelves import is_struck, turn_list

_AMOUNT = re.compile(r"[\dd+\-−*/()]+", re.IGNORECASE)


def _attack(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, "/attack Wolf with sword")
    target, *weapon = re.split(r" with (?:(?:an?|the|my) )?", said, maxsplit=1, flags=re.IGNORECASE)
    return {"do": "attack", "who": who, "target": target, "weapon": "".join(weapon)}


def _defend(view: View, text: str) -> dict[str, Any]:
    name, _, using = (part.strip() for part in text.partition("#")[0].rpartition(":"))
    struck = [who.id for who in view.own if is_struck(view.state, who)]
    if not (name or struck):
        raise InputError("No blow is waiting for you. It may have been answered.")
    return {"do": "defend", "who": name or struck[0], "using": re.sub(r"(?i)^with ", "", using)}


def _end_turn(view: View, text: str) -> dict[str, Any]:
    now = turn_list(view.state).now
    if now is None:
        raise InputError("It is no one’s turn.")
    return {"do": "end-turn", "who": now.id}


def _contest(view: View, text: str) -> dict[str, Any]:
    usage = "/contest Stealth vs Wolf: Notice"
    line, _, reason = text.partition("#")
    own, *other = re.split(r" (?:vs\.?|against) ", line, maxsplit=1, flags=re.IGNORECASE)
    if not other:
        raise InputError(f"Write it as {usage}.")
    who, using, _ = read_chat(view, own, usage)
    against, _, resisting = (part.strip() for part in other[0].partition(":"))
    fields = {"who": who, "using": using, "against": against, "resisting": resisting, "reason": reason}
    return {"do": "use", **fields}


def _points(do: str, view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, f"/{do} 2d6")
    return {"do": do, "who": who, "amount": said}


def _pool_points(do: str, view: View, text: str) -> dict[str, Any]:
    """Read a pool's name, with any amount before or after it."""
    who, said, _ = read_chat(view, text, f"/{do} 2 Power")
    amount = [word for word in said.split() if _AMOUNT.fullmatch(word)]
    pool = [word for word in said.split() if not _AMOUNT.fullmatch(word)]
    return {"do": do, "who": who, "pool": " ".join(pool), "amount": " ".join(amount)}


SLASHES = (
    Slash(("/attack",), "attack, as in /attack Wolf with sword", _attack),
    Slash(("/defend",), "answer a blow, as in /defend, /defend Shield or /defend none", _defend),
    Slash(("/done",), "end your turn", _end_turn),
    Slash(("/contest",), "a resisted test, as in /contest Stealth vs Wolf: Notice", _contest),
    Slash(("/damage",), "take damage, as in /damage 2d6", partial(_points, "damage")),
    Slash(("/heal",), "regain Hit Points, as in /heal d3", partial(_points, "heal")),
    Slash(("/spend",), "spend from a pool, as in /spend d4 Sanity", partial(_pool_points, "spend")),
    Slash(("/recover",), "recover a pool, as in /recover 2 Power", partial(_pool_points, "recover")),
)
