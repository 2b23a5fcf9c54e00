"""Reading the time line: the clock, what falls due on it, and who is waited for."""

from collections.abc import Iterable, Sequence
from math import inf

from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    Audience,
    Character,
    Scene,
    State,
    in_order,
    takes_part,
)
from rulewright.systems.tucs.play.shelves import (
    CLOCK,
    EFFECTS,
    FALLEN,
    INTENTS,
    PUBLIC_TIME,
    QUEUE,
    SKIPPED,
    TRUE_TIME,
    copies_left,
    effects_on,
    standing,
)
from rulewright.systems.tucs.rules.initiative import pace
from rulewright.systems.tucs.rules.sheet import Condition
from rulewright.systems.tucs.rules.timeline import Declaration, Effect


def now(state: State) -> int:
    """Return the latest TU that the owner of this state knows."""
    time = state.get(CLOCK, TRUE_TIME)
    return public_now(state) if time is None else time


def public_now(state: State) -> int:
    """Return the TU on the players' clock."""
    return state.get(CLOCK, PUBLIC_TIME) or 0


def moment(scene: Scene, at: int | None = None) -> int:
    """Return the TU at which a command takes place. `at` is the one that its sender was looking at.

    A player acts by the players' clock. If the referee's has gone on to something hidden it comes back,
    since any other answer would tell the player that it had gone on.
    """
    time = now(scene.state) if scene.view.seat.referee else public_now(scene.state)
    if at not in (None, time):
        scene.refuse_for_now(f"The clock has moved from TU {at} to TU {time}. Look, and send it again.")
    if time != now(scene.state):
        scene.put(CLOCK, TRUE_TIME, time, REFEREE)
        scene.tell(REFEREE, f"{scene.view.seat.name} acts by the players’ clock, so it is TU {time} again.")
    return time


def witnessed(scene: Scene, audience: Audience) -> bool:
    """Return whether any player is among an audience."""
    return scene.settle(audience) != REFEREE


def onlookers(characters: Sequence[Character]) -> Audience:
    """Return those who see any of them, so that a hidden one changes nothing that a player is told."""
    return (
        Audience.of(*(group for who in characters for group in who.seen.groups)) if characters else EVERYONE
    )


def show_time(scene: Scene, audience: Audience) -> int:
    """Return the true TU. If a player is about to see something happen, their clock catches up first."""
    time = now(scene.state)
    if time != public_now(scene.state) and witnessed(scene, audience):
        scene.write(EVERYONE, "title", f"TU {time}")
        set_public_time(scene, time)
    return time


def set_public_time(scene: Scene, time: int) -> None:
    """Move the players' clock. A player may cast a spell until it passes, so is told only then."""
    before = public_now(scene.state)
    scene.put(CLOCK, PUBLIC_TIME, time, EVERYONE)
    passed = (key for key, it in scene.state.all(QUEUE).items() if before <= it.due < time)
    for who in by_name(filter(None, (scene.state.get(CHARACTERS, key) for key in passed))):
        tell_of_waste(scene, who)


def tell_of_waste(scene: Scene, who: Character) -> None:
    """Tell a character's player if the action that the clock is passing over is a memorised spell."""
    intent = scene.state.get(INTENTS, who.id)
    if intent and intent.deed.copies:
        spell, left = intent.deed.name, copies_left(scene.state, who, intent.deed)
        scene.tell(who.played, f"The clock has passed {who.name}’s {spell}, which is spent: {left} left.")


def spells_due(state: State, characters: Iterable[Character]) -> list[str]:
    """Return each memorised spell that these have due now, as in "Bolog’s Fireball"."""
    intents = ((who, state.get(INTENTS, who.id)) for who in characters if is_due(state, who))
    return [f"{who.name}’s {intent.deed.name}" for who, intent in intents if intent and intent.deed.copies]


def under_way(state: State) -> bool:
    """Return whether a fight has begun, by a count or a declaration."""
    return bool(now(state) or state.all(QUEUE))


def is_due(state: State, who: Character) -> bool:
    """Return whether a character's action is due at this very TU."""
    declared = state.get(QUEUE, who.id)
    return declared is not None and declared.due == now(state)


def pending(state: State, who: Character) -> Declaration | None:
    """Return a character's action that is due now or later."""
    declared = state.get(QUEUE, who.id)
    return declared if declared and declared.due >= now(state) else None


def queue(state: State) -> list[tuple[Character, Declaration]]:
    """Return every pending action, the first due first."""
    characters, time = state.all(CHARACTERS), now(state)
    entries = [(characters[key], it) for key, it in state.all(QUEUE).items() if it.due >= time]
    return sorted(entries, key=lambda entry: (entry[1].due, in_order(entry[0].name)))


def effects(state: State, until: float = inf) -> list[tuple[str, Effect]]:
    """Return the effects with their keys, the first to end first."""

    def order(item: tuple[str, Effect]) -> tuple[int, str, tuple[str, ...], int]:
        effect, bearer = item[1], state.get(CHARACTERS, item[1].bearer)
        return effect.ends, effect.name, in_order(bearer.name if bearer else ""), effect.began

    return sorted((item for item in state.all(EFFECTS).items() if item[1].ends <= until), key=order)


def pace_of(state: State, who: Character) -> int:
    """Return what haste and slowness add to a character's speed."""
    return pace([it.condition for it in effects_on(state, who)])


def hindrance(state: State, who: Character) -> str | None:
    """Return what keeps someone from acting, if anything does. What is due at this very TU still counts."""
    if not standing(state, who):
        return "dead"
    stuns = [it.ends for it in effects_on(state, who) if it.condition is Condition.STUNNED]
    return f"stunned until TU {max(stuns)}" if stuns else None


def idle(state: State) -> list[Character]:
    """Return those who could declare, and have nothing pending."""
    time = now(state)
    busy = {key for key, declared in state.all(QUEUE).items() if declared.due >= time}
    busy |= {it.bearer for it in state.all(EFFECTS).values() if it.condition is Condition.STUNNED}
    busy.update(state.all(FALLEN))
    return [who for key, who in state.all(CHARACTERS).items() if key not in busy]


def due_now(state: State) -> list[Character]:
    """Return those whose actions are due at this TU."""
    time = now(state)
    keys = (key for key, declared in state.all(QUEUE).items() if declared.due == time)
    return [who for key in keys if (who := state.get(CHARACTERS, key))]


def next_stop(state: State) -> int | None:
    """Return the next TU at which an action falls due or an effect ends, if there is one."""
    time = now(state)
    dues = [it.due for it in state.all(QUEUE).values() if it.due > time]
    return min([*dues, *(it.ends for it in state.all(EFFECTS).values())], default=None)


def awaited(state: State) -> list[Character]:
    """Return those whom the count waits for. An idle friend is not in the fight, nor anyone hidden."""
    late = [*due_now(state), *(who for who in idle(state) if takes_part(state, who))]
    return by_name(who for who in late if not state.get(SKIPPED, who.id))


def by_name(characters: Iterable[Character]) -> list[Character]:
    """Sort characters without their ids, so that the same dice always fall to the same combatants."""
    return sorted(characters, key=lambda who: in_order(who.name))
