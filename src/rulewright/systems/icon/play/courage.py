"""A character's Courage at the table: what is left, what is promised, and what this scene has cost."""

from typing import NamedTuple

from rulewright import InputError
from rulewright.kit import Audience, Character, Role, Rulings, Scene, State
from rulewright.systems.icon.play.shelves import BALANCES, PLEDGES, SHEETS, SPENDS, Spend
from rulewright.systems.icon.rules.checks import MOST_COURAGE
from rulewright.systems.icon.rules.rulings import STARTING_COURAGE


class Spent(NamedTuple):
    """A spend, with its key and whose it was."""

    key: str
    who: Character
    spend: Spend


def full(state: State, rulings: Rulings, who: Character) -> int:
    """Return what a character's Courage refreshes to."""
    if sheet := state.get(SHEETS, who.id):
        return sheet.courage
    return rulings[STARTING_COURAGE] if who.role is Role.PARTY else 0


def left(state: State, rulings: Rulings, who: Character) -> int:
    """Return the Courage that a character has now."""
    return max(full(state, rulings, who) + (state.get(BALANCES, who.id) or 0), 0)


def free(state: State, rulings: Rulings, who: Character) -> int:
    """Return the Courage that is not promised to an open roll."""
    pledged = state.about(PLEDGES, who.id).values()
    return max(left(state, rulings, who) - sum(pledged), 0)


def most(state: State, rulings: Rulings, who: Character) -> int:
    """Return the most that one roll can be given."""
    return min(free(state, rulings, who), MOST_COURAGE)


def require(scene: Scene, who: Character, points: int) -> None:
    """Refuse a spend that a character cannot afford."""
    if points > (has := free(scene.state, scene.rulings, who)):
        raise InputError(f"{who.name} has {has or 'no'} Courage to spend, and that takes {points}.")


def set_left(scene: Scene, who: Character, points: int) -> None:
    """Store how much Courage a character has now."""
    scene.put(BALANCES, who.id, points - full(scene.state, scene.rulings, who), who.known)


def change(scene: Scene, who: Character, points: int) -> int:
    """Add or take points, and return how many there are now."""
    now = max(left(scene.state, scene.rulings, who) + points, 0)
    set_left(scene, who, now)
    return now


def pay(
    scene: Scene, who: Character, points: int, purpose: str, audience: Audience, *, brief: str | None = None
) -> None:
    """Take Courage, and keep the spend for a refund. `brief` is as for `Scene.tell`."""
    now = change(scene, who, -points)
    earlier = (entry.spend.order for entry in spends(scene.state, [who]))
    spend = Spend(points, purpose, max(earlier, default=0) + 1)
    scene.put(SPENDS, f"{who.id}/{scene.new_id()}", spend, audience)
    scene.tell(audience, f"{who.name} spends {points} Courage, and has {now} left.", brief=brief)


def spends(state: State, characters: list[Character]) -> list[Spent]:
    """Return these characters' spends, by character and then in the order spent."""
    return [
        Spent(key, who, spend)
        for who in characters
        for key, spend in sorted(state.about(SPENDS, who.id).items(), key=lambda item: item[1].order)
    ]
