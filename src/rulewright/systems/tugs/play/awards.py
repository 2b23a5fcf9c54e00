"""Awarding levels, and ending the adventure."""

from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    By,
    Number,
    Scene,
    Text,
    action,
    give_sheet,
    require_sheet,
)
from rulewright.systems.tugs.play.inputs import Anyone
from rulewright.systems.tugs.play.shelves import IMPROVED, SHEETS, improved_by, profile_of
from rulewright.systems.tugs.rules.improvement import awarded, broken_limits
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.rulings import IMPROVEMENT
from rulewright.systems.tugs.rules.skills import HIGHEST


@action("Award", by=By.REFEREE)
def award(
    scene: Scene,
    who: Anyone,
    skill: Annotated[str, Text("Skill or hobby")],
    levels: Annotated[int, Number("Levels", -HIGHEST, HIGHEST, help="Below 0 takes an award back.")] = 1,
    waive: Annotated[
        str, Text("Reason to waive a limit", 200, help="Of Focus, or of a prerequisite.", rare=True)
    ] = "",
) -> None:
    """Raise a skill or a hobby, or take an award back."""
    require_sheet(scene.state, SHEETS, who)
    before = profile_of(scene.state, who)
    name = before.pick(skill)
    after = Profile(awarded(before, name, levels), before.setting)
    improved = tuple(it for it in improved_by(scene.state, who) if it in after.sheet.awards)
    broken = list(broken_limits(after, name, after.level(name), improved)) if levels > 0 else []
    if broken and not waive:
        raise InputError("\n".join([*broken, "To award it all the same, give a reason to waive the limit."]))
    give_sheet(scene, who, after.sheet)
    scene.put(IMPROVED, who.id, improved if levels < 0 or name in improved else (*improved, name), who.known)
    news = f"{who.name}’s {name} goes from {before.level(name)} to {after.level(name)}."
    scene.tell(who.known, news, IMPROVEMENT)
    for limit in broken:
        scene.write(who.known, "note", f"{limit} The referee waives that: {waive}")


@action("End the adventure", by=By.REFEREE, name="end-adventure")
def end_adventure(scene: Scene) -> None:
    """Let each character improve in Focus skills again."""
    for key in scene.state.all(IMPROVED):
        scene.drop(IMPROVED, key)
    scene.tell(EVERYONE, "The adventure ends. In the next, each character’s Focus counts afresh.")


ACTIONS = (award, end_adventure)
