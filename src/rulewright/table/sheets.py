"""Adding characters with their sheets, in a game that has them."""

from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import By, Character, Choice, Edits, Number, Role, Scene, Text, View, Who, action
from rulewright.kit.cast import ROLES, admit, give_sheet
from rulewright.kit.names import fold
from rulewright.kit.sheets import MAX_PASTED, Origin, ReadyMade, declared_system


def _menu(view: View) -> dict[str, dict[str, str]]:
    """The ready-made heroes and, for the referee, the foes, each with its description."""
    sheets = view.system.sheets
    assert sheets
    groups: dict[str, dict[str, str]] = {"Heroes": {}, "Foes": {}}
    for name in sheets.example_names:
        it = sheets.ready_made.get(name, ReadyMade())
        if view.seat.referee or not it.foe:
            groups["Foes" if it.foe else "Heroes"][name] = f"{name}: {it.about}" if it.about else name
    return {heading: group for heading, group in groups.items() if group}


def _examples(view: View) -> list[str]:
    return [name for group in _menu(view).values() for name in group]


_SHEET = Text("Sheet", MAX_PASTED, lines=True, upload=True, help="Paste a sheet, or choose its file.")


def _read(scene: Scene, text: str, who: Character | None = None) -> tuple[Any, list[str]]:
    """A legal sheet, and the advice about it."""
    system = scene.view.system
    assert system.sheets
    if (game := declared_system(text)) and fold(game) != fold(system.id):
        raise InputError(f"That sheet is for {game}, and this table plays {system.name}.")
    sheet, findings = system.sheets.read(text, Origin(scene.rulings, view=scene.view, who=who))
    findings.insist()
    if sheet is None:
        raise InputError("That is not a character’s sheet.")
    return sheet, [note.message for note in findings.notes]


@action("Add a character", by=By.ANYONE, reviewed=True)
def add(
    scene: Scene,
    name: Annotated[str | None, Text("Name", 60, help="A sheet brings its own.")] = None,
    example: Annotated[str | None, Text("Ready-made", suggestions=_examples, menu=True, groups=_menu)] = None,
    sheet: Annotated[str | None, _SHEET] = None,
    role: Annotated[Role | None, Choice("Role", ROLES)] = None,
    count: Annotated[int, Number("How many", 1, 500)] = 1,
) -> None:
    """Add characters by name, from a sheet, or ready-made."""
    sheets = scene.view.system.sheets
    assert sheets
    if example and sheet:
        raise InputError("Give a ready-made character or a sheet, and not both.")
    text = sheets.example(example) if example else sheet
    read, notes = _read(scene, text) if text else (None, [])
    first, *_ = admit(scene, name or (read.name if read else ""), role, read, count)
    for note in notes:
        scene.write(first.played, "note", note)


def _stored_sheet(view: View, who: Character, **_: object) -> str:
    subject = view.subject(who)
    return view.system.sheets.write(subject.sheet) if subject else ""


@action("Replace the sheet", by=By.ANYONE, reviewed=True, edits=Edits("sheet", _stored_sheet))
def sheet(
    scene: Scene, who: Annotated[Character, Who("Who", own=True)], sheet: Annotated[str, _SHEET]
) -> None:
    """Replace a character's sheet with a legal one."""
    read, notes = _read(scene, sheet, who)
    give_sheet(scene, who, read)
    scene.tell(who.known, f"{scene.view.seat.name} rewrites {who.name}’s sheet.")
    for note in notes:
        scene.write(who.played, "note", note)


ACTIONS = (add, sheet)
