"""What only the shared screen shows, and the referee's link to it."""

from rulewright.kit import Role
from rulewright.table.shared_screen import SCREEN_KEY
from rulewright.web.parts.canvas import Canvas
from rulewright.web.parts.figures import figure
from rulewright.web.parts.stage import ROWS


def roster(canvas: Canvas, about: str) -> str:
    """Draw the game's clock, whose turn it is, and how everyone stands."""
    view = canvas.view
    ordered = dict.fromkeys([*view.system.turn_order(view), *view.characters])
    in_view = [who for who in ordered if who.role is not Role.HIDDEN][:ROWS]
    figures = [view.once(figure, who, canvas.base) for who in in_view]
    return canvas.draw("parts/roster.html", heading=view.system.heading(view), figures=figures)


def link(canvas: Canvas, about: str) -> str:
    """Draw the link, or a button that makes one."""
    canvas.require_referee()
    key = canvas.view.state.get(SCREEN_KEY)
    path = key and f"{canvas.base}/screen#token={key}"
    way = path and canvas.way_in and canvas.way_in.to(path)
    return canvas.draw("parts/screen_link.html", path=path, way=way)
