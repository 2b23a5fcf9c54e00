"""The token builder: one seat's half-built companion, step by step."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulewright import InputError
from rulewright.chance import RandomDice
from rulewright.kit import (
    EVERYONE,
    Audience,
    By,
    Choice,
    Drafts,
    Incomplete,
    Number,
    Role,
    Scene,
    Shelf,
    action,
    admit,
    counted,
    listed,
    quoted,
)
from rulewright.systems.timelord.files.phrases import read_item
from rulewright.systems.timelord.files.reading import BACKGROUND, NAME
from rulewright.systems.timelord.play.inputs import Purchase, SpecialAbility, Under
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.companions import random_companion, roll_gaps
from rulewright.systems.timelord.rules.items import price_of, price_of_rank
from rulewright.systems.timelord.rules.sheet import Item, Sheet

COSTS = {
    1: "1: a trifle",
    2: "2: something useful",
    3: "3: a sword, or a sergeant",
    4: "4: a gun, a car, or a captain",
    5: "5: a marvel, or real power",
}


@dataclass(frozen=True)
class Build:
    """A companion in the making."""

    steps: tuple[Sheet, ...]
    name: str = ""
    background: str = ""
    became: str | None = None
    """The character that it was finished as. If that is undone, the build is open again."""

    @property
    def sheet(self) -> Sheet:
        """The latest step, with the name and background."""
        return replace(self.steps[-1], name=self.name, background=self.background)


BUILDS = Shelf("builds", Build, draft=True)
DRAFTS = Drafts(BUILDS)

Cost = Annotated[int | None, Choice("Token", COSTS, help="Ordinary things have their own price.")]


def _build(scene: Scene) -> Build:
    if build := DRAFTS.get(scene.view):
        return build
    raise InputError("Roll for your tokens first.")


def _roll(scene: Scene) -> Build:
    """Start a build. The rolls are public, so that no one rolls again in secret."""
    seat = scene.view.seat
    audience = Audience.seat(seat.id) if seat.referee else EVERYONE
    scene.write(audience, "title", f"{seat.name} rolls for a companion’s tokens", folds_dice=True)
    with scene.rolling(seen=audience, known=audience, secret=audience) as dice:
        rolls = roll_gaps(dice)
    news = f"Gaps of {listed(map(str, rolls))} add {sum(rolls)} to the one-point tokens."
    scene.tell(audience, news, brief=f"Four pairs give {counted(sum(rolls), 'extra token')}")
    return Build((Sheet("", rolls=rolls),))


@action("Roll the four pairs", by=By.ANYONE, name="build-roll", undoable=False, rolls=True)
def roll(scene: Scene) -> None:
    """Start a build by rolling for its tokens."""
    DRAFTS.keep(scene, _roll(scene))


@action("Choose at random", by=By.ANYONE, name="build-random", undoable=False)
def at_random(scene: Scene) -> None:
    """Spend the tokens as the book advises."""
    build = DRAFTS.get(scene.view) or _roll(scene)
    DRAFTS.step(scene, build, random_companion(RandomDice() if scene.typed else scene.dice, build.steps[-1]))


@action("Add the ability", by=By.ANYONE, name="build-choose", undoable=False)
def choose(
    scene: Scene,
    ability: SpecialAbility,
    value: Annotated[int, Number("Value", 0, 6)] = 1,
    under: Under = None,
) -> None:
    """Set one ability."""
    build = _build(scene)
    sheet = build.steps[-1]
    DRAFTS.step(scene, build, sheet.having(sheet.ability(ability, under), value))


IsRank = Annotated[bool, Choice("It is", {False: "Equipment", True: "A rank"})]


@action("Buy", by=By.ANYONE, name="build-buy", undoable=False)
def buy(scene: Scene, item: Purchase, cost: Cost = None, rank: IsRank = False) -> None:
    """Buy an item or a rank, for no less than the book's price."""
    build = _build(scene)
    bought = Item(item) if rank else read_item(item)
    least = price_of_rank(item) if rank else price_of(bought)
    paid = least if bought.device else max(least, cost or 0)
    if not paid:
        raise Incomplete(f"The book has no price for {quoted(item)}. Choose the token that it is worth.")
    if cost and paid != cost:
        scene.write(Audience.seat(scene.view.seat.id), "note", f"The {bought.name} takes a token of {paid}.")
    sheet, bought = build.steps[-1], replace(bought, cost=paid)
    DRAFTS.step(scene, build, replace(sheet, rank=bought) if rank else sheet.swapping(None, bought))


@action("Give back", by=By.ANYONE, name="build-return", undoable=False)
def give_back(scene: Scene, item: Purchase) -> None:
    """Return an item or the rank, for its token."""
    build = _build(scene)
    sheet = build.steps[-1]
    is_rank = sheet.rank is not None and sheet.rank.name == item
    DRAFTS.step(
        scene, build, replace(sheet, rank=None) if is_rank else sheet.swapping(sheet.item(item), None)
    )


@action("Step back", by=By.ANYONE, name="build-back", undoable=False)
def step_back(scene: Scene) -> None:
    """Take back the latest choice."""
    DRAFTS.step_back(scene, _build(scene))


@action("Start over", by=By.ANYONE, name="build-discard", undoable=False)
def discard(scene: Scene) -> None:
    """Throw the build away."""
    DRAFTS.discard(scene)


@action("Keep the name", by=By.ANYONE, name="build-name", undoable=False)
def describe(
    scene: Scene, name: Annotated[str, NAME] = "", background: Annotated[str, BACKGROUND] = ""
) -> None:
    """Store the name and background so far."""
    DRAFTS.keep(scene, replace(_build(scene), name=name, background=background))


@action("Join the party", by=By.ANYONE, name="build-finish", reviewed=True)
def finish(scene: Scene, name: Annotated[str, NAME], background: Annotated[str, BACKGROUND] = "") -> None:
    """Add the companion to the party, if the build is legal."""
    build = replace(_build(scene), name=name, background=background)
    creation.check(build.sheet, scene.rulings).insist()
    [who] = admit(scene, name, Role.PARTY, build.sheet)
    DRAFTS.finish(scene, build, who)


ACTIONS = (roll, at_random, choose, buy, give_back, step_back, discard, describe, finish)
