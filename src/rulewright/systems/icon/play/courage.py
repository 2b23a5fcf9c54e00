"""A character's Courage at the table: what is left, what is promised, and what this scene has cost."""

from dataclasses import dataclass
from typing import NamedTuple

from rulewright.errors import InputError
from rulewright.kit import Audience, Character, Role, Rulings, Scene, Shelf, State
from rulewright.systems.icon.drama import MOST_COURAGE
from rulewright.systems.icon.rulings import STARTING_COURAGE
from rulewright.systems.icon.sheet import SHEETS


@dataclass(frozen=True)
class Spend:
    points: int
    purpose: str
    order: int
    reviewing: bool = False
    """Its scene has ended, and the referee is deciding on refunds."""


class Entry(NamedTuple):
    key: str
    who: Character
    spend: Spend


BALANCES = Shelf("courage", int)
"""Points above or below the sheet's, so that a change to the sheet carries through."""
PLEDGES = Shelf("pledges", int)
"""Points chosen for a roll that is still open, under its part's key. They are paid when it ends."""
SPENDS = Shelf("spends", Spend)


def full(state: State, rulings: Rulings, who: Character) -> int:
    if sheet := state.get(SHEETS, who.id):
        return sheet.courage
    return rulings[STARTING_COURAGE] if who.role is Role.PARTY else 0


def left(state: State, rulings: Rulings, who: Character) -> int:
    return max(full(state, rulings, who) + (state.get(BALANCES, who.id) or 0), 0)


def free(state: State, rulings: Rulings, who: Character) -> int:
    pledged = (points for key, points in state.all(PLEDGES).items() if key.startswith(f"{who.id}/"))
    return max(left(state, rulings, who) - sum(pledged), 0)


def most(state: State, rulings: Rulings, who: Character) -> int:
    """The most that one roll can be given."""
    return min(free(state, rulings, who), MOST_COURAGE)


def require(scene: Scene, who: Character, points: int) -> None:
    if points > (has := free(scene.state, scene.rulings, who)):
        raise InputError(f"{who.name} has {has or 'no'} Courage to spend, and that takes {points}.")


def set_left(scene: Scene, who: Character, points: int) -> None:
    scene.put(BALANCES, who.id, points - full(scene.state, scene.rulings, who), who.known)


def change(scene: Scene, who: Character, points: int) -> int:
    """Add or take points, and return how many there are now."""
    now = max(left(scene.state, scene.rulings, who) + points, 0)
    set_left(scene, who, now)
    return now


def pay(scene: Scene, who: Character, points: int, purpose: str, audience: Audience) -> None:
    now = change(scene, who, -points)
    earlier = (entry.spend.order for entry in spends(scene.state, [who]))
    spend = Spend(points, purpose, max(earlier, default=0) + 1)
    scene.put(SPENDS, f"{who.id}/{scene.new_id()}", spend, audience)
    scene.tell(audience, f"{who.name} spends {points} Courage, and has {now} left.")


def spends(state: State, characters: list[Character]) -> list[Entry]:
    """By character, and then in the order spent."""
    found: dict[str, list[tuple[str, Spend]]] = {}
    for key, spend in sorted(state.all(SPENDS).items(), key=lambda item: item[1].order):
        found.setdefault(key.partition("/")[0], []).append((key, spend))
    return [Entry(key, who, spend) for who in characters for key, spend in found.get(who.id, ())]
