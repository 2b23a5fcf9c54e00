"""Reading a pack, and finding the one in use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from rulewright import InputError
from rulewright.kit import (
    MAX_FILE,
    Character,
    Choice,
    Entry,
    Findings,
    Number,
    Section,
    Shelf,
    State,
    Subject,
    Switch,
    Text,
    pick,
    read_text,
)
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.parts import Parts, at, document, read_weapon
from rulewright.systems.icon.rules.checks import HINDRANCES
from rulewright.systems.icon.rules.pack import Field, Pack, Quality
from rulewright.systems.icon.rules.sheet import ATTRIBUTES, EDGES, Sheet, Weapon, spelt, stem

MAX_ENTRIES = 500
PACKS = Shelf("pack", Pack)
"""The referee's own, in place of the one that ships."""
EARLIER_PACKS = Shelf("earlier-packs", Pack)
PACK_KEYS = Shelf("pack-keys", str)
"""For a character who was here before the pack changed, the key of their own among the earlier packs."""

_extended = lru_cache(maxsize=32)(Pack.extended_by)
_ABOUT = Text("About", 400)
_POINTS = Number("Points", -20, 20)


@cache
def shipped_text() -> str:
    """Return the text of the pack that ships."""
    return (files("rulewright.systems.icon") / "files" / "pack.toml").read_text(encoding="utf-8")


@cache
def shipped() -> Pack:
    """Return the pack that ships."""
    return load_pack(shipped_text())


def pack_of(state: State, who: Character | None = None) -> Pack:
    """Return the pack that a table uses now, or the one that a character goes by."""
    present = state.get(PACKS) or shipped()
    key = state.get(PACK_KEYS, who.id) if who else None
    own = state.get(EARLIER_PACKS, key) if key else None
    return _extended(own, present) if own else present


def pack_for(subject: Subject[Sheet]) -> Pack:
    """Return a sheet's pack. Away from a table, a sheet from another pack gets an empty one."""
    if subject.view:
        return pack_of(subject.view.state, subject.who)
    return Pack() if subject.sheet.pack else shipped()


def open_pack(path: Path) -> Pack:
    """Read a pack from a file."""
    text = read_text(path, MAX_FILE)
    try:
        return load_pack(text)
    except InputError as error:
        raise InputError(f"In the pack {path.name}: {error}") from None


def load_pack(text: str) -> Pack:
    """Read a pack from text, or refuse it if it has problems."""
    findings = Findings()
    pack = read_pack(document(text, findings))
    findings.insist()
    return pack


def is_pack(root: Section) -> bool:
    """Return whether a document says that it is a pack."""
    entry = root.entry("kind")
    return entry is not None and str(entry.value).strip().lower() == "pack"


def read_pack(root: Section) -> Pack:
    """Read a pack from a document, and note each problem."""
    if not is_pack(root):
        raise InputError('That is not a pack. A pack has the line kind = "pack".')
    root.entry("system")
    pack = Pack(
        root.get("name", phrases.NAME, required=True) or "",
        {name: _field(entry) for name, entry in _entries(root, "skills")},
        {name: _quality(entry) for name, entry in _entries(root, "advantages")},
        {name: _quality(entry) for name, entry in _entries(root, "disadvantages")},
    )
    weapons = {name: it for name, entry in _entries(root, "weapons") for it in _weapon(name, entry, pack)}
    pack = replace(pack, weapons=weapons)
    pack = replace(
        pack,
        templates={
            name: _origin(name, entry, pack, whole=True) for name, entry in _entries(root, "templates")
        },
        overlays={
            name: _origin(name, entry, pack, whole=False) for name, entry in _entries(root, "overlays")
        },
        dodging=next(_testable(root.items("dodging"), pack), pack.dodging),
        healing=tuple(_testable(root.items("healing"), pack)),
        close_combat=tuple(_testable(root.items("close_combat"), pack)),
        unarmed=weapons.get(spelt("Unarmed", weapons) or "", pack.unarmed),
    )
    root.finish()
    counts = {name: len(getattr(pack, name)) for name in ("templates", "overlays", "skills", "advantages")}
    root.owner.findings.figures |= {"kind": "pack", **counts}
    return pack


def _entries(root: Section, name: str) -> Iterator[tuple[str, Entry]]:
    for count, entry in enumerate(root.section(name), 1):
        if count > MAX_ENTRIES:
            raise InputError(f"Line {entry.line}: a pack lists at most {MAX_ENTRIES} {name}. Remove some.")
        with at(entry, "bad-name"):
            called = phrases.NAME.read(entry.key, None)
            if name in ("skills", "advantages", "disadvantages") and not _plain(called):
                raise InputError(
                    f"Name “{called}” with no brackets, commas or numbers, and not as an attribute or edge."
                )
            yield called, entry


def _plain(name: str) -> bool:
    """Return whether a sheet's phrases can tell the name from what follows it."""
    marks = set(name) & set("(),;:=")
    return not (marks or any(word.isdigit() for word in name.split()) or spelt(name, [*ATTRIBUTES, *EDGES]))


def _field(entry: Entry) -> Field:
    fields = entry.value if isinstance(entry.value, Section) else None
    typed = fields.get("on", Text("on"), required=True) if fields else entry.read(Text(entry.key))
    on = "Intellect"
    with at(entry, "unknown-attribute"):
        on = on if typed is None else phrases.basis(typed)
    if fields is None:
        return Field(on)
    listed = (each.read(Text("Specializations", 400)) or "" for each in fields.items("specializations"))
    names = tuple(name for text in listed for name in phrases.split(text))
    return Field(on, names, bool(fields.get("must_specialize", Switch("must_specialize"))))


def _quality(entry: Entry) -> Quality:
    if not isinstance(entry.value, Section):
        return Quality(abs(entry.read(_POINTS) or 0))
    fields = entry.value
    points = abs(fields.get("points", _POINTS, required=True) or 0)
    return Quality(
        points,
        fields.get("courage", Number("Courage", 0, 9)) or 0,
        fields.get("about", _ABOUT) or "",
        fields.get("ignores", Choice("Ignores", HINDRANCES)) or "",
    )


def _weapon(name: str, entry: Entry, pack: Pack) -> Iterator[Weapon]:
    with at(entry, "bad-weapon"):
        weapon = read_weapon(name, entry.section())
        _skill(stem(weapon.skill), pack)
        yield weapon


def _testable(entries: list[Entry], pack: Pack) -> Iterator[str]:
    for entry in entries:
        with at(entry, "unknown-skill"):
            names = phrases.split(entry.read(Text(entry.key, 400)) or "")
            yield from [_skill(name, pack) for name in names]


def _skill(name: str, pack: Pack) -> str:
    """Return the proper spelling of a skill, an attribute or an edge, or refuse it."""
    known = [*pack.skills, *ATTRIBUTES, *EDGES]
    return spelt(name, known) or pick(name, known, "skill")


def _origin(name: str, entry: Entry, pack: Pack, *, whole: bool) -> Sheet:
    parts, fields = Parts(pack), entry.section()
    sheet = replace(parts.read(fields), name=name, background=fields.get("about", _ABOUT) or "")
    for attribute in parts.missing() if whole else ():
        entry.problem("missing", f"The template {name} needs a level of {attribute}.")
    return sheet
