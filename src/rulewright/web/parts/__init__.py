"""The parts of the table's page. Each is drawn from one person's view, and may hold places for others."""

from collections.abc import Callable

from rulewright.web.parts import adventure, dock, moves, plan, prepare, shared_screen, stage, tabs, waiting
from rulewright.web.parts.canvas import Canvas, Gone

_PARTS: dict[str, Callable[[Canvas, str], str]] = {
    "strip": dock.strip,
    "dock": dock.dock,
    "stage": stage.stage,
    "row": stage.row,
    "deeds": stage.deeds,
    "controls": stage.controls,
    "plan": plan.frame,
    "drawing": plan.drawing,
    "piece": plan.piece,
    "area": plan.area,
    "way": plan.way,
    "plans": plan.choice,
    "roster": shared_screen.roster,
    "screen-link": shared_screen.link,
    "waiting": waiting.waiting,
    "prepare": prepare.prepare,
    "ask": prepare.ask,
    "scenes": adventure.scene_list,
    "introduction": adventure.introduction,
    "scene": adventure.scene,
    "prepared": adventure.prepared,
    "setting": adventure.setting,
    "clock": adventure.clock,
    "handouts": adventure.handout_list,
    "handout": adventure.handout,
    "journal": adventure.journal,
    "off-stage": adventure.off_stage,
    "moves": moves.move_list,
    "move": moves.move_form,
    "figure": moves.close_up,
    "sheets": tabs.sheets,
    "sheet": tabs.sheet,
    "portrait": tabs.portrait,
    "notes": tabs.notes,
    "more": tabs.more,
    "panel": tabs.panel,
    "cast": tabs.cast,
    "roll": tabs.roll,
    "seats": tabs.seats,
    "invitation": tabs.invitation,
    "rulings": tabs.rulings,
    "ruling": tabs.ruling,
}

PART_KINDS = tuple(_PARTS)


def draw_part(canvas: Canvas, name: str) -> str:
    """Return the HTML of a part, which is named by its kind and what it is about, as in `row/ID`.

    A page may ask for any name. One that is hidden from the viewer is drawn as one that does not exist.
    """
    kind, _, about = name.partition("/")
    try:
        if kind in _PARTS:
            return _PARTS[kind](canvas, about)
    except Gone:
        pass
    return '<p class="help">That is no longer here.</p>'
