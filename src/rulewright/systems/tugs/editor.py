"""The referee's editor: a draft of the setting, checked as it is typed, and saved only when it is sound."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Choice,
    Findings,
    Rulings,
    Scene,
    Shelf,
    Switch,
    Text,
    View,
    action,
)
from rulewright.kit.names import counted
from rulewright.systems.tugs import library
from rulewright.systems.tugs.creation import Appraisal
from rulewright.systems.tugs.entries import NAME
from rulewright.systems.tugs.impact import Impact, impact
from rulewright.systems.tugs.library import SETTING, TEMPLATES
from rulewright.systems.tugs.quick import quick_build
from rulewright.systems.tugs.setting import Setting
from rulewright.systems.tugs.sheet import SHEETS, Sheet
from rulewright.systems.tugs.skill_list import merge_skills

MAX_TYPED = 900_000
"""Characters: about 8,000 skills, and under the size of one command."""
_NAMED = 10


@dataclass(frozen=True)
class Draft:
    text: str
    revision: int = 0
    """Counts the times that the text was replaced rather than typed, since a page keeps what was typed."""
    previous: str = ""
    """The text that was last replaced."""
    news: str = ""
    archetype: str = ""
    race: str = ""


DRAFT = Shelf("setting", Draft, draft=True)

TEXT = Text("The setting", MAX_TYPED, lines=True, upload=True)
Template = Annotated[str, Choice("Template", {name: name for name in TEMPLATES})]
Despite = Annotated[bool, Switch("Save it all the same")]
_CELLS = Text("Skills", MAX_TYPED, lines=True, upload=True, help="Paste cells, or choose a CSV file.")


def _draft(view: View) -> Draft:
    return view.state.get(DRAFT) or Draft(view.state.get(SETTING) or "")


def _load(scene: Scene, text: str, news: str = "") -> None:
    draft, text = _draft(scene.view), TEXT.read(text, None)
    if text != draft.text:
        draft = replace(draft, text=text, revision=draft.revision + 1, previous=draft.text)
    scene.put(DRAFT, "", replace(draft, news=news), REFEREE)


@action("Keep the draft", by=By.REFEREE, name="setting-draft", undoable=False)
def keep_draft(scene: Scene, text: Annotated[str, TEXT] = "", despite: Despite = False) -> None:
    """It takes the whole of the editor's form."""
    scene.put(DRAFT, "", replace(_draft(scene.view), text=text, news=""), REFEREE)


@action("Start from a template", by=By.REFEREE, name="setting-template", undoable=False)
def start_from(scene: Scene, template: Template) -> None:
    _load(scene, library.template(template))


@action("Go back", by=By.REFEREE, name="setting-revert", undoable=False)
def revert(scene: Scene, saved: Annotated[bool, Switch("To the saved setting")] = False) -> None:
    text = scene.state.get(SETTING) if saved else _draft(scene.view).previous
    if not text:
        raise InputError("There is no earlier text to go back to.")
    _load(scene, text)


@action("Bring them in", by=By.REFEREE, name="setting-skills", undoable=False)
def bring_skills(scene: Scene, cells: Annotated[str, _CELLS]) -> None:
    merged = merge_skills(_draft(scene.view).text, cells)
    _load(scene, merged.text, str(merged))


@action("Try", by=By.REFEREE, name="setting-trial", undoable=False)
def choose_trial(scene: Scene, archetype: Annotated[str, NAME] = "", race: Annotated[str, NAME] = "") -> None:
    scene.put(DRAFT, "", replace(_draft(scene.view), archetype=archetype, race=race), REFEREE)


@action("Save the setting", by=By.REFEREE, name="setting")
def save(
    scene: Scene, text: Annotated[str, TEXT] = "", template: Template = "", despite: Despite = False
) -> None:
    if bool(text) == bool(template):
        raise InputError("Give either the setting’s text or the name of a template.")
    text = text or library.template(template).rstrip()
    setting, problems, _ = library.review(text, scene.rulings)
    Findings(list(problems)).insist()
    assert setting
    effects = _effects(scene.view, setting)
    broken = [f"{who.name}: {' '.join(effect.breaks)}" for who, effect in effects.items() if effect.breaks]
    if broken and not despite:
        fix = "Change it, or choose “Save it all the same”, which is the field despite."
        raise InputError(
            "\n".join([f"This would break {counted(len(broken), 'character')}.", *broken[:_NAMED], fix])
        )

    news = "The referee changes the setting" if scene.state.get(SETTING) else "The table has a setting"
    scene.put(SETTING, "", text, EVERYONE)
    scene.tell(EVERYONE, f"{news}: {setting.name}.")
    for who, effect in effects.items():
        if effect.breaks:
            scene.tell(who.played, f"{who.name} no longer fits the setting. {' '.join(effect.breaks)}")
        if effect.moves:
            scene.write(who.played, "note", f"{who.name} · {' · '.join(effect.moves)}")
    _load(scene, text)


def _effects(view: View, new: Setting) -> dict[Character, Impact]:
    effects = {
        who: impact(sheet, library.setting_at_table(view.state, sheet.setting), new, view.rulings)
        for who in view.characters
        if (sheet := view.state.get(SHEETS, who.id))
    }
    return {who: effect for who, effect in effects.items() if any(effect)}


@lru_cache(maxsize=8)
def _trial(setting: Setting, archetype: str, race: str, rulings: Rulings) -> Appraisal:
    archetype = archetype if archetype in setting.archetypes else next(iter(setting.archetypes), "")
    sheet = Sheet(race=race if race in setting.races else "", archetype=archetype)
    return quick_build(sheet, setting, rulings)


def context(view: View) -> dict[str, Any]:
    saved = library.table_setting(view.state)
    if not view.seat.referee:
        return {"saved": saved}
    draft = _draft(view)
    reading = library.review(draft.text, view.rulings) if draft.text else library.Reading(None, ())
    setting, unsaved = reading.setting, draft.text != (view.state.get(SETTING) or "")
    return {
        "saved": saved,
        "draft": draft,
        "lines": draft.text.split("\n"),
        "unsaved": unsaved,
        "reading": reading,
        "effects": _effects(view, setting) if setting and unsaved else {},
        "trial": setting and _trial(setting, draft.archetype, draft.race, view.rulings),
        "templates": [library.read_setting(library.template(name)) for name in TEMPLATES],
    }


ACTIONS = (save, keep_draft, start_from, revert, bring_skills, choose_trial)
