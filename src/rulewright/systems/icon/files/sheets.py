"""Reading a character's sheet: from TOML, or from a pasted block of the book's phrases."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files

from rulewright.kit import Findings, Number, Origin, Sheets, Text
from rulewright.kit.document import Entry, Section
from rulewright.kit.names import fold
from rulewright.kit.sheets import declared_system
from rulewright.systems.icon import creation
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import is_pack, open_pack, pack_of, read_pack, shipped
from rulewright.systems.icon.files.parts import BACKGROUND, Parts, document
from rulewright.systems.icon.files.writing import write
from rulewright.systems.icon.pack import Pack
from rulewright.systems.icon.sheet import ATTRIBUTES, EDGES, SHEETS, Sheet, spelt

EXPERIENCE = Number("Experience", 0, 9999)
_LABELS = {
    **{it: it for it in ("name", "rank", "template", "overlay", "background", "experience", "resistance")},
    "species": "template",
    "race": "template",
    "profession": "overlay",
    "armor": "armour",
    "armour": "armour",
    "courage": "courage",
    "couragepoints": "courage",
}


def read(text: str, origin: Origin) -> tuple[Sheet | None, Findings]:
    findings = Findings()
    is_toml = declared_system(text) or re.search(r"^[ \t]*\[\w+\]", text, re.MULTILINE)
    root = document(text, findings) if is_toml else Section(Entry("", None, "", None, findings))
    if is_pack(root):
        read_pack(root)
        return None, findings
    file = root.get("pack", Text("Pack", 200)) or ""
    pack = _pack(file, origin)
    parts = Parts(pack)
    if not is_toml:
        root = document(_read_block(text, parts, findings), findings)
    sheet = replace(_sheet(root, parts, pack), pack=file)
    if root.entry("courage") is None:
        sheet = replace(sheet, courage=creation.due_courage(sheet, pack, origin.rulings))
    root.finish()
    # A sheet with a line that could not be read would be judged on the wrong points.
    judged = Findings() if findings.problems else creation.check(sheet, pack, origin.rulings)
    findings.problems += map(parts.placed, judged.problems)
    findings.notes += map(parts.placed, judged.notes)
    findings.figures |= judged.figures
    findings.problems.sort(key=lambda problem: problem.line or 0)
    return sheet, findings


def is_stat_block(text: str) -> bool:
    return len({fold(it) for it in re.findall(rf"\b({'|'.join(ATTRIBUTES)})\W+\d", text, re.IGNORECASE)}) >= 3


def _pack(file: str, origin: Origin) -> Pack:
    if origin.view:
        return pack_of(origin.view.state)
    if not file or origin.folder is None:
        return shipped()
    return open_pack(origin.folder / file)


def _sheet(root: Section, parts: Parts, pack: Pack) -> Sheet:
    root.entry("system")
    template, overlay = (root.get(key, Text(key.title(), 60)) or "" for key in ("template", "overlay"))
    sheet = replace(
        parts.read(root),
        name=root.get("name", phrases.NAME, required=True) or "",
        rank=root.get("rank", Text("Rank", 60)) or "",
        template=spelt(template, pack.templates) or template,
        overlay=spelt(overlay, pack.overlays) or overlay,
        experience=root.get("experience", EXPERIENCE) or 0,
        experience_spent=root.get("experience_spent", EXPERIENCE) or 0,
        background=root.get("background", BACKGROUND) or "",
    )
    for name in parts.missing():
        root.owner.problem("missing", f"The sheet needs a level of {name}, from 1 to 5.")
    for key in ("template", "overlay", "courage", "edges"):
        if entry := root.entry(key):
            parts.mention(entry, key)
    if (entry := root.entry("resistance")) and entry.read(Number("Resistance", 0, 999)) not in (
        None,
        sheet.resistance,
    ):
        entry.note(
            "resistance", f"Fitness, Vitality and armour make Resistance {sheet.resistance}, which is used."
        )
    return sheet


def _read_block(text: str, parts: Parts, findings: Findings) -> str:
    """Hand a block's phrases to `parts`, and return its labelled lines as TOML, each on its own line."""
    lines = [Text("A line", 4000).read(it, None).strip("•*·#=_,;` ") for it in re.split(r"\r\n?|\n", text)]
    labelled, title, begun = [""] * len(lines), None, False
    read: Callable[[str], Sheet] = parts.anything
    for number, line in enumerate(lines):
        entry = Entry("", None, f"line {number + 1}", number + 1, findings)
        head = re.fullmatch(r"([^\d:=,;]*?) ?(?:[:=,;] ?(.*)|(\d+)|)", line.removeprefix("- "))
        label, rest = (fold(head[1]), head[2] or head[3] or "") if head else ("", "")
        if label in _LABELS:
            labelled[number] = f"{_LABELS[label]} = {json.dumps(rest, ensure_ascii=False)}"
        elif label in parts.readers or begun or _opens(line):
            heading = label in parts.readers
            reader = parts.readers[label] if heading else read
            # A heading on its own governs the lines below it, as far as a blank one.
            read = parts.anything if not line or (heading and rest) else reader
            begun = True
            for phrase in phrases.split(_unbracketed(rest if heading else line.removeprefix("- "))):
                if fold(phrase) not in ("none", "-", ""):
                    parts.add(entry, phrase, reader)
        elif line:
            title = number
    if title is not None and not any(line.startswith("name =") for line in labelled):
        labelled[title] = f"name = {json.dumps(lines[title], ensure_ascii=False)}"
    return "\n".join(labelled)


def _opens(line: str) -> bool:
    return bool(re.match(rf"(- )?({'|'.join(ATTRIBUTES)})\W*\d", line, re.IGNORECASE))


def _unbracketed(line: str) -> str:
    """`Intellect 3 (Logic +1)` as two phrases, and `Intellect 3 [5]` without the species' limit."""
    line = re.sub(r"\[\d\]", "", line)
    return re.sub(rf"\(((?:{'|'.join(EDGES)}) ?[-+−]?\d[^()]*)\)", r", \1", line, flags=re.IGNORECASE)


SHEET_FILES = Sheets(
    shelf=SHEETS,
    read=read,
    write=write,
    examples=files("rulewright.systems.icon") / "sheets",
    recognises=is_stat_block,
)
