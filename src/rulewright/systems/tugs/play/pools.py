"""Spending and recovering the points of pools."""

from collections.abc import Iterator
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    Audience,
    By,
    Chance,
    Character,
    HitPoints,
    Odds,
    Scene,
    Several,
    State,
    Text,
    View,
    action,
    pick_short,
    roll_amount,
)
from rulewright.systems.tugs.play.inputs import Own, Points
from rulewright.systems.tugs.play.shelves import SPENT, awaited_defence, pools_of, profile_of, table_setting
from rulewright.systems.tugs.rules.choices import with_entry
from rulewright.systems.tugs.rules.pools import POOL_TONES, pool_state, pool_state_after, pools_paying
from rulewright.systems.tugs.rules.rulings import POOLS


def _pool_names(view: View) -> list[str]:
    setting = table_setting(view.state)
    return list(setting.pools) if setting else []


PoolName = Annotated[str, Text("Pool", 60, suggestions=_pool_names)]


def _store(scene: Scene, who: Character, pool: str, points: HitPoints, told: Audience) -> None:
    spent = with_entry(scene.state.get(SPENT, who.id) or {}, pool, points.most - points.left or None)
    scene.put(SPENT, who.id, spent, who.known)
    scene.write(told, "note", f"{who.name} has {points.left} of {points.most} {pool}.", ruling=POOLS.id)


def pay_for_test(scene: Scene, who: Character, tested: str, told: Audience) -> None:
    """Take a point from each pool that this test draws on."""
    paying = pools_paying(profile_of(scene.state, who), pools_of(scene.state, who), tested)
    for pool, points in paying.items():
        _store(scene, who, pool, points, scene.among(told, who.known))


def _pick(state: State, who: Character, name: str) -> tuple[str, HitPoints]:
    pools = pools_of(state, who)
    if not pools:
        raise InputError("The setting has no pools. The referee can add some under Setting, in [pools].")
    pool = pick_short(name, pools, "pool")
    return pool, pools[pool]


def _odds(who: Character, pool: str, points: HitPoints, amount: str) -> Iterator[Odds]:
    def after_spending(scene: Scene) -> str:
        return pool_state(pools_of(scene.state, who)[pool])

    chance = Chance(f"{who.name} has {pool} left", POOL_TONES, pool_state_after, (points, amount))
    yield chance.odds(after_spending)


@action("Spend", by=By.ANYONE, rolls=True, shows_odds=True)
def spend(scene: Scene, who: Own, pool: PoolName, amount: Points = "1") -> None:
    """Take points from a pool, down to 0."""
    pool, points = _pick(scene.state, who, pool)
    if not points.left:
        raise InputError(f"{who.name} has no {pool} left to spend.")
    if not amount.isdigit():
        scene.expect(_odds(who, pool, points, amount))
    scene.announce(who, who.known, f"{who.name} spends {pool}")
    spent = roll_amount(scene, amount, pool, seen=who.known, known=who.known)
    _store(scene, who, pool, points.hurt(spent), who.known)


@action("Recover", by=By.ANYONE, rolls=True)
def recover(scene: Scene, who: Own, pool: PoolName, amount: Points = "1") -> None:
    """Give points back to a pool, up to its size."""
    pool, points = _pick(scene.state, who, pool)
    if points.left == points.most:
        raise InputError(f"{who.name}’s {pool} is full already.")
    scene.announce(who, who.known, f"{who.name} recovers {pool}")
    recovered = roll_amount(scene, amount, pool, seen=who.known, known=who.known)
    _store(scene, who, pool, points.healed(recovered), who.known)


@action("Rest", by=By.REFEREE)
def rest(
    scene: Scene, who: Annotated[tuple[Character, ...], Several("Who, if not the party", own=False)] = ()
) -> None:
    """Give each pool back what the setting says that a rest does."""
    if refusal := awaited_defence(scene.state):
        raise InputError(refusal)
    if not who:
        scene.tell(EVERYONE, "The party rests.")
    for each in who:
        scene.tell(each.seen, f"{each.name} rests.")
    for each in who or scene.view.party:
        pools = profile_of(scene.state, each).setting.pools
        for name, points in pools_of(scene.state, each).items():
            gain = pools[name].rest
            if (rested := points.healed(points.most if gain is None else gain)) != points:
                _store(scene, each, name, rested, each.known)


ACTIONS = (spend, recover, rest)
