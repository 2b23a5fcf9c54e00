"""The builder: one seat's half-made officer, as a template, an overlay and what has been bought."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    By,
    Choice,
    Drafts,
    Findings,
    Number,
    Role,
    Rulings,
    Scene,
    Shelf,
    Text,
    View,
    action,
    admit,
    pick,
)
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.files.parts import BACKGROUND, MAX_LISTED
from rulewright.systems.icon.play.inputs import Purchase
from rulewright.systems.icon.rules import creation
from rulewright.systems.icon.rules.pack import Pack
from rulewright.systems.icon.rules.sheet import ASPECTS, USUAL_SKILL, Sheet


@dataclass(frozen=True)
class Build:
    """A half-made officer."""

    template: str = ""
    overlay: str = ""
    bought: Sheet = field(default_factory=Sheet)
    """Kept apart, so that it outlasts a change of template or overlay. It holds the name and rank too."""
    aspect: str = ""
    """Where the one point of Renown goes."""
    became: str | None = None
    """The character that it was finished as. If that is undone, the build is open again."""

    def sheet(self, pack: Pack, rulings: Rulings) -> Sheet:
        """Return the sheet that it makes so far."""
        bought = replace(self.bought, renown={self.aspect: 1} if self.aspect else {})
        return creation.build(pack, rulings, self.template, self.overlay, bought)


BUILDS = Shelf("builds", Build, draft=True)
_DRAFTS = Drafts(BUILDS)

Rank = Annotated[str, Text("Rank", 60)]
Aspect = Annotated[str, Choice("Renown: 1 point in", dict(zip(ASPECTS, ASPECTS, strict=True)))]


def open_build(view: View) -> Build:
    """Return the viewer's build. A template or overlay that a new pack lacks must be chosen again."""
    build, pack = _DRAFTS.get(view) or Build(), pack_of(view.state)
    return replace(
        build,
        template=build.template if build.template in pack.templates else "",
        overlay=build.overlay if build.overlay in pack.overlays else "",
    )


def _founded(view: View) -> Build:
    build = open_build(view)
    if not (build.template and build.overlay):
        raise InputError("Choose a template and an overlay first.")
    return build


@action("Choose", by=By.ANYONE, name="build-choose", undoable=False)
def choose(
    scene: Scene,
    template: Annotated[str, Text("Template", 60)] = "",
    overlay: Annotated[str, Text("Overlay", 60)] = "",
) -> None:
    """Choose a template, an overlay or both."""
    build, pack = open_build(scene.view), pack_of(scene.state)
    template = pick(template, pack.templates, "template") if template else build.template
    overlay = pick(overlay, pack.overlays, "overlay") if overlay else build.overlay
    _DRAFTS.keep(scene, replace(build, template=template, overlay=overlay))


@action("Buy", by=By.ANYONE, name="build-buy", undoable=False)
def buy(scene: Scene, buy: Purchase) -> None:
    """Buy things, each in place of any that was bought under the same name."""
    build, pack = _founded(scene.view), pack_of(scene.state)
    bought = phrases.read_purchases(buy, pack, build.bought)
    before, after = (it.sheet(pack, scene.rulings) for it in (build, replace(build, bought=bought)))
    Findings(list(creation.without_dice(before, after))).insist()
    if len(bought.skills) + len(bought.advantages) + len(bought.disadvantages) > MAX_LISTED // 2:
        raise InputError(f"The builder holds {MAX_LISTED // 2} purchases. Give some back.")
    _DRAFTS.keep(scene, replace(build, bought=bought))


@action("Set a skill’s level", by=By.ANYONE, name="build-skill", undoable=False)
def set_skill(
    scene: Scene,
    skill: Annotated[str, phrases.NAME],
    level: Annotated[int, Number("Level", 1, USUAL_SKILL + 1)],
    specialization: Annotated[str, replace(phrases.NAME, label="Specialization")] = "",
) -> None:
    """Set the level of a specialization, or of a skill, whose specializations keep their lead over it."""
    sheet = _founded(scene.view).sheet(pack_of(scene.state), scene.rulings)
    skills = {it.name: it for it in sheet.skills}
    held = skills[pick(skill, skills, "skill")]
    if specialization:
        name = pick(specialization, held.specializations, "specialization")
        wanted = replace(held, specializations={**held.specializations, name: level})
    else:
        ahead = {name: max(it + level - held.level, level + 1) for name, it in held.specializations.items()}
        wanted = replace(held, level=level, specializations=ahead)
    buy.function(scene, f"{wanted} on {held.on}")


@action("Give back", by=By.ANYONE, name="build-return", undoable=False)
def give_back(scene: Scene, name: Annotated[str, phrases.NAME]) -> None:
    """Give back one purchase."""
    build = _founded(scene.view)
    _DRAFTS.keep(
        scene, replace(build, bought=build.bought.without(pick(name, build.bought.names, "purchase")))
    )


@action("Start over", by=By.ANYONE, name="build-discard", undoable=False)
def discard(scene: Scene) -> None:
    """Throw the build away."""
    _DRAFTS.discard(scene)


def _described(view: View, name: str, rank: str, aspect: str, background: str) -> Build:
    build = _founded(view)
    return replace(
        build, aspect=aspect, bought=replace(build.bought, name=name, rank=rank, background=background)
    )


@action("Keep the name", by=By.ANYONE, name="build-name", undoable=False)
def describe(
    scene: Scene,
    name: Annotated[str, phrases.NAME] = "",
    rank: Rank = "",
    aspect: Aspect = "",
    background: Annotated[str, BACKGROUND] = "",
) -> None:
    """Keep what has been typed of the name, rank, Renown and background."""
    _DRAFTS.keep(scene, _described(scene.view, name, rank, aspect, background))


@action("Join the party", by=By.ANYONE, name="build-finish", reviewed=True)
def finish(
    scene: Scene,
    name: Annotated[str, phrases.NAME],
    aspect: Aspect,
    rank: Rank = "",
    background: Annotated[str, BACKGROUND] = "",
) -> None:
    """Add the officer to the party, if the build is legal."""
    build = _described(scene.view, name, rank, aspect, background)
    pack = pack_of(scene.state)
    sheet = build.sheet(pack, scene.rulings)
    creation.check_new(sheet, pack, scene.rulings).insist()
    [who] = admit(scene, name, Role.PARTY, sheet)
    _DRAFTS.finish(scene, build, who)


ACTIONS = (choose, buy, set_skill, give_back, discard, describe, finish)
