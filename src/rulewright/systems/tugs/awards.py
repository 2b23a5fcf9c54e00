"""Improvement: levels that the referee awards, in at most Focus skills an adventure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, By, Character, Number, Scene, Shelf, Text, Who, action
from rulewright.kit.cast import give_sheet
from rulewright.kit.names import counted, listed
from rulewright.systems.tugs.library import profile_at_table, sheet_of
from rulewright.systems.tugs.profile import Profile
from rulewright.systems.tugs.rulings import IMPROVEMENT
from rulewright.systems.tugs.sheet import Rule
from rulewright.systems.tugs.skills import HIGHEST

IMPROVED = Shelf("improved", tuple[str, ...])
"""The skills that a character has improved in this adventure."""


@action("Award", by=By.REFEREE)
def award(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    skill: Annotated[str, Text("Skill or hobby")],
    levels: Annotated[int, Number("Levels", -HIGHEST, HIGHEST, help="Below 0 takes an award back.")] = 1,
    waive: Annotated[
        str, Text("Reason to waive a limit", 200, help="Of Focus, or of a prerequisite.", rare=True)
    ] = "",
) -> None:
    sheet_of(scene.state, who)
    before = profile_at_table(scene.state, who)
    name = before.pick(skill)
    if before.rating(name).attribute:
        raise InputError(f"{name} is an attribute, and only skills improve. Name a skill or a hobby.")
    had = before.sheet.awards.get(name, 0)
    if not levels or had + levels < 0:
        raise InputError(
            f"{name} has {counted(had, 'awarded level')}. Add some, or take back no more than that."
        )
    awards = {key: count for key, count in (before.sheet.awards | {name: had + levels}).items() if count}
    after = Profile(replace(before.sheet, awards=awards), before.setting)
    if after.level(name) > HIGHEST:
        raise InputError(f"A level is at most {HIGHEST}, and {name} is {before.level(name)}. Award fewer.")

    improved = tuple(it for it in scene.state.get(IMPROVED, who.id) or () if it != name or it in awards)
    broken = list(_limits(after, name, improved)) if levels > 0 else []
    if broken and not waive:
        raise InputError("\n".join([*broken, "To award it all the same, give a reason to waive the limit."]))
    give_sheet(scene, who, after.sheet)
    scene.put(IMPROVED, who.id, improved if levels < 0 or name in improved else (*improved, name), who.known)
    news = f"{who.name}’s {name} goes from {before.level(name)} to {after.level(name)}."
    scene.tell(who.known, news, IMPROVEMENT)
    for limit in broken:
        scene.write(who.known, "note", f"{limit} The referee waives that: {waive}")


def _limits(profile: Profile, name: str, improved: tuple[str, ...]) -> Iterator[str]:
    if name not in improved and len(improved) >= profile.focus:
        already = f", and {listed(improved)} did" if improved else ""
        yield f"Focus lets {counted(profile.focus, 'skill')} improve in one adventure{already}."
    skill, level = profile.setting.skills.get(name), profile.level(name)
    for need in skill.requires if skill and not profile.sheet.waives(Rule.PREREQUISITE, name) else ():
        if profile.level(need) < level:
            yield f"{name} {level} needs {need} at {level} or more, and that is {profile.level(need)}."


@action("End the adventure", by=By.REFEREE, name="end-adventure")
def end_adventure(scene: Scene) -> None:
    for key in scene.state.all(IMPROVED):
        scene.drop(IMPROVED, key)
    scene.tell(EVERYONE, "The adventure ends. In the next, each character’s Focus counts afresh.")


ACTIONS = (award, end_adventure)
