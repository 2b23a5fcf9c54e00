"""Reading a character's sheet: from TOML, or from a pasted block of the book's phrases."""

from dataclasses import replace
from pathlib import Path

from rulewright import InputError
from rulewright.kit import Entry, Findings, Number, Origin, Places, Rulings, Section, Text, is_toml
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.blocks import read_block
from rulewright.systems.icon.files.packs import is_pack, open_pack, pack_of, read_pack, shipped
from rulewright.systems.icon.files.parts import BACKGROUND, Parts, document
from rulewright.systems.icon.rules import creation
from rulewright.systems.icon.rules.pack import Pack
from rulewright.systems.icon.rules.sheet import Sheet, spelt

EXPERIENCE = Number("Experience", 0, 9999)
_DEFAULTS = Rulings()


def read(text: str, origin: Origin) -> tuple[Sheet | None, Findings]:
    """Read a sheet or a pack, and return any sheet with all that was found."""
    if not text.strip():
        raise InputError("The sheet is empty. Give a name, the attributes and the skills.")
    findings = Findings()
    in_toml = is_toml(text)
    root = document(text, findings) if in_toml else Section(Entry("", None, "", None, findings))
    if is_pack(root):
        read_pack(root)
        return None, findings
    file = root.get("pack", Text("Pack", 200)) or ""
    pack = _pack(file, origin)
    places = Places()
    parts = Parts(pack, places)
    if not in_toml:
        root = document(read_block(text, parts, findings), findings)
    sheet = replace(_sheet(root, parts, pack), pack=file)
    if root.entry("courage") is None:
        sheet = replace(sheet, courage=creation.due_courage(sheet, pack, origin.rulings))
    root.finish()
    # A sheet with a line that could not be read would be judged on the wrong points.
    judged = Findings() if findings.problems else creation.check(sheet, pack, origin.rulings)
    for key in ("template", "overlay", "courage", "edges"):
        if entry := root.entry(key):
            places.mark(key, entry.line)
    places.add(findings, judged)
    return sheet, findings


def read_sheet(text: str, rulings: Rulings = _DEFAULTS, folder: Path = Path()) -> Sheet:
    """Read a legal sheet from TOML or a pasted block. Any pack that it names is sought in `folder`."""
    sheet, findings = read(text, Origin(rulings, folder))
    findings.insist()
    if sheet is None:
        raise InputError("That is a pack, and not a character’s sheet.")
    return sheet


def _pack(file: str, origin: Origin) -> Pack:
    if origin.view:
        return pack_of(origin.view.state, origin.who)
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
    stated = root.entry("resistance")
    if stated and stated.read(Number("Resistance", 0, 999)) not in (None, sheet.resistance):
        stated.note("resistance", f"Fitness, Vitality and armour make it {sheet.resistance}, which is used.")
    return sheet
