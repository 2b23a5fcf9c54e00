"""The token builder: one seat's half-built companion, step by step."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulewright.chance import RandomDice
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    Audience,
    By,
    Choice,
    Number,
    Role,
    Scene,
    Shelf,
    Text,
    View,
    action,
)
from rulewright.kit.cast import admit
from rulewright.kit.names import listed
from rulewright.systems.timelord import creation
from rulewright.systems.timelord.abilities import COMMON, SPECIAL, Ability
from rulewright.systems.timelord.companions import random_companion, roll_gaps
from rulewright.systems.timelord.phrases import read_item
from rulewright.systems.timelord.reading import BACKGROUND, NAME
from rulewright.systems.timelord.sheet import DEVICE_COSTS, Item, Sheet

_STEPS_KEPT = 60
COSTS = {
    1: "1: a trifle",
    2: "2: something useful",
    3: "3: a sword, or a sergeant",
    4: "4: a gun, a car, or a captain",
    5: "5: a marvel, or real power",
}


@dataclass(frozen=True)
class Build:
    steps: tuple[Sheet, ...]
    name: str = ""
    background: str = ""
    became: str | None = None
    """The character that it was finished as. If that is undone, the build is open again."""

    @property
    def sheet(self) -> Sheet:
        return replace(self.steps[-1], name=self.name, background=self.background)


BUILDS = Shelf("builds", Build, draft=True)

Under = Annotated[
    str | None,
    Choice("Under", dict(zip(COMMON, COMMON, strict=True)), help="For one that is not on the list."),
]
Purchase = Annotated[str, Text("Item", 200, help="A weapon or armour: revolver (firearm, Wounds 5).")]
Cost = Annotated[int, Choice("Token", COSTS)]


def open_build(view: View) -> Build | None:
    build = view.state.get(BUILDS, view.seat.id)
    finished = build is not None and any(who.id == build.became for who in view.characters)
    return None if finished else build


def _build(scene: Scene) -> Build:
    if build := open_build(scene.view):
        return build
    raise InputError("Roll for your tokens first.")


def _keep(scene: Scene, build: Build) -> None:
    scene.put(BUILDS, scene.view.seat.id, build, Audience.seat(scene.view.seat.id))


def _step(scene: Scene, build: Build, sheet: Sheet) -> None:
    if sheet != build.steps[-1]:
        _keep(scene, replace(build, steps=(*build.steps[-_STEPS_KEPT:], sheet)))


def _roll(scene: Scene) -> Build:
    """The rolls are public, so that no one rolls again in secret."""
    seat = scene.view.seat
    audience = Audience.seat(seat.id) if seat.referee else EVERYONE
    scene.write(audience, "title", f"{seat.name} rolls for a companion’s tokens")
    with scene.rolling(seen=audience, known=audience, secret=audience) as dice:
        rolls = roll_gaps(dice)
    scene.tell(audience, f"Gaps of {listed(map(str, rolls))} add {sum(rolls)} to the one-point tokens.")
    return Build((Sheet("", rolls=rolls),))


@action("Roll the four pairs", by=By.ANYONE, name="build-roll", undoable=False, rolls=True)
def roll(scene: Scene) -> None:
    _keep(scene, _roll(scene))


@action("Choose at random", by=By.ANYONE, name="build-random", undoable=False)
def at_random(scene: Scene) -> None:
    build = open_build(scene.view) or _roll(scene)
    _step(scene, build, random_companion(RandomDice() if scene.typed else scene.dice, build.steps[-1]))


@action("Add the ability", by=By.ANYONE, name="build-choose", undoable=False)
def choose(
    scene: Scene,
    ability: Annotated[str, Text("Special ability", 60, suggestions=lambda view: list(SPECIAL))],
    value: Annotated[int, Number("Value", 0, 6)] = 1,
    under: Under = None,
) -> None:
    build = _build(scene)
    sheet = build.steps[-1]
    _step(scene, build, sheet.having(sheet.ability(ability, under), value))


def bought(sheet: Sheet, item: str, cost: int, rank: bool) -> Sheet:
    if rank:
        return replace(sheet, rank=Item(item, cost))
    found = read_item(item)
    return sheet.swapping(None, replace(found, cost=DEVICE_COSTS[found.device] if found.device else cost))


IsRank = Annotated[bool, Choice("It is", {False: "Equipment", True: "A rank"})]


@action("Buy", by=By.ANYONE, name="build-buy", undoable=False)
def buy(scene: Scene, item: Purchase, cost: Cost, rank: IsRank = False) -> None:
    build = _build(scene)
    _step(scene, build, bought(build.steps[-1], item, cost, rank))


@action("Give back", by=By.ANYONE, name="build-return", undoable=False)
def give_back(scene: Scene, item: Purchase) -> None:
    build = _build(scene)
    sheet = build.steps[-1]
    is_rank = sheet.rank is not None and sheet.rank.name == item
    _step(scene, build, replace(sheet, rank=None) if is_rank else sheet.swapping(sheet.item(item), None))


@action("Step back", by=By.ANYONE, name="build-back", undoable=False)
def step_back(scene: Scene) -> None:
    build = _build(scene)
    if len(build.steps) == 1:
        raise InputError("There is no earlier step.")
    _keep(scene, replace(build, steps=build.steps[:-1]))


@action("Start over", by=By.ANYONE, name="build-discard", undoable=False)
def discard(scene: Scene) -> None:
    scene.drop(BUILDS, scene.view.seat.id)


@action("Keep the name", by=By.ANYONE, name="build-name", undoable=False)
def describe(
    scene: Scene, name: Annotated[str, NAME] = "", background: Annotated[str, BACKGROUND] = ""
) -> None:
    _keep(scene, replace(_build(scene), name=name, background=background))


@action("Join the party", by=By.ANYONE, name="build-finish")
def finish(scene: Scene, name: Annotated[str, NAME], background: Annotated[str, BACKGROUND] = "") -> None:
    build = replace(_build(scene), name=name, background=background)
    creation.check(build.sheet, scene.rulings).insist()
    [who] = admit(scene, name, Role.PARTY, build.sheet)
    _keep(scene, replace(build, became=who.id))


def context(view: View) -> dict[str, Any]:
    build = open_build(view)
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
        "affordable": creation.affordable(sheet),
    }


ACTIONS = (roll, at_random, choose, buy, give_back, step_back, discard, describe, finish)
