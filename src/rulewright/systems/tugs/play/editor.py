"""The referee's editor: a draft of the setting, checked as it is typed, and saved only when it is sound."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Choice,
    Edits,
    Findings,
    Scene,
    Shelf,
    Switch,
    Text,
    View,
    action,
    counted,
    is_toml,
    listed,
)
from rulewright.systems.tugs.files import library
from rulewright.systems.tugs.files.library import TEMPLATES
from rulewright.systems.tugs.files.skill_list import merge_skills
from rulewright.systems.tugs.play.inputs import Name
from rulewright.systems.tugs.play.renaming import carry_over
from rulewright.systems.tugs.play.shelves import SETTING, SHEETS, setting_at_table, table_setting
from rulewright.systems.tugs.rules.impact import Impact, impact
from rulewright.systems.tugs.rules.renaming import Renamer, Renames, likely_renames
from rulewright.systems.tugs.rules.setting import Setting

MAX_TYPED = 900_000
"""Characters: about 8,000 skills, and under the size of one command."""
_NAMED = 10


@dataclass(frozen=True)
class Draft:
    """The text in the editor, and the trial character beside it."""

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


def draft_of(view: View) -> Draft:
    """Return the referee's draft, which starts as the saved setting."""
    return view.state.get(DRAFT) or Draft(view.state.get(SETTING) or "")


def _draft_text(view: View, /, **_: object) -> str:
    return draft_of(view).text


_EDITS = Edits("text", _draft_text)


def _load(scene: Scene, text: str, news: str = "") -> None:
    draft, text = draft_of(scene.view), TEXT.read(text, None)
    if text != draft.text:
        draft = replace(draft, text=text, revision=draft.revision + 1, previous=draft.text)
    scene.put(DRAFT, "", replace(draft, news=news), REFEREE)


@action("Keep the draft", by=By.REFEREE, name="setting-draft", undoable=False, edits=_EDITS)
def keep_draft(scene: Scene, text: Annotated[str, TEXT] = "", despite: Despite = False) -> None:
    """Keep the text as it is typed. The page sends the whole form, so `despite` comes too."""
    scene.put(DRAFT, "", replace(draft_of(scene.view), text=text, news=""), REFEREE)


@action("Start from a template", by=By.REFEREE, name="setting-template", undoable=False)
def start_from(scene: Scene, template: Template) -> None:
    """Replace the draft with a template."""
    _load(scene, library.template(template))


@action("Open it", by=By.REFEREE, name="setting-open", undoable=False)
def open_file(scene: Scene, text: Annotated[str, TEXT]) -> None:
    """Replace the draft with the text of a setting's file, which may have problems."""
    if not is_toml(text):
        raise InputError("That is not a setting. For a CSV file, use “Bring in skills from a spreadsheet”.")
    _load(scene, text)


@action("Go back", by=By.REFEREE, name="setting-revert", undoable=False)
def revert(scene: Scene, saved: Annotated[bool, Switch("To the saved setting")] = False) -> None:
    """Go back to the text that was last replaced, or to the saved setting."""
    text = scene.state.get(SETTING) if saved else draft_of(scene.view).previous
    if not text:
        raise InputError("There is no earlier text to go back to.")
    _load(scene, text)


@action("Bring them in", by=By.REFEREE, name="setting-skills", undoable=False)
def bring_skills(scene: Scene, cells: Annotated[str, _CELLS]) -> None:
    """Merge a spreadsheet's skills into the draft."""
    merged = merge_skills(draft_of(scene.view).text, cells)
    _load(scene, merged.text, str(merged))


@action("Try", by=By.REFEREE, name="setting-trial", undoable=False)
def choose_trial(scene: Scene, archetype: Name = "", race: Name = "") -> None:
    """Choose the archetype and race of the trial character."""
    scene.put(DRAFT, "", replace(draft_of(scene.view), archetype=archetype, race=race), REFEREE)


@action("Save the setting", by=By.REFEREE, name="setting", edits=_EDITS)
def save(
    scene: Scene,
    text: Annotated[str, TEXT] = "",
    template: Template = "",
    despite: Despite = False,
    carry: Annotated[bool, Switch("Carry the sheets over to the new names")] = False,
) -> None:
    """Make a text or a template the table's setting. One that breaks a sheet needs `despite`."""
    if bool(text) == bool(template):
        raise InputError("Give either the setting’s text or the name of a template.")
    text = text or library.template(template).rstrip()
    setting, problems, _ = library.review(text, scene.rulings)
    Findings(list(problems)).insist()
    assert setting
    renames = renames_in(scene.view, setting)
    effects = effects_of(scene.view, setting, renames if carry else {})
    broken = [f"{who.name}: {' '.join(effect.breaks)}" for who, effect in effects.items() if effect.breaks]
    if broken and not despite:
        fix = 'Change it, or choose “Save it all the same”, or in a script add "despite": true.'
        if renames and not carry:
            fix += ' If you have renamed something, choose “Save and carry over”, which is "carry": true.'
        raise InputError(
            "\n".join([f"This would break {counted(len(broken), 'character')}.", *broken[:_NAMED], fix])
        )

    news = "The referee changes the setting" if scene.state.get(SETTING) else "The table has a setting"
    scene.put(SETTING, "", text, EVERYONE)
    scene.tell(EVERYONE, f"{news}: {setting.name}.")
    if carry and renames:
        carry_over(scene, renames)
        told = [f"{old} is now {new}" for (_, old), new in renames.items()]
        more = [f"{len(told) - _NAMED} more"] if len(told) > _NAMED else []
        scene.tell(EVERYONE, f"The sheets are carried over: {listed([*told[:_NAMED], *more])}.")
    for who, effect in effects.items():
        if effect.breaks:
            scene.tell(who.played, f"{who.name} no longer fits the setting. {' '.join(effect.breaks)}")
        if effect.moves:
            scene.write(who.played, "note", f"{who.name} · {' · '.join(effect.moves)}")
    _load(scene, text)


def adopt_setting(scene: Scene) -> None:
    """Give a table with no setting the template that all of its sheets name, if they agree."""
    named = {sheet.setting for sheet in scene.state.all(SHEETS).values()}
    if len(named) == 1 and not (scene.state.get(SETTING) or draft_of(scene.view).text):
        save.function(scene, template=named.pop())


def renames_in(view: View, new: Setting) -> Renames:
    """Return what a new setting seems to have renamed."""
    old = table_setting(view.state)
    return likely_renames(old, new) if old else {}


def effects_of(view: View, new: Setting, renames: Renames) -> dict[Character, Impact]:
    """Return what a new setting would do to each character that it affects."""
    renamer = Renamer(renames)
    effects = {
        who: impact(sheet, setting_at_table(view.state, sheet.setting), new, view.rulings, renamer)
        for who in view.characters
        if (sheet := view.state.get(SHEETS, who.id))
    }
    return {who: effect for who, effect in effects.items() if any(effect)}


ACTIONS = (save, keep_draft, start_from, open_file, revert, bring_skills, choose_trial)
