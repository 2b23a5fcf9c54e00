"""The time line as it is stored: the clock, what falls due on it, and what runs out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import inf
from operator import or_

from rulewright.errors import InputError
from rulewright.kit import CHARACTERS, EVERYONE, REFEREE, Audience, Character, Role, Scene, Shelf, State
from rulewright.kit.names import in_order
from rulewright.systems.tucs.arms import HASTE
from rulewright.systems.tucs.card import Condition, Deed

TU_PER_ROUND = 10


@dataclass(frozen=True)
class Declaration:
    """What anyone who sees a combatant can tell of its next action."""

    action: str
    due: int
    casting_time: int | None = None

    @property
    def window(self) -> range:
        """The TUs in which a spell can be lost."""
        return range(self.due - (self.casting_time or 0), self.due)


@dataclass(frozen=True)
class Intent:
    """The rest of a declaration, which only the combatant's player and the referee know."""

    deed: Deed
    targets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Effect:
    name: str
    began: int
    ends: int
    bearer: str = ""
    condition: Condition | None = None
    poison: str = ""
    """The damage when it ends, unless the bearer saves."""


@dataclass(frozen=True)
class Loss:
    spell: str
    at: int


CLOCK = Shelf("clock", int)
"""Two readings: the referee's, and the players', which does not stop where only hidden things happen."""
TRUE_TIME, PUBLIC_TIME = "referee", "players"
QUEUE = Shelf("queue", Declaration)
"""An action that is done stays here, and drops out of sight when a viewer's clock passes it."""
INTENTS = Shelf("intents", Intent)
EFFECTS = Shelf("effects", Effect)
LOST_SPELLS = Shelf("lost_spells", tuple[Loss, ...])
SKIPPED = Shelf("skipped", bool)
FALLEN = Shelf("fallen", int)
"""The TU at which each of the dead fell."""


def now(state: State) -> int:
    """The latest time that the owner of this state knows."""
    time = state.get(CLOCK, TRUE_TIME)
    return public_now(state) if time is None else time


def public_now(state: State) -> int:
    return state.get(CLOCK, PUBLIC_TIME) or 0


def moment(scene: Scene, at: int | None = None) -> int:
    """The TU at which a command takes place. `at` is the one that its sender was looking at.

    A player acts by the players' clock. If the referee's has gone on to something hidden it comes back,
    since any other answer would tell the player that it had gone on.
    """
    time = now(scene.state) if scene.view.seat.referee else public_now(scene.state)
    if at not in (None, time):
        raise InputError(
            f"The clock has moved from TU {at} to TU {time}. Look again, and then send it again."
        )
    if time != now(scene.state):
        scene.put(CLOCK, TRUE_TIME, time, REFEREE)
        scene.tell(REFEREE, f"{scene.view.seat.name} acts by the players’ clock, so it is TU {time} again.")
    return time


def witnessed(scene: Scene, audience: Audience) -> bool:
    return scene.settle(audience) != REFEREE


def onlookers(characters: Sequence[Character]) -> Audience:
    """Those who see any of them, so that a hidden one among them changes nothing that a player is told."""
    return reduce(or_, (who.seen for who in characters)) if characters else EVERYONE


def show_time(scene: Scene, audience: Audience) -> int:
    """The true time. If a player is about to see something happen, their clock catches up with it first."""
    time = now(scene.state)
    if time != public_now(scene.state) and witnessed(scene, audience):
        scene.put(CLOCK, PUBLIC_TIME, time, EVERYONE)
        scene.write(EVERYONE, "title", f"TU {time}")
    return time


def pending(state: State, who: Character) -> Declaration | None:
    """The action that is due now or later."""
    declared = state.get(QUEUE, who.id)
    return declared if declared and declared.due >= now(state) else None


def queue(state: State) -> list[tuple[Character, Declaration]]:
    characters, time = state.all(CHARACTERS), now(state)
    entries = [(characters[key], it) for key, it in state.all(QUEUE).items() if it.due >= time]
    return sorted(entries, key=lambda entry: (entry[1].due, in_order(entry[0].name)))


def effects(state: State, until: float = inf) -> list[tuple[str, Effect]]:
    """With their keys, the first to end first."""

    def order(item: tuple[str, Effect]) -> tuple[int, str, tuple[str, ...], int]:
        effect, bearer = item[1], state.get(CHARACTERS, item[1].bearer)
        return effect.ends, effect.name, in_order(bearer.name if bearer else ""), effect.began

    return sorted((item for item in state.all(EFFECTS).items() if item[1].ends <= until), key=order)


def conditions(state: State, who: Character) -> list[Effect]:
    return [it for it in state.all(EFFECTS).values() if it.bearer == who.id and it.condition]


def pace(borne: list[Effect]) -> int:
    """What haste and slowness add to a speed. Two of a kind count once."""
    kinds = {effect.condition for effect in borne}
    return HASTE * ((Condition.SLOWED in kinds) - (Condition.HASTED in kinds))


def allied(one: Character, other: Character) -> bool:
    """The party is one side, and everyone else the other."""
    return (one.role is Role.PARTY) == (other.role is Role.PARTY)


def standing(state: State, who: Character) -> bool:
    return state.get(FALLEN, who.id) is None


def hindrance(state: State, who: Character) -> str:
    """What keeps someone from declaring, if anything does."""
    if not standing(state, who):
        return "dead"
    stuns = [it.ends for it in conditions(state, who) if it.condition is Condition.STUNNED]
    return f"stunned until TU {max(stuns)}" if stuns else ""


def idle(state: State) -> list[Character]:
    """Those who could declare, and have nothing pending."""
    time = now(state)
    busy = {key for key, declared in state.all(QUEUE).items() if declared.due >= time}
    busy |= {it.bearer for it in state.all(EFFECTS).values() if it.condition is Condition.STUNNED}
    busy.update(state.all(FALLEN))
    return [who for key, who in state.all(CHARACTERS).items() if key not in busy]


def due_now(state: State) -> list[Character]:
    time = now(state)
    keys = (key for key, declared in state.all(QUEUE).items() if declared.due == time)
    return [who for key in keys if (who := state.get(CHARACTERS, key))]


def awaited(state: State) -> list[Character]:
    """Those whom the count waits for. A hidden character with nothing to do is not in the fight yet."""
    late = [*due_now(state), *(who for who in idle(state) if who.role is not Role.HIDDEN)]
    return by_name([who for who in late if not state.get(SKIPPED, who.id)])


def by_name(characters: list[Character]) -> list[Character]:
    """An order that ids have no part in, so that the same dice always fall to the same combatants."""
    return sorted(characters, key=lambda who: in_order(who.name)) if characters[1:] else characters
