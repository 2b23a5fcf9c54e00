"""The builder's commands: one seat's half-built character, step by step."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    CHARACTERS,
    REFEREE,
    ROLES,
    By,
    Character,
    Choice,
    Drafts,
    Edits,
    Findings,
    Number,
    Role,
    Scene,
    Shelf,
    Switch,
    Text,
    View,
    Who,
    action,
    admit,
    give_sheet,
    listed,
    merge_texts,
)
from rulewright.systems.tugs.files.reading import BACKGROUND, YEARS
from rulewright.systems.tugs.play.inputs import Name, Own
from rulewright.systems.tugs.play.sheets import require_no_fight
from rulewright.systems.tugs.play.shelves import GRANTS, KEPT_AWARDS, SHEETS, setting_at_table
from rulewright.systems.tugs.rules import choices
from rulewright.systems.tugs.rules.creation import Appraisal, appraise, overreach
from rulewright.systems.tugs.rules.merging import merge_choices
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.quick_build import armed, least_build, quick_build
from rulewright.systems.tugs.rules.sheet import Rule, Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST


@dataclass(frozen=True)
class Build:
    """A character in the making."""

    steps: tuple[Sheet, ...] = (Sheet(),)
    name: str = ""
    background: str = ""
    of: str | None = None
    """The character that it is to replace, if it is not a new one."""
    became: str | None = None
    """The character that it was finished as. If that is undone, the build is open again."""
    serial: int = 0
    """Counts a seat's builds, so that a page starts each with fresh fields."""
    paused: "Build | None" = None
    """The new character that was in hand when an old one was opened."""
    base: Sheet | None = None
    """The sheet of the character that it is to replace, as the steps last took account of it."""

    @property
    def begun(self) -> bool:
        """Whether anything has been chosen."""
        return self.steps[-1] != Sheet()

    @property
    def changed(self) -> bool:
        """Whether it holds any work that closing it would lose."""
        return len(self.steps) > 1 or self.background != (self.base or Sheet()).background


BUILDS = Shelf("builds", Build, draft=True)
DRAFTS = Drafts(BUILDS, referee_sees=True, steps_kept=30)
"""The referee sees each build, so as to help with it or to waive a rule."""

Step = Annotated[int, Number("By", -HIGHEST, HIGHEST)]


def open_build(view: View, seat: str) -> Build:
    """Return the build that a seat has in hand, which may be an empty one."""
    build = DRAFTS.get(view, seat)
    if build and build.of is None:
        return build
    if build and build.of and view.state.get(CHARACTERS, build.of):
        return _caught_up(build, view.state.get(SHEETS, build.of) or Sheet())
    closed = view.state.get(BUILDS, seat)
    return (closed.paused or Build(serial=closed.serial + 1)) if closed else Build()


def before_opening(view: View, who: Character) -> str:
    """Return the question to ask first, if opening a character would lose the rebuild of another."""
    build = open_build(view, view.seat.id)
    would_lose = build.of not in (None, who.id) and build.changed
    return f"Throw away your changes to {build.name}?" if would_lose else ""


def _caught_up(build: Build, held: Sheet) -> Build:
    """Return a rebuild with whatever has changed on the character's sheet since it was opened.

    Where both have changed one choice, the sheet's is shown, and the rebuild's own is one step back.
    """
    # A rebuild that was stored with no base still begins with the sheet, which alone has a name.
    base = build.base or (build.steps[0] if build.steps[0].name else held)
    if base == held:
        return replace(build, base=base)
    steps = [merge_choices(base, step, held) for step in build.steps]
    latest = merge_choices(base, held, build.steps[-1])
    if _choices_alone(latest) != _choices_alone(steps[-1]):
        steps.append(latest)
    background = merge_texts(base.background, held.background, build.background, keep_both=True)
    return replace(build, steps=tuple(steps), background=background, base=held)


def _choices_alone(sheet: Sheet) -> Sheet:
    return replace(sheet, name="", background="", awards={}, waivers=(), equipment=(), wearing="")


def appraised(view: View, seat: str) -> Appraisal:
    """Appraise a seat's build, with whatever the referee has granted up to now."""
    build, setting = open_build(view, seat), setting_at_table(view.state)
    sheet, held = build.steps[-1], view.state.get(SHEETS, build.of) if build.of else None
    granted = (held or Sheet()).spelt(setting)
    sheet = replace(
        sheet,
        name=build.name,
        setting=setting.name,
        background=build.background,
        age=sheet.age or (setting.usual_age if setting.uses_age else None),
        awards={
            name: n for name, n in granted.awards.items() if name in setting.skills or name in sheet.hobbies
        },
        waivers=(*granted.waivers, *(view.state.get(GRANTS, seat) or ())),
        equipment=granted.equipment,
        wearing=granted.wearing,
    )
    if not sheet.waives(Rule.STARTING_LEVEL):
        sheet = Profile(sheet, setting).lifted
    appraisal = appraise(sheet, setting, view.rulings)
    if held and not REFEREE.admits(seat):
        allowed = replace(granted, waivers=sheet.waivers)
        appraisal.problems.extend(overreach(appraisal.profile.sheet, allowed, setting))
    return appraisal


def _own(scene: Scene) -> Build:
    return open_build(scene.view, scene.view.seat.id)


def _profile(scene: Scene) -> Profile:
    return appraised(scene.view, scene.view.seat.id).profile


def _step(scene: Scene, sheet: Sheet, *, levels_chosen: bool = False) -> None:
    build, shown = _own(scene), _profile(scene)
    if not levels_chosen:
        sheet = choices.as_chosen(build.steps[-1].spelt(shown.setting), shown.sheet, sheet)
    DRAFTS.step(scene, build, _choices_alone(sheet))


@action("Choose a race", by=By.ANYONE, name="build-race", undoable=False)
def race(scene: Scene, race: Name = "") -> None:
    """Choose a race, or none."""
    profile = _profile(scene)
    races, of = profile.setting.races, _own(scene).of
    race = race and races.pick(race)
    held = (scene.state.get(SHEETS, of) if of else None) or Sheet()
    # The averages of a race that the setting has lost are in the attributes already.
    lost = any(name and not races.has(name) for name in (profile.sheet.race, held.race))
    _step(scene, replace(profile.sheet, race=race) if lost else choices.with_race(profile, race))


@action("Choose an archetype", by=By.ANYONE, name="build-archetype", undoable=False)
def archetype(scene: Scene, archetype: Name = "") -> None:
    """Choose an archetype, or none."""
    profile = _profile(scene)
    _step(scene, replace(profile.sheet, archetype=archetype and profile.setting.archetypes.pick(archetype)))


@action("Set the age", by=By.ANYONE, name="build-age", undoable=False)
def age(scene: Scene, age: Annotated[int, YEARS]) -> None:
    """Set the age."""
    _step(scene, replace(_profile(scene).sheet, age=age))


@action("Quick build", by=By.ANYONE, name="build-quick", undoable=False)
def quick(scene: Scene, least: Annotated[bool, Switch("Only what the archetype calls for")] = False) -> None:
    """Choose attributes and skills afresh, for the archetype, and a weapon to suit them."""
    profile = _profile(scene)
    built = (least_build if least else quick_build)(profile.sheet, profile.setting, scene.rulings)
    _step(scene, built.profile.sheet if least else armed(built.profile), levels_chosen=True)


@action("Move an attribute", by=By.ANYONE, name="build-attribute", undoable=False)
def attribute(scene: Scene, attribute: Name, by: Step) -> None:
    """Raise or lower an attribute."""
    profile = _profile(scene)
    name = profile.setting.attributes.pick(attribute)
    _step(scene, choices.with_attribute(profile, name, profile.attributes[name] + by))


@action("Buy or move a skill", by=By.ANYONE, name="build-skill", undoable=False)
def skill(
    scene: Scene,
    skill: Name,
    by: Step = 1,
    level: Annotated[int | None, Number("Level", 0, HIGHEST)] = None,
    hobby: Annotated[bool, Switch("With hobby points")] = False,
) -> None:
    """Move a skill `by` some levels, or straight to a `level`. The first step up buys it."""
    profile = _profile(scene)
    chosen = profile.setting.skills[profile.setting.skills.pick(skill)]
    name, start, sheet = chosen.name, chosen.start(profile.related(chosen)), profile.sheet
    if hobby and name not in sheet.skills:
        raise InputError(f"Hobby points raise only a bought skill (a house ruling). Buy {name} first.")
    if level is not None and level < start:
        raise InputError(f"Buying {name} gives level {start}. Choose that or more.")
    now = sheet.skills.get(name, start - 1)
    wanted = now + by if level is None else level
    hobby_levels = sheet.hobby_levels.get(name, 0) + (wanted - now if hobby else 0)
    _step(scene, choices.with_skill(profile, name, wanted, hobby_levels))


@action("Take up the hobby", by=By.ANYONE, name="build-hobby", undoable=False)
def hobby(
    scene: Scene,
    hobby: Annotated[str, Text("Hobby", 60)],
    attribute: Annotated[str, Text("Related attribute", 60)] = "",
    by: Step = 0,
) -> None:
    """Take up a hobby, or move its level."""
    _step(scene, choices.with_hobby(_profile(scene), hobby, attribute, by))


@action("Take or give up a gift", by=By.ANYONE, name="build-gift", undoable=False)
def gift(scene: Scene, name: Name) -> None:
    """Take a gift, or give it up."""
    profile = _profile(scene)
    sheet = profile.sheet
    _step(scene, replace(sheet, gifts=choices.toggled(sheet.gifts, profile.setting.gifts, name)))


@action("Take or give up a drawback", by=By.ANYONE, name="build-drawback", undoable=False)
def drawback(scene: Scene, name: Name) -> None:
    """Take a drawback, or give it up."""
    profile = _profile(scene)
    sheet = profile.sheet
    _step(scene, replace(sheet, drawbacks=choices.toggled(sheet.drawbacks, profile.setting.drawbacks, name)))


@action("Drop what the setting lacks", by=By.ANYONE, name="build-tidy", undoable=False)
def tidy(scene: Scene) -> None:
    """Drop all that the setting no longer has."""
    _step(scene, choices.without_strays(_profile(scene)))


@action("Step back", by=By.ANYONE, name="build-back", undoable=False)
def step_back(scene: Scene) -> None:
    """Take back the latest step."""
    DRAFTS.step_back(scene, _own(scene))


@action("Start over", by=By.ANYONE, name="build-discard", undoable=False)
def discard(scene: Scene) -> None:
    """Start again. A new character's choices stay one step back, in case it was a mistake."""
    build = _own(scene)
    DRAFTS.keep(scene, build.paused or Build((build.steps[-1], Sheet()), serial=build.serial + 1))


@action("Open in the builder", by=By.ANYONE, name="build-open", undoable=False)
def reopen(
    scene: Scene, who: Own, resume: Annotated[bool, Switch("Go on with it, if it is open already")] = False
) -> None:
    """Start rebuilding a character. Any new one in hand waits until that is done."""
    setting_at_table(scene.state)
    build, sheet = _own(scene), scene.state.get(SHEETS, who.id) or Sheet()
    if resume and build.of == who.id:
        return
    opened = Build((sheet,), who.name, sheet.background, of=who.id, serial=build.serial + 1, base=sheet)
    DRAFTS.keep(scene, replace(opened, paused=build.paused or build))


def _kept_background(view: View, /, **_: object) -> str:
    return open_build(view, view.seat.id).background


_BACKGROUND = Edits("background", _kept_background, keep_both=True)


@action("Keep the name", by=By.ANYONE, name="build-name", undoable=False, edits=_BACKGROUND)
def describe(
    scene: Scene, /, name: Name = "", background: Annotated[str, BACKGROUND] = "", **_: object
) -> None:
    """Keep the name and background as they are typed."""
    DRAFTS.keep(scene, replace(_own(scene), name=name, background=background))


@action("Join the party", by=By.ANYONE, name="build-finish", reviewed=True, edits=_BACKGROUND)
def finish(
    scene: Scene,
    name: Name = "",
    background: Annotated[str, BACKGROUND] = "",
    role: Annotated[Role, Choice("Role", ROLES)] = Role.PARTY,
) -> None:
    """Add the character, or replace the sheet that was opened, if the build is legal."""
    view, build = scene.view, _own(scene)
    appraisal = appraised(view, view.seat.id)
    Findings(appraisal.problems).insist()
    sheet = replace(
        appraisal.profile.pinned, background=background or BACKGROUND.read(build.background, view)
    )
    if build.of:
        who = Who("Who", own=True).read(build.of, view)
        _replace(scene, who, sheet)
    else:
        [who] = admit(scene, name or build.name, role, sheet)
    for waiver in view.state.get(GRANTS, view.seat.id) or ():
        scene.write(who.known, "note", str(waiver))
    scene.drop(GRANTS, view.seat.id)
    DRAFTS.finish(scene, build, who)


def _replace(scene: Scene, who: Character, sheet: Sheet) -> None:
    before = (scene.state.get(SHEETS, who.id) or Sheet()).spelt(setting_at_table(scene.state))
    require_no_fight(scene.view, who)
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{scene.view.seat.name} rebuilds {who.name}.")
    lost = {name: levels for name, levels in before.awards.items() if name not in sheet.awards}
    if hobbies := [name for name in lost if name in before.hobbies]:
        scene.write(who.known, "note", f"The awards in {listed(hobbies)} are gone, with what they were for.")
    if kept := {name: levels for name, levels in lost.items() if name not in before.hobbies}:
        scene.put(KEPT_AWARDS, who.id, (scene.state.get(KEPT_AWARDS, who.id) or {}) | kept, who.known)
        news = f"The awards in {listed(kept)} are kept until the referee carries them over, under Setting."
        scene.write(who.known, "note", news)


ACTIONS = (
    *(race, archetype, age, quick, attribute, skill, hobby, gift, drawback),
    *(tidy, step_back, discard, reopen, describe, finish),
)
