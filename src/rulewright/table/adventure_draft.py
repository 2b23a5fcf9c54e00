"""The adventure as the referee is writing it. It may have problems, and play never reads it."""

from typing import Annotated, NamedTuple

from rulewright.adventures.adventure import MAX_ADVENTURE
from rulewright.adventures.merging import merge_adventures
from rulewright.adventures.writing import starter
from rulewright.chance import GivenDice
from rulewright.errors import InputError
from rulewright.kit import REFEREE, By, Clash, Edits, Scene, Shelf, Switch, Text, View, action
from rulewright.table import adventure
from rulewright.table.dice import TableDice

DRAFT = Shelf("table:adventure-draft", str, draft=True)
BASE = Shelf("table:adventure-draft-base", str)
"""The table's text that the draft was edited from.

Undo puts it back along with the table's text. So undoing `play-draft` leaves the draft whole, to play again.
"""

TEXT = Text("The adventure", MAX_ADVENTURE, lines=True)


class Draft(NamedTuple):
    """What the editor shows."""

    text: str
    """With whatever has been made at the table since it was last saved, unless that clashes."""
    base: str
    """The table's text, if `text` has all of its changes. Otherwise an earlier one."""
    clashes: bool = False
    """Whether the table's text has changed in the same lines."""
    has_changes: bool = False
    """Whether it holds any work that the table's text does not."""


def draft_of(view: View) -> Draft:
    """Return the draft. Until there is one it is the table's adventure, or else a model to begin from."""
    return view.once(_draft)


def _draft(view: View) -> Draft:
    stored, base, played = view.state.get(DRAFT), view.state.get(BASE) or "", adventure.text_of(view)
    if stored is None:
        return Draft(played or starter(view.system).rstrip(), played)
    if not played:  # Undoing an adventure's arrival takes nothing out of the draft.
        return Draft(stored, "", has_changes=bool(stored))
    try:
        merged = merge_adventures(base, played, stored)
    except Clash:
        merged = None
    if merged is None or len(merged) > MAX_ADVENTURE:
        return Draft(stored, base, clashes=True, has_changes=True)
    return Draft(merged, played, has_changes=merged != played)


def as_if_played(view: View) -> View:
    """Return the referee's view with the draft in play, or refuse it for its problems. Nothing is changed."""
    rehearsal = Scene(view.state, view, TableDice(GivenDice([])), "draft", "")
    adventure.load.function(rehearsal, text=draft_of(view).text)
    return View(view.system, rehearsal.state, view.seat)


def keep_draft(scene: Scene, text: str, base: str) -> None:
    """Store a draft, with the table's text that it was edited from."""
    if text != scene.state.get(DRAFT):
        scene.put(DRAFT, "", text, REFEREE)
    if base != (scene.state.get(BASE) or ""):
        scene.put(BASE, "", base, REFEREE)


def _text(view: View, **_: object) -> str:
    return draft_of(view).text


_EDITS = Edits("text", _text, keep_both=True, merge=merge_adventures)


@action("Keep a draft of the adventure", by=By.REFEREE, name="adventure-draft", undoable=False, edits=_EDITS)
def save_draft(scene: Scene, text: Annotated[str, TEXT] = "") -> None:
    """Store the adventure as it is being written, problems and all."""
    keep_draft(scene, text, draft_of(scene.view).base)


@action("Put the draft into play", by=By.REFEREE, name="play-draft", undoable=None)
def play_draft(scene: Scene, overwrite: Annotated[bool, Switch("Overwrite what clashes")] = False) -> None:
    """Load the draft as the adventure. What was made on the spot meanwhile is kept."""
    draft = draft_of(scene.view)
    if draft.clashes and not overwrite:
        raise InputError(
            "The table’s adventure has changed in the same lines as the draft. "
            "Overwrite it, or discard the draft."
        )
    if not draft.text:
        raise InputError("The draft is empty. Write a scene first.")
    adventure.load.function(scene, text=draft.text)
    keep_draft(scene, draft.text, draft.text)


@action("Discard the draft of the adventure", by=By.REFEREE, name="drop-draft", undoable=False)
def drop_draft(scene: Scene) -> None:
    """Go back to the table's adventure."""
    scene.drop(DRAFT, "")


ACTIONS = (save_draft, play_draft, drop_draft)
