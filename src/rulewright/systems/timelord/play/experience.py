"""Ending an adventure, and learning from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from rulewright.kit import EVERYONE, By, Character, Odds, Scene, Text, action, counted, give_sheet
from rulewright.systems.timelord.play.equipment import refill
from rulewright.systems.timelord.play.inputs import Own, Under, Unrelated
from rulewright.systems.timelord.play.shelves import SHEETS, TURNS, sheet_of, status_of
from rulewright.systems.timelord.rules.abilities import SPECIAL
from rulewright.systems.timelord.rules.blasters import FULL_CHARGE
from rulewright.systems.timelord.rules.checks import HARDEST_DIFFERENCE, Outcome, chance_of
from rulewright.systems.timelord.rules.experience import adventures_to_wait, goal
from rulewright.systems.timelord.rules.sheet import Device, Lesson, Sheet

_WORDS = {Outcome.SUCCESS: "learned", Outcome.FAILURE: "not_this_time"}


@action("Roll for experience", by=By.ANYONE, rolls=True, shows_odds=True)
def learn(
    scene: Scene,
    who: Own,
    ability: Annotated[str, Text("To learn", 60, suggestions=lambda view: list(SPECIAL))],
    unrelated: Unrelated = 0,
    under: Under = None,
) -> None:
    """Try for one more point of a special ability. Win or lose, the count of adventures starts again."""
    scene.require_able(who)
    sheet = sheet_of(scene.state, who)
    raised, difficulty = goal(sheet, scene.rulings, sheet.ability(ability, under), unrelated)
    wanted = f"{raised.name} {raised.value}"
    scene.expect(_odds_of_waiting(who, sheet, difficulty, (ability, unrelated, under)))
    if wait := adventures_to_wait(sheet, difficulty):
        scene.refuse_for_now(
            f"{wanted} is difficulty {difficulty}, and {who.name} needs {counted(wait, 'more adventure')} "
            f"to have a chance. The count stays at {sheet.adventures}."
        )
    scene.announce(who, who.known, f"{who.name} rolls to learn {wanted}")
    parts = f"total {difficulty - sheet.successes - unrelated}, earlier successes {sheet.successes}"
    parts += f", unrelated {unrelated}" if unrelated else ""
    scene.write(who.known, "note", f"{counted(sheet.adventures, 'adventure')}, against {parts}.")
    # With no adventure to learn from, there is no chance at any difficulty.
    chance = chance_of(f"{wanted} now", sheet.adventures or -HARDEST_DIFFERENCE, difficulty)
    learned = scene.roll(chance, seen=who.known, secret=who.known, worded=_WORDS) is Outcome.SUCCESS
    lessons = (*sheet.lessons, Lesson(raised.name, learned, sheet.adventures, difficulty))
    taught = sheet.having(raised, raised.value) if learned else sheet
    give_sheet(scene, who, replace(taught, adventures=0, lessons=lessons))


def _odds_of_waiting(
    who: Character, sheet: Sheet, difficulty: int, fields: tuple[Any, ...]
) -> Iterator[Odds]:
    """Yield the chance after each further adventure, until it is certain."""
    for more in range(max(adventures_to_wait(sheet, difficulty), 1), difficulty - sheet.adventures + 2):
        chance = chance_of(f"After {counted(more, 'more adventure')}", sheet.adventures + more, difficulty)
        yield chance.odds(partial(_learn_later, who, sheet, more, fields))


def _learn_later(who: Character, sheet: Sheet, more: int, fields: tuple[Any, ...], scene: Scene) -> str:
    give_sheet(scene, who, replace(sheet, adventures=sheet.adventures + more))
    scene.outcomes.clear()
    learn.function(scene, who, *fields)
    [outcome] = scene.outcomes.values()
    return outcome


@action("End the adventure", by=By.REFEREE, name="end-adventure")
def end_adventure(scene: Scene) -> None:
    """Add one to the count of each living companion, recharge infallible firearms, and restart the turns."""
    scene.tell(EVERYONE, "The adventure is over. Each companion may roll for experience, or wait.")
    scene.drop(TURNS, "")
    for who in scene.view.party:
        sheet = scene.state.get(SHEETS, who.id)
        if sheet and not status_of(scene.state, who).dead:
            give_sheet(scene, who, replace(sheet, adventures=sheet.adventures + 1))
            for item in sheet.equipment:
                if item.device is Device.INFALLIBLE:
                    refill(scene, who, item, FULL_CHARGE)


ACTIONS = (learn, end_adventure)
