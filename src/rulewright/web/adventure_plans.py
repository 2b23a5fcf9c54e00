"""An adventure's plans off the table: drawn for the preview and for print, and as data to outline."""

from collections.abc import Callable
from importlib.resources import files

from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from rulewright.adventures.adventure import AdventurePlan
from rulewright.adventures.plan_fit import outlined_size
from rulewright.adventures.plan_layout import laid_out
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import parse
from rulewright.kit import Text, View
from rulewright.kit.plans import Backdrop, Plan
from rulewright.table import Table, pictures
from rulewright.table.adventure_draft import draft_of
from rulewright.table.picture_sizes import Size
from rulewright.web.giving_way import drawing
from rulewright.web.picture_tags import picture_url
from rulewright.web.plan_drawing import drawing_of
from rulewright.web.rendering import render
from rulewright.web.routing import Body

Find = Callable[[str], tuple[str, int, int] | None]
"""Gives a picture's address, width and height by its name, if there is one."""

_NAME = Text("The plan", 200)


def stored_at(table: Table, view: View, size: Size) -> Find:
    """Return what finds the pictures of a table."""
    base = f"/tables/{table.charter.id}"

    def find(name: str) -> tuple[str, int, int] | None:
        found = pictures.named(view).get(picture_key(name))
        return (picture_url(base, found, size), found.width, found.height) if found else None

    return find


def _laid_out(written: AdventurePlan, find: Find) -> tuple[Plan, str]:
    """Return a plan, and the address of its picture."""
    found = find(written.picture) if written.picture else None
    if found is None:
        return laid_out(written), ""
    return laid_out(written, Backdrop("", *outlined_size(written, *found[1:]))), found[0]


def draw_plan(written: AdventurePlan, find: Find) -> Markup:
    """Return the whole of a plan as a drawing, with its areas' notes below."""
    plan, picture = _laid_out(written, find)
    variables = {"plan": plan, "drawing": drawing_of(plan), "picture": picture, "id": f"plan-{written.line}"}
    return Markup(render("editor/plan.html", **variables))


def plan_stylesheet() -> str:
    """Return the CSS that a drawing needs."""
    return (files("rulewright.web") / "static" / "plan.css").read_text(encoding="utf-8")


@drawing()
def plan_to_edit(table: Table, view: View, body: Body) -> Response:
    """Return one of the draft's plans for the outline editor, or null if there is none of that name."""
    written = parse(draft_of(view).text, view.system).plan(_NAME.read(body.get("plan"), None))
    if written is None:
        return JSONResponse(None)
    plan, address = _laid_out(written, stored_at(table, view, Size.LARGE))
    size = plan.picture and {"width": plan.picture.width, "height": plan.picture.height}
    return JSONResponse(
        {
            "name": plan.name,
            "picture": written.picture,
            "backdrop": size and {"address": address, **size},
            "areas": [{"name": it.name, "outline": it.outline, "outlined": it.outlined} for it in plan.areas],
            "ways": [{"areas": way.areas, "passing": way.passing} for way in plan.ways],
        }
    )
