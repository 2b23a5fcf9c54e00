"""What the ways to make a character are given."""

from typing import Any

from rulewright import InputError
from rulewright.kit import View
from rulewright.systems.timelord.files.questionnaire import playing_yourself
from rulewright.systems.timelord.files.ready_made import FOR_PLAYERS, FOR_THE_REFEREE, ready_made
from rulewright.systems.timelord.play.builder import DRAFTS
from rulewright.systems.timelord.play.shelves import ANSWERS
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON, Ability


def create_panel(view: View) -> dict[str, Any]:
    """Return the viewer's build, their answers to the questionnaire, and the ready-made characters."""
    groups = FOR_PLAYERS | FOR_THE_REFEREE if view.seat.referee else FOR_PLAYERS
    shelf = [
        (title, "party" if title in FOR_PLAYERS else "hidden", [ready_made(name) for name in names])
        for title, names in groups.items()
    ]
    return {**_build(view), **_questionnaire(view), "commons": list(COMMON), "ready_made": shelf}


def _build(view: View) -> dict[str, Any]:
    build = DRAFTS.get(view)
    if build is None:
        return {"build": None}
    sheet = build.steps[-1]

    def row(ability: Ability) -> dict[str, Any]:
        values = COMMON[ability.name] if ability.common else range(max(ability.value, 4) + 1)
        if not ability.common and sheet.value(ability.under) > 4:
            values = range(sheet.value(ability.under) + 1)
        cap = 6 if ability.common else sheet.value(ability.under) or 6
        within = [0, *(value for value in creation.affordable(sheet, ability) if value <= cap)]
        return {"ability": ability, "choices": [(value, value in within) for value in values]}

    return {
        "build": build,
        "payment": creation.payment(sheet),
        "findings": creation.check(sheet, view.rulings, whole=False),
        "rows": [row(each) for name in COMMON for each in (sheet.ability(name), *sheet.specials(name))],
        "purchases": creation.purchases(sheet),
        "means": means(creation.affordable(sheet)),
    }


def means(values: list[int]) -> str:
    """Return a sentence that says what one more thing could cost, given those values in order."""
    if not values:
        return "There is nothing left for more."
    *lower, top = values
    worth = f"{', '.join(map(str, lower))} or {top}" if lower else str(top)
    if lower and len(values) == top:
        worth = f"up to {top}"
    return f"You can still afford one more thing of value {worth}, or keep tokens to spend in play."


def _questionnaire(view: View) -> dict[str, Any]:
    answers = view.state.get(ANSWERS, view.seat.id) or {}
    if not view.seat.referee:
        answers.pop("overrides", None)
    try:
        preview, advice = playing_yourself(**{"name": "", **answers})
    except InputError as error:
        return {"answers": answers, "preview": None, "advice": [str(error)]}
    return {"answers": answers, "preview": preview, "advice": advice}
