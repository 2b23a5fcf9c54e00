"""The outline editor's changes. Each is made to the draft as it then is, so two devices lose nothing."""

from typing import Annotated

from rulewright.adventures.plan_editing import PlanEditor
from rulewright.adventures.plans import read_outline
from rulewright.adventures.reading import parse
from rulewright.adventures.writing import with_plan
from rulewright.kit import By, Choice, Scene, Text, action
from rulewright.kit.plans import Passing
from rulewright.table import adventure
from rulewright.table.adventure_draft import TEXT, draft_of, keep_draft

_CHANGES = {
    "begin": "Begin the plan",
    "picture": "Choose its picture",
    "add": "Add an area",
    "outline": "Move an area’s corners",
    "rename": "Rename an area",
    "remove": "Delete an area",
    "join": "Join two areas",
    "part": "Take out a way",
}


@action("Change a plan in the draft", by=By.REFEREE, name="edit-plan", undoable=False)
def edit_plan(
    scene: Scene,
    plan: Annotated[str, Text("Plan", 120)],
    change: Annotated[str, Choice("Change", _CHANGES)],
    area: Annotated[str, Text("Area", 200)] = "",
    to: Annotated[str, Text("To", 200, help="The picture, the new name, or the other area.")] = "",
    outline: Annotated[str, Text("Outline", 1_000, help="Corners, such as 0,0 200,150.")] = "",
    passing: Annotated[Passing, Choice("The way is", {it: it.title() for it in Passing})] = Passing.OPEN,
) -> None:
    """Rewrite the lines of one of the draft's plans. `play-draft` brings the change to the table."""
    draft, system = draft_of(scene.view), scene.view.system
    if change == "begin":
        adventure.check_new(plan, (), "plan")
        text = draft.text if parse(draft.text, system).plan(plan) else with_plan(draft.text, plan, "")
    else:
        editor, corners = PlanEditor(draft.text, plan, system), read_outline(area, outline) if outline else ()
        text = {
            "picture": lambda: editor.picture(to),
            "add": lambda: editor.add(area, corners),
            "outline": lambda: editor.outline(area, corners),
            "rename": lambda: editor.rename(area, to),
            "remove": lambda: editor.remove(area),
            "join": lambda: editor.join(area, to, passing),
            "part": lambda: editor.join(area, to, None),
        }[change]()
    keep_draft(scene, TEXT.read(text, None), draft.base)


ACTIONS = (edit_plan,)
