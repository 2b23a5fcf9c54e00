"""Reading a character as people post one in a chat room: a few labelled lines, and the book's phrases."""

import json
import re
from collections.abc import Callable

from rulewright import InputError
from rulewright.kit import Entry, Findings, Text, fold, quoted
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.parts import Parts
from rulewright.systems.icon.rules.sheet import ATTRIBUTES, EDGES, Sheet

MAX_LINES = 1000

_LINE = Text("A line", 4000)
_LABELLED = re.compile(r"([^\d:=,;]*?) ?(?:[:=,;] ?(.*)|(\d+)|)")
_KEYS = {
    **{it: it for it in ("name", "rank", "template", "overlay", "background", "experience", "resistance")},
    "species": "template",
    "race": "template",
    "profession": "overlay",
    "armor": "armour",
    "armour": "armour",
    "courage": "courage",
    "couragepoints": "courage",
}
_BOTH = tuple(f"advantages{joint}disadvantages" for joint in ("/", "&", "and"))


def is_stat_block(text: str) -> bool:
    """Return whether text gives levels of at least three of ICON's attributes."""
    return len({fold(it) for it in re.findall(rf"\b({'|'.join(ATTRIBUTES)})\W+\d", text, re.IGNORECASE)}) >= 3


def read_block(text: str, parts: Parts, findings: Findings) -> str:
    """Hand a block's phrases to `parts`, and return its labelled lines as TOML, each on its own line."""
    lines = _lines(text)
    headings = parts.readers | dict.fromkeys(_BOTH, parts.quality)
    headings |= dict.fromkeys(("equipment", "gear"), parts.readers["items"])
    labelled, titles, begun = [""] * len(lines), [], False
    read: Callable[[str], Sheet] = parts.anything
    for number, line in enumerate(lines):
        entry = Entry(line, None, f"line {number + 1}", number + 1, findings)
        head = _LABELLED.fullmatch(line)
        label, rest = (fold(head[1]), head[2] or head[3] or "") if head else ("", "")
        if label in _KEYS:
            labelled[number] = _statement(_KEYS[label], rest)
        elif label == "woundlevels" or (label == "renown" and rest.isdigit()):
            entry.note("left-out", f"{quoted(line)} follows from the rest of the sheet, so it was not read.")
        elif label in headings or begun or _is_entry(line, parts):
            reader = headings.get(label, read)
            # A heading on its own governs the lines below it, as far as a blank one.
            read = parts.anything if not line or (label in headings and rest) else reader
            begun = True
            split = phrases.split_items if reader is parts.readers["items"] else phrases.split
            for phrase in split(_unbracketed(rest if label in headings else line)):
                if fold(phrase) not in ("none", "-", ""):
                    parts.add(entry, phrase, reader)
        elif line:
            titles.append((number, entry))
    return "\n".join(_named(labelled, titles))


def _named(labelled: list[str], titles: list[tuple[int, Entry]]) -> list[str]:
    """Return the lines with the last of the titles as the name, unless a line gives that."""
    if not any(line.startswith("name =") for line in labelled):
        if not titles:
            raise InputError("The sheet has no name. Put one on a line of its own, at the top.")
        number, entry = titles.pop()
        labelled[number] = _statement("name", entry.key)
    for _, entry in titles[:1]:
        entry.note("left-out", f"{quoted(entry.key)} was taken for a title, and not read.")
    return labelled


def _lines(text: str) -> list[str]:
    """Return the lines without bullets, and with one such as `(Helm) (3)` joined to its skill."""
    as_typed = re.split(r"\r\n?|\n", text.rstrip(), maxsplit=MAX_LINES)
    if len(as_typed) > MAX_LINES:
        raise InputError(f"A pasted sheet has at most {MAX_LINES:,} lines. Paste one character alone.")
    lines: list[str] = []
    skill = None
    for typed in as_typed:
        line = _LINE.read(typed, None).strip("•*·#=_,;` ").removeprefix("- ")
        if line.startswith("(") and skill is not None:
            lines[skill], line = _LINE.read(f"{lines[skill]} {line}", None), ""
        elif line:
            skill = len(lines) if line.endswith(")") else None
        lines.append(line)
    return lines


def _statement(key: str, value: str) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _is_entry(line: str, parts: Parts) -> bool:
    """Return whether the titles have ended. An attribute ends them even if its level is wrong."""
    if re.match(rf"({'|'.join(ATTRIBUTES)})\W*\d", line, re.IGNORECASE):
        return True
    try:
        return bool(re.search(r"\d", line) and parts.anything(phrases.split(line)[0]))
    except InputError:
        return False


def _unbracketed(line: str) -> str:
    """Return `Intellect 3 (Logic +1)` as two phrases, and `Intellect 3 [5]` without the limit."""
    line = re.sub(r"\[\d\]", "", line)
    return re.sub(rf"\(((?:{'|'.join(EDGES)}) ?[-+−]?\d[^()]*)\)", r", \1", line, flags=re.IGNORECASE)
