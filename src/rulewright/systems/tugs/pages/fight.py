"""The Fight panel, and the one that is pinned while a player must defend or act."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.kit import Character, View
from rulewright.systems.tugs.play.attacks import block_chance, defences_of, why_wait
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    DOWN,
    awaited_defence,
    hindrance,
    hit_points_of,
    is_down,
    numbers_shown,
    profile_of,
    turn_list,
    victory,
)
from rulewright.systems.tugs.play.turns import can_start_fight, has_turn
from rulewright.systems.tugs.rules.combat import Blow
from rulewright.systems.tugs.rules.gear import Weapon


class _Attacker(NamedTuple):
    who: Character
    weapons: Mapping[str, Weapon]
    foes: list[Character]
    has_turn: bool


def _attacker(view: View, who: Character | None) -> _Attacker | None:
    """Return what the attack form offers, if this person can have the character attack now."""
    if not who or not view.controls(who) or hindrance(view.state, who) or why_wait(view, who):
        return None
    foes = [foe for foe in view.foes(who) if not is_down(view.state, foe)]
    return _Attacker(who, profile_of(view.state, who).weapons, foes, has_turn(view, who))


def fight_panel(view: View) -> dict[str, Any]:
    """Return the turn list, everyone's Hit Points, and the attack that comes next."""
    turns, won = turn_list(view.state), victory(view.state)
    cast = [*turns.places, *(who for who in view.characters if who not in turns.places)]
    acting = [turns.now] if view.seat.referee else view.own
    return {
        "turns": turns,
        "victory": won,
        "can_start": can_start_fight(view),
        "attackers": [] if won else list(filter(None, (_attacker(view, who) for who in acting))),
        "awaited": awaited_defence(view.state),
        "hit_points": {
            who: hit_points_of(view.state, who) if numbers_shown(view, who) else None for who in cast
        },
        "down": view.state.all(DOWN),
    }


def decisions_panel(view: View) -> dict[str, Any]:
    """Return the blows that this person can answer and, for a player whose turn it is, the attack."""
    struck = {who: blow for who in view.own if (blow := view.state.get(BLOWS, who.id))}
    acting = (who for who in view.own if not view.seat.referee and has_turn(view, who))
    return {
        "blows": [(who, blow, _chances(view, who, blow)) for who, blow in struck.items()],
        "attacker": _attacker(view, next(acting, None)),
    }


def _chances(view: View, who: Character, blow: Blow) -> dict[str, Fraction]:
    defences = defences_of(view.state, who, blow.defences)
    return {name: block_chance(check).odds().success for name, check in defences.items()}
