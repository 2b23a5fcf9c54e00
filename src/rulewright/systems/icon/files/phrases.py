"""The book's way of writing things: `Intellect 3`, `Logic +1`, `Shipboard Systems (Sensors) 2 (3)`."""

import re
from dataclasses import replace

from rulewright import InputError
from rulewright.kit import Number, Text, nearest, quoted, suggest, whole_number
from rulewright.systems.icon.rules.checks import MOST_COURAGE, Hand
from rulewright.systems.icon.rules.pack import Field, Pack, Quality
from rulewright.systems.icon.rules.sheet import (
    ATTRIBUTES,
    EDGES,
    HIGHEST_ATTRIBUTE,
    HIGHEST_EDGE,
    HIGHEST_SKILL,
    Sheet,
    Skill,
    spelt,
    stem,
)

NAME = Text("Name", 60)
POOL = Number("Pool", 1, 12, help="As many dice as the attribute.")
SKILL = Number("Skill", 0, 20, help="Or the specialization, if it applies.")
COURAGE_SPENT = Number("Courage", 0, MOST_COURAGE, rare=True, help="Points spent, each worth 1.")
_PHRASE = Text("An entry", 400)
_VALUED = re.compile(r"(.*?)(?<![\s:=])[\s:=]*+\(?([-+−–]? ?\d+)\)?")
_SKILL = re.compile(
    r"([^()]*?)(?<![\s:=])[\s:=]*+((?:\(|(?<![^\s:=])[-+]?\d).*?)(?: on ([a-z ]+))?", re.IGNORECASE
)
_SKILL_PART = re.compile(r"\(([^()]*)\)|([^\s():=,;]+|[()])")
_FORM = "Write a skill as Dodge 2, or as Shipboard Systems (Sensors) 2 (3)."


def split(text: str) -> list[str]:
    """Return the phrases of a list. A comma in brackets, or before a number, does not end one."""
    pieces = re.findall(r"(?:\([^()\n]*\)|[,;](?=[ \t]*[-+−(]?\d)|[^,;\n])+", text)
    cleaned = (re.sub(r"[,;](?=\s*[-+−(]?\d)", " ", piece).strip(' \t•*·."“”') for piece in pieces)
    return [piece for piece in cleaned if piece.strip()]


def split_items(text: str) -> list[str]:
    """Return the items of a list. These have no levels, so a comma before a number does end one."""
    pieces = re.findall(r"(?:\([^()\n]*\)|[^,;\n])+", text)
    return [item for piece in pieces if (item := piece.strip(" \t•*·"))]


def valued(phrase: str) -> tuple[str, int | None]:
    """Return `Ally +2` or `Ally (2)` as a name and its number, if it has one."""
    phrase = _PHRASE.read(phrase, None)
    found = _VALUED.fullmatch(phrase)
    return (found[1], whole_number(found[2].replace("–", "-"))) if found else (phrase, None)


def attribute_level(name: str) -> Number:
    """Return the input for an attribute's level."""
    return Number(name, 0 if name == "Psi" else 1, HIGHEST_ATTRIBUTE)


def edge_level(name: str) -> Number:
    """Return the input for an edge's level."""
    return Number(f"The edge {name}", -HIGHEST_EDGE, HIGHEST_EDGE)


def basis(name: str) -> str:
    """Return the attribute or edge that a skill is said to be on."""
    if found := spelt(name, [*ATTRIBUTES, *EDGES]):
        return found
    raise InputError(f"{quoted(name)} is no attribute or edge. {suggest(name, [*ATTRIBUTES, *EDGES])}")


def read_skill(phrase: str, pack: Pack) -> Skill:
    """Read a skill with its specializations."""
    found = _SKILL.fullmatch(_PHRASE.read(phrase, None))
    if not found or not found[1]:
        raise InputError(f"{quoted(phrase)} has no level. {_FORM}")
    listed = spelt(found[1], pack.skills)
    name = listed or NAME.read(found[1], None)
    if not (listed or found[3]):
        hint = (
            f"Did you mean {close}? " if (close := nearest(name, [*pack.skills, *ATTRIBUTES, *EDGES])) else ""
        )
        raise InputError(
            f"The pack has no skill called {quoted(name)}. {hint}For one of your own, end with its "
            f"attribute: {name} 1 on Intellect."
        )
    level, specializations = _levels(name, found[2])
    usual = pack.skills[name].specializations if listed else ()
    return Skill(
        name,
        basis(found[3]) if found[3] else pack.skills[name].on,
        level,
        {spelt(each, usual) or each: value for each, value in specializations.items()},
    )


def _levels(name: str, text: str) -> tuple[int, dict[str, int]]:
    """Return a skill's level and its specializations'. One bracketed level may serve them all."""
    kind = Number(f"The level of {name}", 1, HIGHEST_SKILL)
    bare: list[int] = []
    names: list[str] = []
    levels: list[int] = []
    for bracketed, word in _SKILL_PART.findall(text):
        if word:
            bare.append(kind.read(word, None))
        elif whole_number(bracketed) is not None:
            levels.append(Number(f"A specialization of {name}", 1, HIGHEST_SKILL + 1).read(bracketed, None))
        else:
            names += [NAME.read(each, None) for each in re.split("[,;]", bracketed) if each.strip()]
    if len(levels) == 1 and names:
        levels *= len(names)
    if len(bare) != 1 or len(levels) != len(names):
        raise InputError(f"{name} needs one level, and one in brackets for each specialization. {_FORM}")
    if any(level <= bare[0] for level in levels):
        raise InputError(f"A specialization of {name} must be higher than the skill’s own {bare[0]}.")
    return bare[0], dict(zip(names, levels, strict=True))


def read_quality(phrase: str, listed: dict[str, Quality], what: str) -> dict[str, int]:
    """Read an advantage or a disadvantage with its points. Their sign is ignored."""
    typed, points = valued(phrase)
    known = spelt(stem(typed), listed)
    if points is None and known is None:
        raise InputError(
            f"The pack has no {what} called {quoted(typed)}. {suggest(stem(typed), listed)} "
            f"For one of your own, end with its points: {typed[:60]} 2."
        )
    name = NAME.read(typed.replace(stem(typed), known, 1) if known else typed, None)
    if not name:
        raise InputError(f"Name the {what} before its points.")
    if points is None:
        return {name: listed[known or ""].points}
    return {name: Number(f"The points of {name}", 0, 20).read(abs(points), None)}


def read_phrase(phrase: str, pack: Pack, owner: Sheet | None = None) -> Sheet:
    """Read one purchase onto a sheet of its own. A skill that the `owner` has need not be in the pack."""
    name, value = valued(phrase)
    if attribute := spelt(name, ATTRIBUTES):
        return Sheet(attributes={attribute: attribute_level(attribute).read(value, None)})
    if edge := spelt(name, EDGES):
        return Sheet(edges={edge: edge_level(edge).read(value, None)})
    if spelt(stem(name), pack.advantages):
        return Sheet(advantages=read_quality(phrase, pack.advantages, "advantage"))
    if spelt(stem(name), pack.disadvantages):
        return Sheet(disadvantages=read_quality(phrase, pack.disadvantages, "disadvantage"))
    if value is None and (close := nearest(name, [*pack.advantages, *pack.disadvantages], 0.75)):
        raise InputError(f"The pack has nothing called {quoted(name)}. Did you mean {close}?")
    own = {skill.name: Field(skill.on) for skill in (owner.skills if owner else ())}
    return Sheet(skills=(read_skill(phrase, replace(pack, skills=own | pack.skills) if own else pack),))


def read_numbers(text: str) -> Hand | None:
    """Read `3+2` as 3 dice and a skill of 2, or return None for any other text."""
    found = re.fullmatch(r"\s*(\d+) ?(?:d6?)? ?(?:\+ ?(\d+))?\s*", text, re.IGNORECASE)
    return Hand(POOL.read(found[1], None), SKILL.read(found[2] or 0, None)) if found else None


def read_purchases(text: str, pack: Pack, earlier: Sheet, owner: Sheet | None = None) -> Sheet:
    """Return the `earlier` purchases with those of a list, each in place of any of the same name."""
    for phrase in split(text):
        earlier = earlier.rebuying(read_phrase(phrase, pack, owner or earlier))
    return earlier
