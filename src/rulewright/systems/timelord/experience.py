"""Experience: one roll after an adventure, for one point of one special ability."""

from dataclasses import replace
from typing import Annotated

from rulewright.chance import Dice
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    By,
    Character,
    Number,
    Odds,
    Rulings,
    Scene,
    Text,
    View,
    Who,
    action,
    test,
)
from rulewright.kit.cast import give_sheet
from rulewright.kit.names import counted
from rulewright.systems.timelord.abilities import SPECIAL, Ability
from rulewright.systems.timelord.builder import Under
from rulewright.systems.timelord.difference import (
    HARDEST_DIFFERENCE,
    TONES,
    Outcome,
    beat_the_difference,
    chances,
    contest,
)
from rulewright.systems.timelord.equipment import FULL_CHARGE, refill
from rulewright.systems.timelord.rulings import EXPERIENCE_CAP
from rulewright.systems.timelord.sheet import SHEETS, Device, Lesson, Sheet, sheet_of

Unrelated = Annotated[
    int,
    Number(
        "Unrelated", 0, 20, help="What the referee adds if the adventures did not teach it.", opposing=True
    ),
]


@test("Experience", outcomes=TONES, example={"total": 5, "adventures": 1, "unrelated": 0})
def experience(
    dice: Dice,
    rulings: Rulings,
    total: Annotated[int, Number("Total wanted", 1, 99, help="The common ability + the new special one.")],
    adventures: Annotated[int, Number("Adventures", 0, 999, help="Since the last attempt.")],
    successes: Annotated[int, Number("Earlier successes", 0, 99)] = 0,
    unrelated: Unrelated = 0,
) -> Outcome:
    """The adventures since the last attempt are the ability, and the total wanted is the difficulty."""
    learned = beat_the_difference(dice, adventures, total + successes + unrelated)
    return Outcome.SUCCESS if learned else Outcome.FAILURE


def _goal(
    sheet: Sheet, rulings: Rulings, ability: str, unrelated: int, under: str | None
) -> tuple[Ability, int]:
    """The ability as it would be, and the difficulty of learning it."""
    now = sheet.ability(ability, under)
    cap = sheet.value(now.under)
    if now.common:
        raise InputError(f"{now.name} is a common ability, and experience raises only special ones.")
    if not cap or (now.value >= cap and rulings[EXPERIENCE_CAP]):
        raise InputError(f"{now.name} cannot pass {now.under} {cap} (house ruling: {EXPERIENCE_CAP.id}).")
    return replace(now, value=now.value + 1), cap + now.value + 1 + sheet.successes + unrelated


def _now_or_later(
    view: View, who: Character, ability: str, unrelated: int = 0, under: str | None = None
) -> list[Odds]:
    sheet = sheet_of(view.state, who)
    goal, difficulty = _goal(sheet, view.rulings, ability, unrelated, under)
    have = sheet.adventures
    later = range(max(have + 1, difficulty - HARDEST_DIFFERENCE), difficulty + 2)
    now = chances(f"{goal.name} {goal.value} now", have if have else -HARDEST_DIFFERENCE, difficulty)
    return [
        now,
        *(chances(f"After {counted(count - have, 'more adventure')}", count, difficulty) for count in later),
    ]


@action("Roll for experience", by=By.ANYONE, rolls=True, odds=_now_or_later)
def learn(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    ability: Annotated[str, Text("To learn", 60, suggestions=lambda view: list(SPECIAL))],
    unrelated: Unrelated = 0,
    under: Under = None,
) -> None:
    sheet = sheet_of(scene.state, who)
    goal, difficulty = _goal(sheet, scene.rulings, ability, unrelated, under)
    if wait := max(difficulty - HARDEST_DIFFERENCE - sheet.adventures, not sheet.adventures, 0):
        raise InputError(
            f"{goal.name} {goal.value} is difficulty {difficulty}, and {who.name} needs "
            f"{counted(int(wait), 'more adventure')} to have a chance. The count stays at {sheet.adventures}."
        )
    scene.write(who.known, "title", f"{who.name} rolls to learn {goal.name} {goal.value}")
    parts = f"total {difficulty - sheet.successes - unrelated}, earlier successes {sheet.successes}"
    parts += f", unrelated {unrelated}" if unrelated else ""
    scene.write(who.known, "note", f"{counted(sheet.adventures, 'adventure')}, against {parts}.")
    learned = contest(
        scene, sheet.adventures, difficulty, ("learned", "not_this_time"), seen=who.known, secret=who.known
    )
    lessons = (*sheet.lessons, Lesson(goal.name, learned, sheet.adventures, difficulty))
    sheet = replace(sheet.having(goal, goal.value) if learned else sheet, adventures=0, lessons=lessons)
    give_sheet(scene, who, sheet)


@action("End the adventure", by=By.REFEREE, name="end-adventure")
def end_adventure(scene: Scene) -> None:
    scene.tell(EVERYONE, "The adventure is over. Each companion may roll for experience, or wait.")
    for who in scene.view.party:
        if sheet := scene.state.get(SHEETS, who.id):
            give_sheet(scene, who, replace(sheet, adventures=sheet.adventures + 1))
            for item in sheet.equipment:
                if item.device is Device.INFALLIBLE:
                    refill(scene, who, item, FULL_CHARGE)


ACTIONS = (learn, end_adventure)
