"""Several attacks in one phrase: a routine such as `1d4/1d4/2d6`, or a choice such as `spear or dagger`."""

import re
from collections import Counter
from typing import Any

from rulewright import InputError
from rulewright.kit import fold, quoted
from rulewright.systems.tucs.rules import arms

Fields = dict[str, Any]

_ORDINALS = ("", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FASTEST = 6


def split(text: str, joint: str) -> list[str]:
    """Cut a text wherever a pattern is found outside brackets."""
    return [part.strip() for part in re.split(rf"(?:{joint})(?![^()]*\))", text, flags=re.IGNORECASE)]


def named(amounts: list[str], names: list[str]) -> list[Fields]:
    """Return an attack for each amount of damage. One name may do for all, or one amount for all."""
    if len(names) == 1 or len(amounts) == 1:
        names, amounts = (
            it * (len(other) if len(it) == 1 else 1) for it, other in ((names, amounts), (amounts, names))
        )
    if len(names) != len(amounts):
        raise InputError(
            f"{quoted('/'.join(names))} and {quoted('/'.join(amounts))} do not match. "
            "Give each attack its damage, as in claw/claw/bite 1d4/1d4/2d6."
        )
    return [{"name": name, "damage": amount} for name, amount in zip(names, amounts, strict=True)]


def routine(attacks: list[Fields], rate: str | None) -> list[Fields]:
    """Return attacks that follow one another in a ring. A name that is repeated becomes "second claw"."""
    if len(attacks) > len(_ORDINALS):
        raise InputError(
            f"A routine has at most {len(_ORDINALS)} attacks. Give like ones as one, with a rate."
        )
    met: Counter[str] = Counter()
    names = []
    for attack in attacks:
        names.append(f"{_ORDINALS[met[fold(attack['name'])]]} {attack['name']}".strip())
        met[fold(attack["name"])] += 1
    usual = {"rate": rate or min(len(attacks), _FASTEST)}
    ring = zip(attacks, names, [*names[1:], names[0]], strict=True)
    return [usual | _listed(attack) | {"name": name, "then": following} for attack, name, following in ring]


def _listed(attack: Fields) -> Fields:
    """Spell out a listed weapon's figures, which its new name would lose."""
    speed, damage = arms.weapon(attack["name"]) or (None, "")
    return attack if speed is None else {"speed": speed, "damage": damage} | attack
