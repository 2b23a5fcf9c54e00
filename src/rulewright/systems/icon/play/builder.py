"""The builder: one seat's half-made officer, as a template, an overlay and what has been bought."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import Audience, By, Choice, Role, Rulings, Scene, Shelf, Text, View, action
from rulewright.kit.cast import admit
from rulewright.kit.names import pick
from rulewright.systems.icon import creation
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import pack_of, shipped_text
from rulewright.systems.icon.files.parts import BACKGROUND, MAX_LISTED
from rulewright.systems.icon.pack import Pack, Quality
from rulewright.systems.icon.play.officers import Purchase
from rulewright.systems.icon.sheet import (
    ASPECTS,
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    HIGHEST_EDGE,
    USUAL_SKILL,
    Sheet,
    Skill,
)


@dataclass(frozen=True)
class Build:
    template: str = ""
    overlay: str = ""
    bought: Sheet = field(default_factory=Sheet)
    """Kept apart, so that it outlasts a change of template or overlay. It holds the name and rank too."""
    aspect: str = ""
    """Where the one point of Renown goes."""
    became: str | None = None
    """The character that it was finished as. If that is undone, the build is open again."""

    def sheet(self, pack: Pack, rulings: Rulings) -> Sheet:
        bought = replace(self.bought, renown={self.aspect: 1} if self.aspect else {})
        return creation.build(pack, rulings, self.template, self.overlay, bought)


BUILDS = Shelf("builds", Build, draft=True)

Rank = Annotated[str, Text("Rank", 60)]
Aspect = Annotated[str, Choice("Renown: 1 point in", dict(zip(ASPECTS, ASPECTS, strict=True)))]


def _open(view: View) -> Build:
    """A template or overlay that a new pack lacks must be chosen again."""
    build, pack = view.state.get(BUILDS, view.seat.id), pack_of(view.state)
    if build is None or any(who.id == build.became for who in view.characters):
        return Build()
    return replace(
        build,
        template=build.template if build.template in pack.templates else "",
        overlay=build.overlay if build.overlay in pack.overlays else "",
    )


def _founded(view: View) -> Build:
    build = _open(view)
    if not (build.template and build.overlay):
        raise InputError("Choose a template and an overlay first.")
    return build


def _keep(scene: Scene, build: Build) -> None:
    scene.put(BUILDS, scene.view.seat.id, build, Audience.seat(scene.view.seat.id))


@action("Choose", by=By.ANYONE, name="build-choose", undoable=False)
def choose(
    scene: Scene,
    template: Annotated[str, Text("Template", 60)] = "",
    overlay: Annotated[str, Text("Overlay", 60)] = "",
) -> None:
    build, pack = _open(scene.view), pack_of(scene.state)
    template = pick(template, pack.templates, "template") if template else build.template
    overlay = pick(overlay, pack.overlays, "overlay") if overlay else build.overlay
    _keep(scene, replace(build, template=template, overlay=overlay))


@action("Buy", by=By.ANYONE, name="build-buy", undoable=False)
def buy(scene: Scene, buy: Purchase) -> None:
    """It replaces whatever was bought before under the same name."""
    build, pack = _founded(scene.view), pack_of(scene.state)
    bought = build.bought
    for phrase in phrases.split(buy):
        bought = bought.rebuying(phrases.read_phrase(phrase, pack, bought))
    if len(bought.skills) + len(bought.advantages) + len(bought.disadvantages) > MAX_LISTED // 2:
        raise InputError(f"The builder holds {MAX_LISTED // 2} purchases. Give some back.")
    _keep(scene, replace(build, bought=bought))


@action("Give back", by=By.ANYONE, name="build-return", undoable=False)
def give_back(scene: Scene, name: Annotated[str, phrases.NAME]) -> None:
    build = _founded(scene.view)
    _keep(scene, replace(build, bought=build.bought.without(pick(name, build.bought.names, "purchase"))))


@action("Start over", by=By.ANYONE, name="build-discard", undoable=False)
def discard(scene: Scene) -> None:
    scene.drop(BUILDS, scene.view.seat.id)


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
    _keep(scene, _described(scene.view, name, rank, aspect, background))


@action("Join the party", by=By.ANYONE, name="build-finish")
def finish(
    scene: Scene,
    name: Annotated[str, phrases.NAME],
    aspect: Aspect,
    rank: Rank = "",
    background: Annotated[str, BACKGROUND] = "",
) -> None:
    build, pack = (
        _described(scene.view, name, rank, aspect, background),
        pack_of(scene.state),
    )
    sheet = build.sheet(pack, scene.rulings)
    creation.check(sheet, pack, scene.rulings).insist()
    [who] = admit(scene, name, Role.PARTY, sheet)
    _keep(scene, replace(build, became=who.id))


class Row(NamedTuple):
    """Something with a level, and for each level on offer the phrase that buys it."""

    name: str
    level: int
    choices: dict[int, str]
    minor: bool = False
    signed: bool = False


def _attribute_rows(sheet: Sheet, base: Sheet) -> Iterator[Row]:
    for name, edges in ATTRIBUTES.items():
        levels = range(base.attributes[name], HIGHEST_ATTRIBUTE + 1)
        yield Row(name, sheet.attributes[name], {level: f"{name} {level}" for level in levels})
        for edge in edges if sheet.attributes[name] else ():
            choices = {level: f"{edge} {level}" for level in range(-HIGHEST_EDGE, HIGHEST_EDGE + 1)}
            yield Row(edge, sheet.edges.get(edge, 0), choices, minor=True, signed=True)


def _skill_rows(skill: Skill, given: Skill | None) -> Iterator[Row]:
    def phrase(level: int, **changed: int) -> str:
        ahead = {name: max(it + level - skill.level, level + 1) for name, it in skill.specializations.items()}
        return f"{replace(skill, level=level, specializations=ahead | changed)} on {skill.on}"

    levels = range(given.level if given else 1, USUAL_SKILL + 1)
    yield Row(skill.name, skill.level, {level: phrase(level) for level in levels})
    for name, level in skill.specializations.items():
        lowest = max(skill.level + 1, given.specializations.get(name, 0) if given else 0)
        choices = {it: phrase(skill.level, **{name: it}) for it in range(lowest, USUAL_SKILL + 2)}
        yield Row(name, level, choices, minor=True)


def _on_offer(sheet: Sheet, pack: Pack) -> Iterator[tuple[str, str]]:
    """Each skill and specialization that the sheet lacks, with the phrase that buys its first level."""
    for name, listed in pack.skills.items():
        skill = sheet.skill(name) or Skill(name, listed.on, 1)
        if not (sheet.skill(name) or (listed.must_specialize and listed.specializations)):
            yield name, str(skill)
        for each in listed.specializations:
            if each not in skill.specializations:
                gained = {**skill.specializations, each: skill.level + 1}
                yield f"{name} ({each})", str(replace(skill, specializations=gained))


def _priced(qualities: dict[str, Quality], verb: str) -> list[tuple[str, str]]:
    return [(f"{name}, {verb} {it.points}. {it.about}", name) for name, it in qualities.items()]


def context(view: View) -> dict[str, Any]:
    build, pack = _open(view), pack_of(view.state)
    start = {"build": build, "pack": pack, "shipped_text": shipped_text()}
    if not (build.template and build.overlay):
        return start | {"sheet": None}
    sheet, base = build.sheet(pack, view.rulings), creation.foundation(pack, build.template, build.overlay)
    return start | {
        "sheet": sheet,
        "findings": creation.check(sheet, pack, view.rulings),
        "receipt": creation.receipt(sheet, pack, view.rulings),
        "attributes": list(_attribute_rows(sheet, base)),
        "skills": [row for skill in sheet.skills for row in _skill_rows(skill, base.skill(skill.name))],
        "offers": list(_on_offer(sheet, pack)),
        "advantages": _priced(pack.advantages, "costs"),
        "disadvantages": _priced(pack.disadvantages, "gives"),
    }


ACTIONS = (choose, buy, give_back, discard, describe, finish)
