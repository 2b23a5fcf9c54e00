"""A card in one line: `Orc: hp 5, AC 6, THAC0 19, save 17, short sword, bite 1d4 (speed 3, rate 2)`.

It becomes the fields that the same card would have in TOML, and is checked as those are.
"""

import re
from typing import Any

from rulewright import InputError
from rulewright.kit import fold, quoted
from rulewright.systems.tucs.files import attacks
from rulewright.systems.tucs.files.attacks import Fields
from rulewright.systems.tucs.rules import arms
from rulewright.systems.tucs.rules.sheet import MAX_DEEDS, Ability

EXAMPLE = "Orc: hp 5, AC 6, THAC0 19, save 17, short sword"

_LONGEST = 300
_TERM = r"(?:\d+ ?d ?\d+|d?\d+)"
_AMOUNT = rf"{_TERM}(?: ?[-+–−] ?{_TERM})*"
_FIGURE = r"(hp|hit ?points|ac|armou?r class|thac[0o]|saves?|saving throws?)\b"
# A module's stat line. Without these, `MV 12` would be read as an attack that does 12 damage.
_UNUSED = r"(?:mv|move|movement|hd|hit dice|ml|morale|xp|int|mr|fl|sw|br|cl)\b"
_UNUSED_WORDS = r"(?:AL|Alignment|Int|INT|MR|SA|SD|SW)[\s:=]+[^\s(]"
_ATTACKS = r"(?:#\s?att?|attacks|no\.? of attacks)\b"
_DAMAGE = r"(?:dmg|dam|damage(?:/attack)?)\b"
_HEADWORD = rf"(?:(?<!\w)(?:{_FIGURE}|{_UNUSED}|{_DAMAGE}|(?:size|sz)\b)|{_ATTACKS})"
_ABILITY = "|".join(f"{it[:3]}(?:{it[3:]})?" for it in Ability)
_OR = r" or | and | & "
_UNNAMED = "attack"
_DETAILS = {
    r"then (.+)": "then",
    r"(?:casting time|ct)\W*(.+)": "casting_time",
    r"(?:heals|healing)\W*(.+)": "healing",
    r"([-+−]\d+)(?: to hit)?": "bonus",
    rf"(?:damage\W*)?({_AMOUNT})(?: damage)?": "damage",
    rf"(?:lasts )?(?:for )?({_AMOUNT}) rounds?": "rounds",
    rf"(stunned|hasted|slowed) (?:for )?({_AMOUNT}) rounds?": "condition rounds",
    r"(stunned|hasted|slowed)": "condition",
    rf"poison ({_AMOUNT}) after ({_AMOUNT}) rounds?": "poison rounds",
    r"(several|all|\d+) targets?": "targets",
    r"(several)": "targets",
    r"(?:×|x) ?(\d+)": "copies",
    r"(\d+) cop(?:y|ies)": "copies",
}
_KEYED = r"(speed|rate|copies|targets|bonus|save|against|damage|rounds|duration|onset|poison)\b[\s:=]*(.+)"


def _phrases(text: str) -> list[str]:
    """Cut at commas, semicolons, tabs and line ends that are outside brackets."""
    found = re.findall(r"(?:\([^()]*\)|[^,;\t\r\n])+", text)
    return [phrase for each in found if (phrase := " ".join(each.split()).strip("•*·`. "))]


def _put(fields: dict[str, Any], key: str, value: object) -> None:
    if fields.setdefault(key, value) is not value:
        raise InputError(f"The {key.replace('_', ' ')} is given twice. Keep one.")


def card_fields(text: str) -> dict[str, Any]:
    """Return the fields of a card that is written in one line, or pasted from a module."""
    first = re.search(rf"{_HEADWORD}[\s:=]*[-−]?\d", text, re.IGNORECASE)
    heading = _phrases(re.sub(r"(?<!size):", ",", text[: first.start()], flags=re.I)) if first else []
    if first is None or not heading:
        raise InputError(f"Write a name and then its numbers, as in {EXAMPLE}.")
    # Of several lines above the numbers, the name is the last: the others are a title.
    early = [each for each in heading[1:] if _size(each) or _unused(each)]
    names = [each for each in heading[1:] if not (_size(each) or _unused(each))]
    fields: dict[str, Any] = {"name": names[-1] if names else heading[0]}
    groups: list[list[Fields]] = []
    for phrase in [*early, *_parted(text[first.start() :])]:
        if size := _size(phrase):
            _put(fields, "size", size)
        elif figure := re.fullmatch(rf"{_FIGURE}[\s:=]*(.+)", phrase, re.IGNORECASE):
            _put(fields, figure[1].lower(), figure[2].split("/") if "/" in figure[2] else figure[2])
        elif score := re.fullmatch(rf"({_ABILITY})[\s:=]*(\d+)", phrase, re.IGNORECASE):
            _put(fields.setdefault("abilities", {}), score[1][:3].lower(), score[2])
        elif carried := items(phrase):
            fields.setdefault("items", []).extend(carried)
        elif rate := re.fullmatch(rf"{_ATTACKS}[\s:=]*(\d.*)", phrase, re.IGNORECASE):
            _put(fields, "rate", rate[1])
        elif not _unused(phrase):
            groups += _blows(phrase)
    deeds = _deeds(groups, fields.pop("rate", None))
    return fields | deeds


def _deeds(groups: list[list[Fields]], rate: str | None) -> dict[str, list[Fields]]:
    """Return a card's attacks and spells. A group is a routine, unless there is one attack a round."""
    spells = [deed for group in groups for deed in group if "casting_time" in deed]
    groups = [blows for group in groups if (blows := [it for it in group if "casting_time" not in it])]
    names = [fold(group[0]["name"]) for group in groups]
    if 1 < len(set(names)) < len(names) and all(len(group) == 1 for group in groups):
        groups = [[group[0] for group in groups]]  # As in claw 1d4, claw 1d4, bite 2d6.
    found = []
    for group in groups:
        if group[1:] and (rate or "").replace(" ", "") not in ("1", "1/1"):
            found += attacks.routine(group, rate)
        else:
            found += [({"rate": rate} if rate else {}) | deed for deed in group]
    unnamed = [deed for deed in found if deed["name"] == _UNNAMED and "then" not in deed]
    for deed in unnamed if unnamed[1:] else ():
        deed["name"] = f"{_UNNAMED} for {deed['damage']}"
    return {kind: listed for kind, listed in (("attacks", found), ("spells", spells)) if listed}


def items(phrase: str) -> list[str]:
    """Return the items in a phrase such as `carries (rope, torch)` or `item: rope`, if it is one."""
    found = re.fullmatch(
        r"(?:carries\b|items?(?= ?[:(]))[\s:]*(?:\((.+)\)|([^(\s:].*))", phrase, re.IGNORECASE
    )
    return _phrases(found[1] or found[2]) if found else []


def _parted(text: str) -> list[str]:
    """Phrases, among which figures may follow one another with only a space between."""
    parts = []
    for phrase in _phrases(text):
        head, bracket, rest = phrase.partition("(")
        *figures, last = re.sub(rf"(?<=\d) (?={_HEADWORD}[\s:=]*\S)", "\n", head, flags=re.I).split("\n")
        parts += [*figures, last + bracket + rest]
    if len(parts) > 2 * MAX_DEEDS:
        raise InputError(f"A card holds {MAX_DEEDS} attacks and spells. Remove some.")
    return parts


def _unused(phrase: str) -> bool:
    return bool(re.match(rf"(?i:{_UNUSED})[\s:=]*\d|{_UNUSED_WORDS}", phrase))


def _size(phrase: str) -> str | None:
    """`large`, `size large` or `SZ L (9' tall)`."""
    stated = re.match(r"(?:size|sz)\b[\s:=]*(\w+)", phrase, re.IGNORECASE)
    return stated[1] if stated else phrase if fold(phrase) in arms.SIZES else None


def _check_length(phrase: str) -> None:
    if len(phrase) > _LONGEST:
        raise InputError(f"{quoted(phrase)} is too long for one attack or spell. Put commas between them.")


def _blows(phrase: str) -> list[list[Fields]]:
    """Return the deeds in a phrase, in groups that may each be a routine."""
    _check_length(phrase)
    stated = re.fullmatch(rf"{_DAMAGE}[\s:=]*(\d.*|by weapon.*)", phrase, re.IGNORECASE)
    # The second of two, as in Dmg 1d8 (long sword), 1d6 (short bow).
    stated = stated or re.fullmatch(rf"(?:or |and )?({_AMOUNT} ?\(.+\))", phrase, re.IGNORECASE)
    return _stated_blows(stated[1]) if stated else _named_blows(phrase)


def _stated_blows(text: str) -> list[list[Fields]]:
    """Return the attacks after `Dmg`, in groups: `1-8`, `1d6 (spear)`, `1-3/1-3/1-6`, or `by weapon`."""
    groups: list[list[Fields]] = []
    for choice in attacks.split(text, _OR):
        parts = [re.fullmatch(r"([^(]*?) ?(?:\((.*)\))?", it) for it in attacks.split(choice, "/")]
        if not all(part and part[1] for part in parts):
            raise InputError(f"Cannot read the damage {quoted(text)}. Write it as 1d4 (claw)/2d6 (bite).")
        amounts, labels = ([part[place] or "" for part in parts if part] for place in (1, 2))
        names = attacks.split(labels[-1], rf"[/,]|{_OR}") if not any(labels[:-1]) else labels
        if not amounts[0][0].isdigit():
            weapons = names if amounts[0].lower().startswith("by weapon") else []
            groups += [[{"name": name}] for name in weapons if name] if weapons else _named_blows(choice)
            continue
        blows = attacks.named(amounts, [name or _UNNAMED for name in names])
        if len(amounts) == 1 or re.search(r"\bor\b", labels[-1]):
            groups += [[blow] for blow in blows]
        else:
            groups.append(blows[:1] if all(blow == blows[0] for blow in blows) else blows)
    return groups


def _named_blows(phrase: str) -> list[list[Fields]]:
    """Return the deeds in a phrase, in groups: `spear or dagger`, or `claw/claw/bite 1d4/1d4/2d6`."""
    if listed := re.fullmatch(rf"([^\d(]+?):? \(?({_AMOUNT}(?: ?/ ?{_AMOUNT})+)\)?", phrase, re.IGNORECASE):
        return [attacks.named(attacks.split(listed[2], "/"), attacks.split(listed[1], "/"))]
    choices = [attacks.split(it, "/") for it in attacks.split(re.sub(r"(?i)^(or|and) ", "", phrase), _OR)]
    # A name may have such a joint in it, as "Fire and Ice" does.
    if all(arms.weapon(part) or re.search(r"\d|\(", part) for choice in choices for part in choice):
        return [[deed_fields(part) for part in choice] for choice in choices]
    return [[deed_fields(phrase)]]


def deed_fields(phrase: str) -> dict[str, Any]:
    """Return the fields of a name with any damage and bracketed details. A casting time makes a spell."""
    _check_length(phrase)
    head, _, bracketed = phrase.partition("(")
    details, _, after = bracketed.partition(")")
    if after.strip():
        raise InputError(
            f"{quoted(after.strip())} follows a bracket. Move it inside, or put a comma before it."
        )
    head = re.sub(r"^(attack|spell)s?:", "", head, flags=re.IGNORECASE).strip()
    damaging = re.fullmatch(rf"(.+?)(?: damage)?:? ({_AMOUNT})(?: damage)?", head, re.IGNORECASE)
    fields: dict[str, Any] = {"name": damaging[1] if damaging else head}
    if damaging:
        fields["damage"] = damaging[2]
    for detail in _phrases(details):
        for key, value in _detail(detail, fields["name"]):
            _put(fields, key, value)
    return fields


def _detail(detail: str, name: str) -> list[tuple[str, object]]:
    if re.fullmatch(r"(needs )?(an )?attack( roll)?|always hits", detail, re.IGNORECASE):
        return [("attack", "always" not in detail.lower())]
    for pattern, keys in _DETAILS.items():
        if found := re.fullmatch(pattern, detail, re.IGNORECASE):
            return list(zip(keys.split(), found.groups(), strict=True))
    if keyed := re.fullmatch(_KEYED, detail, re.IGNORECASE):
        return [(keyed[1].lower(), keyed[2])]
    raise InputError(
        f"Cannot read {quoted(detail)} of {name}. Write details such as speed 3, rate 2, +1 to hit, "
        "casting time 3, 5d6, heals 1d8, several targets, save for half or stunned for 1d4 rounds."
    )
