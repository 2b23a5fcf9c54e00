"""How everyone fights in a forecast, and the fight as it stands at a table."""

from rulewright.kit import Character, Habits, Positions, Sides, State, Tactic, View
from rulewright.systems.tugs.play.choosing import DEADLIEST_FIRST, GANG_UP, SPARE_POOLS, Cast, Member
from rulewright.systems.tugs.play.forecast import Forecast
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    fight_is_on,
    hit_points_of,
    is_down,
    pools_of,
    profile_of,
    turn_list,
    victory,
)
from rulewright.systems.tugs.play.turns import by_initiative
from rulewright.systems.tugs.rules.rulings import RUNNING


def _begin(view: View, sides: Sides, habits: Habits) -> Forecast:
    state = view.state
    order = _order(state, [who for who in view.characters if who in sides[0] or who in sides[1]])
    members = {
        who.id: Member(who, profile_of(state, who), hit_points_of(state, who), habits[who in sides[1]])
        for who in order
    }
    first, second = (tuple(who.id for who in side) for side in sides)
    blows = tuple((who.id, blow) for who in order if (blow := state.get(BLOWS, who.id)))
    to_come = tuple(who.id for who in _rest_of_the_round(state, order))
    return Forecast(
        Cast(view.rulings, members),
        {key: it.hit_points for key, it in members.items()},
        {who.id: tuple(pools_of(state, who).items()) for who in order},
        (first, second),
        Positions.of(state, {who.id: who for who in order}),
        to_come if to_come or blows else tuple(members),
        blows=blows,
    )


def _order(state: State, fighters: list[Character]) -> list[Character]:
    """Return the turn list, with any who are not on it at its end. A fight that is won counts for nothing."""
    listed = [] if victory(state) else [who for who in turn_list(state).places if who in fighters]
    return listed + by_initiative(state, (who for who in fighters if who not in listed))


def _rest_of_the_round(state: State, order: list[Character]) -> list[Character]:
    if not fight_is_on(state):
        return order
    turns = turn_list(state)
    has_struck = any(blow.ends_turn for blow in state.all(BLOWS).values())
    now = [who for who in order if who == turns.now and not has_struck]
    listed = [who for who in order if who in turns.places]
    later = [who for who, number in turns.turns_to_come(listed) if number == turns.round]
    return list(dict.fromkeys([*now, *later, *order[len(listed) :]]))


def _standing(state: State, who: Character) -> bool:
    return not (is_down(state, who) or hit_points_of(state, who).down)


TACTIC = Tactic(
    wording="Play goes on down the turn list, and anyone who is not on it joins its end, by initiative. Each "
    "attacks a standing foe picked at random, with the weapon that would do it the most damage on average, "
    "and answers every blow with the defence likeliest to block it. Tests draw on pools as at the table. "
    "The hidden fight in the open. No one flees, treats a wound or changes armour.",
    on_a_plan="On a plan, all start where they stand, and pick among the foes in their own area. With none "
    "there, they use a ranged weapon if they have one, or else run at the nearest.",
    unit="round",
    longest=200,
    standing=_standing,
    begin=_begin,
    rulings=(RUNNING,),
    habits={
        GANG_UP: "all attack the foe who now has the fewest Hit Points, until it falls",
        DEADLIEST_FIRST: "each attack the foe who would do them the most damage",
        SPARE_POOLS: "use a weapon that draws on a pool only if no other reaches",
    },
    exact=True,
    best_play="attacking each standing foe with each weapon, closing with one, and waiting when none is in "
    "reach",
)
