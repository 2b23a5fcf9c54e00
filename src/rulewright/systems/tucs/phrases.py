"""A card in one line: `Orc: hp 5, AC 6, THAC0 19, save 17, short sword, bite 1d4 (speed 3, rate 2)`.

It becomes the fields that the same card would have in TOML, and is checked as those are.
"""

import re
from typing import Any

from rulewright.errors import InputError
from rulewright.kit.names import fold, quoted
from rulewright.systems.tucs.arms import SIZES

EXAMPLE = "Orc: hp 5, AC 6, THAC0 19, save 17, short sword"

_LONGEST = 300
_AMOUNT = r"(?:\d*d\d+|\d+)(?: ?[-+–−] ?(?:\d*d\d+|\d+))*"
_FIGURE = r"(hp|hit ?points|ac|armou?r class|thac[0o]|saves?|saving throws?|size)\b"
_DETAILS = {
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
    first = re.search(rf"\b(?!size){_FIGURE}[\s:=]*[-−]?\d", text, re.IGNORECASE)
    heading = _phrases(re.sub(r"(?<!size):", ",", text[: first.start()], flags=re.I)) if first else []
    if first is None or not heading:
        raise InputError(f"Write a name and then its numbers, as in {EXAMPLE}.")
    # Of several lines above the numbers, the name is the last: the others are a title.
    sized = [each for each in heading[1:] if fold(each).removeprefix("size").strip(":") in SIZES]
    fields: dict[str, Any] = {"name": [each for each in heading if each not in sized][-1]}
    deeds: dict[str, list[dict[str, Any]]] = {"attacks": [], "spells": []}
    # Figures may follow one another with only a space between.
    figures = re.sub(rf"(?<=\d) (?={_FIGURE}(?![^()]*\)))", ", ", text[first.start() :], flags=re.I)
    for phrase in [*sized, *_phrases(figures)]:
        if figure := re.fullmatch(rf"{_FIGURE}[\s:=]*(.+)", phrase, re.IGNORECASE):
            _put(fields, figure[1].lower(), figure[2].split("/") if "/" in figure[2] else figure[2])
        elif fold(phrase) in SIZES:
            _put(fields, "size", phrase)
        else:
            deed = deed_fields(phrase)
            deeds["spells" if "casting_time" in deed else "attacks"].append(deed)
    return fields | {kind: listed for kind, listed in deeds.items() if listed}


def deed_fields(phrase: str) -> dict[str, Any]:
    """A name, perhaps its damage, and perhaps details in brackets. A casting time makes it a spell."""
    if len(phrase) > _LONGEST:
        raise InputError(f"{quoted(phrase)} is too long for one attack or spell. Put commas between them.")
    head, _, details = phrase.partition("(")
    damaging = re.fullmatch(rf"(.+?):? ({_AMOUNT})", head.strip(), re.IGNORECASE)
    fields: dict[str, Any] = {"name": damaging[1] if damaging else head.strip()}
    if damaging:
        fields["damage"] = damaging[2]
    for detail in _phrases(details.rstrip(") ")):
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
