"""The Setting panel: the editor for the referee, and the saved setting for a player."""

from functools import lru_cache, partial
from typing import Any

from rulewright.kit import Rulings, View
from rulewright.systems.tugs.files.library import TEMPLATES, Reading, read_setting, review, template
from rulewright.systems.tugs.play.editor import draft_of, effects_of, renames_in
from rulewright.systems.tugs.play.renaming import names_to_carry
from rulewright.systems.tugs.play.shelves import SETTING, table_setting
from rulewright.systems.tugs.rules.creation import Appraisal
from rulewright.systems.tugs.rules.quick_build import quick_build
from rulewright.systems.tugs.rules.renaming import names_by_kind
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.sheet import Sheet


@lru_cache(maxsize=8)
def _trial(setting: Setting, archetype: str, race: str, rulings: Rulings) -> Appraisal:
    archetype = archetype if archetype in setting.archetypes else next(iter(setting.archetypes), "")
    sheet = Sheet(race=race if race in setting.races else "", archetype=archetype)
    return quick_build(sheet, setting, rulings)


def setting_panel(view: View) -> dict[str, Any]:
    """Return the saved setting and, for the referee, the draft with its problems and effects.

    What only a fold needs is a function, to be called if it is open.
    """
    saved = table_setting(view.state)
    if not view.seat.referee:
        return {"saved": saved}
    draft = draft_of(view)
    reading = review(draft.text, view.rulings) if draft.text else Reading(None, ())
    setting, unsaved = reading.setting, draft.text != (view.state.get(SETTING) or "")
    renames = renames_in(view, setting) if setting and unsaved else {}
    return {
        "saved": saved,
        "renames": renames,
        "to_carry": names_to_carry(view, saved) if saved else [],
        "names": names_by_kind(saved) if saved else {},
        "draft": draft,
        "lines": draft.text.split("\n"),
        "unsaved": unsaved,
        "reading": reading,
        "effects": effects_of(view, setting, renames) if setting and unsaved else {},
        "trial": setting and partial(_trial, setting, draft.archetype, draft.race, view.rulings),
        "templates": _templates,
    }


def welcome_panel(view: View) -> dict[str, Any]:
    """Return what a referee needs in order to choose the table's first setting."""
    # Once there are foes the evening is under way, with sheets that bring their own.
    wanted = view.seat.referee and view.state.get(SETTING) is None and view.characters == view.party
    return {"wanted": wanted, "drafted": wanted and bool(draft_of(view).text), "templates": _templates}


def _templates() -> list[Setting]:
    return [read_setting(template(name)) for name in TEMPLATES]
