"""The table's adventure: one text, for the referee alone, which is parsed once and remembered."""

from collections.abc import Iterable
from typing import Annotated

from rulewright.adventures.adventure import MAX_ADVENTURE, Adventure
from rulewright.adventures.dialects import name_key
from rulewright.adventures.merging import merge_adventures
from rulewright.adventures.reading import parse, read_adventure
from rulewright.adventures.shelf import find_shipped, shipped
from rulewright.errors import InputError
from rulewright.kit import REFEREE, By, Edits, Origin, Scene, Shelf, Text, View, action, counted
from rulewright.table import casting, plans, revising

TEXT = Shelf("table:adventure", str)

_TEXT = Text("Adventure", MAX_ADVENTURE, lines=True, upload=True, help="Markdown, with a ## for each scene.")
_EXAMPLE = Text("Example", suggestions=lambda view: [each.name for each in shipped(view.system)], menu=True)

SectionName = Annotated[str, Text("Name", 80)]
SectionText = Annotated[str, Text("Text", 20_000, lines=True)]


def text_of(view: View, **_: object) -> str:
    """Return the adventure as it was written. It is empty for all but the referee."""
    return view.state.get(TEXT) or ""


def adventure_of(view: View) -> Adventure | None:
    """Return the adventure, if there is one and this is the referee."""
    text = text_of(view)
    return parse(text, view.system) if text else None


def check_new(name: str, taken: Iterable[str], what: str) -> None:
    """Refuse a name for a new scene or handout, if it is blank or taken."""
    if not name_key(name):
        raise InputError(f"Give the {what} a name.")
    if name_key(name) in map(name_key, taken):
        raise InputError(f"There is already a {what} called {name}. Use another name.")


def extend(scene: Scene, text: str) -> Adventure:
    """Keep the adventure's text with a section added, and return it as it is read. No sheet is checked."""
    read_adventure(text)[1].insist()
    return _store(scene, text.rstrip())


def _store(scene: Scene, text: str) -> Adventure:
    scene.put(TEXT, "", text, REFEREE)
    return parse(text, scene.view.system)


_EDITS = Edits("text", text_of, merge=merge_adventures)


@action("Load an adventure", by=By.REFEREE, name="adventure", undoable=None, edits=_EDITS)
def load(scene: Scene, text: Annotated[str, _TEXT] = "", example: Annotated[str, _EXAMPLE] = "") -> None:
    """Take an adventure, a changed one, or one that ships with the game. All that has happened stays."""
    view = scene.view
    if bool(text) == bool(example):
        raise InputError("Give either the adventure’s text or the name of an example.")
    text = text or find_shipped(example, [view.system]).text
    if text == text_of(view):
        return
    _, findings = read_adventure(text, view.system, Origin(scene.rulings, view=view))
    findings.insist()
    adventure = _store(scene, text)
    title, news = adventure.title or "The adventure", "saved" if text_of(view) else "loaded"
    scene.tell(REFEREE, f"{title} is {news}, with {counted(len(adventure.scenes), 'scene')}.")
    if earlier := adventure_of(view):
        revising.carry_over(scene, earlier, adventure)
    casting.bring_party(scene, adventure)
    view.system.welcome_party(scene)
    plans.note_misfits(scene, adventure.plans)


ACTIONS = (load,)
