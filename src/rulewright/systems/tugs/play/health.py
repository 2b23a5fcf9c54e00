"""Damage and healing."""

from collections.abc import Iterable
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    By,
    Chance,
    Character,
    HitPoints,
    Number,
    Odds,
    Scene,
    Several,
    State,
    Switch,
    action,
    counted,
    roll_amount,
)
from rulewright.systems.tugs.play.inputs import Anyone, Points
from rulewright.systems.tugs.play.shelves import (
    DOWN,
    HEALTH,
    hit_points_of,
    is_down,
    is_struck,
    seeing_any,
)
from rulewright.systems.tugs.play.turns import judge_fight
from rulewright.systems.tugs.rules.health import STANDING_TONES, Health, standing, standing_after
from rulewright.systems.tugs.rules.rulings import COMBAT

_MOST = 1_000_000
_ODDS_SHOWN = 10

Targets = Annotated[tuple[Character, ...], Several("Who", own=True)]


def store_hit_points(scene: Scene, who: Character, hit_points: HitPoints) -> None:
    """Store a character's Hit Points, and tell of it if they fall or get up."""
    health = scene.state.get(HEALTH, who.id) or Health()
    scene.put(HEALTH, who.id, health.at(hit_points), who.known)
    news = f"{who.name} has {hit_points.left} of {counted(hit_points.most, 'Hit Point')}."
    scene.write(who.known, "note", news)
    if hit_points.down == is_down(scene.state, who):
        return
    if hit_points.down:
        scene.put(DOWN, who.id, True, who.seen)
        scene.tell(who.seen, f"{who.name} is down.", COMBAT)
    else:
        scene.drop(DOWN, who.id)
        scene.tell(who.seen, f"{who.name} is up again.")


def require_answered(scene: Scene, characters: Iterable[Character]) -> None:
    """Refuse for now if any of them has a blow to answer."""
    for who in characters:
        if is_struck(scene.state, who):
            scene.refuse_for_now(f"{who.name} must answer the last blow first.")


def _roll(scene: Scene, what: str, verb: str, unit: str, who: tuple[Character, ...], amount: str) -> int:
    """Roll one amount for all who are caught in it."""
    require_answered(scene, who)
    seen, dice = scene.settle(seeing_any(who)), "" if amount.isdigit() else f": {amount}"
    if len(who) == 1:
        scene.announce(who[0], seen, f"{who[0].name} is {verb}{dice}", heading=True)
    else:
        scene.write(seen, "title", f"{what.capitalize()}{dice}")
    return roll_amount(scene, amount, unit, seen=seen, known=seen)


def _staying_up(state: State, who: Character, amount: str) -> Odds:
    def after_the_damage(scene: Scene) -> str:
        return standing(hit_points_of(scene.state, who))

    arguments = (hit_points_of(state, who), amount)
    return Chance(f"{who.name} stays up", STANDING_TONES, standing_after, arguments).odds(after_the_damage)


@action("Damage", by=By.ANYONE, rolls=True, shows_odds=True)
def damage(scene: Scene, who: Targets, amount: Points) -> None:
    """Take an amount off the Hit Points of one character or several."""
    scene.expect(_staying_up(scene.state, each, amount) for each in who[:_ODDS_SHOWN])
    points = _roll(scene, "damage", "hurt", "damage", who, amount)
    for each in who:
        scene.tell(each.seen, f"{each.name} takes {points}.", brief=None if who[1:] else "")
        store_hit_points(scene, each, hit_points_of(scene.state, each).hurt(points))
    judge_fight(scene, who)


@action("Heal", by=By.ANYONE, rolls=True)
def heal(scene: Scene, who: Targets, amount: Points) -> None:
    """Give Hit Points back to one character or several."""
    points = _roll(scene, "healing", "healed", "HP", who, amount)
    for each in who:
        scene.tell(each.seen, f"{each.name} is healed by up to {points}.", brief=None if who[1:] else "")
        store_hit_points(scene, each, hit_points_of(scene.state, each).healed(points))
    judge_fight(scene, who)


@action("Set Hit Points", by=By.REFEREE, name="hit-points")
def set_hit_points(
    scene: Scene,
    who: Anyone,
    left: Annotated[int | None, Number("Left", 0, _MOST, help="Empty for unhurt.")] = None,
    most: Annotated[int | None, Number("Out of", 0, _MOST, help="0 goes back to the formula.")] = None,
    keep: Annotated[bool, Switch("Heal nothing", help="An empty “Left” then stays as it is.")] = False,
) -> None:
    """Set what a character has left, and perhaps the most that it can have."""
    require_answered(scene, [who])
    if keep and left is None and most is None:
        raise InputError("Give what is left, the most, or both.")
    before = scene.state.get(HEALTH, who.id) or Health()
    health = Health(before.left if keep else None, before.most if most is None else most or None)
    scene.put(HEALTH, who.id, health, who.known)
    kept, full = hit_points_of(scene.state, who)
    if left is not None and left > full:
        raise InputError(f"{who.name} has {full} Hit Points when unhurt. To give more, raise that too.")
    store_hit_points(scene, who, HitPoints(kept if left is None else left, full))
    judge_fight(scene, [who])


ACTIONS = (damage, heal, set_hit_points)
