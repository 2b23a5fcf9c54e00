"""Counting the battle: moving the clock, and moving what stands on the time line."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Number,
    Role,
    Scene,
    State,
    Switch,
    View,
    Who,
    action,
    listed,
)
from rulewright.systems.tucs.play import effects, timeline
from rulewright.systems.tucs.play.declare import act, plays
from rulewright.systems.tucs.play.inputs import LAST_TU, At, Own
from rulewright.systems.tucs.play.shelves import (
    CLOCK,
    EFFECTS,
    FALLEN,
    INTENTS,
    LOST_SPELLS,
    PUBLIC_TIME,
    QUEUE,
    RESULT,
    SKIPPED,
    TRUE_TIME,
    audience_of,
    standing,
)
from rulewright.systems.tucs.play.spells import clear, withdraw
from rulewright.systems.tucs.play.victory import judge

Sure = Annotated[bool, Switch("Even if it spends a spell that is due")]


def names(characters: list[Character], most: int = 6) -> str:
    """Return a list of names that is short enough to read at a glance."""
    named = characters[:most] if characters[most + 1 :] else characters
    more = len(characters) - len(named)
    return listed([*(who.name for who in named), *([f"{more} more"] if more else [])])


def _wait_for(awaited: list[Character]) -> None:
    if awaited:
        raise InputError(f"Waiting for {names(awaited)}. Act or declare for them, or skip them.")


def _warn_of_waste(scene: Scene, characters: Sequence[Character]) -> None:
    if spells := timeline.spells_due(scene.state, characters):
        raise InputError(
            f"That would spend {spells[0]} with nothing rolled. Cast it, or say that you are sure."
        )


def _arrive(scene: Scene, time: int, acting: Collection[Character] = ()) -> list[Character]:
    """Move the referee's clock, and the players' if they see something happen, and return who is due.

    Those who are `acting` at once are not called.
    """
    for who in timeline.by_name(timeline.due_now(scene.state)):
        intent = scene.state.get(INTENTS, who.id)
        if intent and (intent.targets if intent.deed.aimed else intent.deed.rounds):
            scene.tell(REFEREE, f"{who.name}’s {intent.deed.name} is passed over, with nothing rolled.")
        # A public action that is done stays in sight until the players' own clock has passed it.
        if not timeline.witnessed(scene, who.seen):
            timeline.tell_of_waste(scene, who)
            clear(scene, who)
    scene.put(CLOCK, TRUE_TIME, time, REFEREE)
    due, ending = timeline.by_name(timeline.due_now(scene.state)), timeline.effects(scene.state, until=time)
    audiences = [*(who.seen for who in due), *(audience_of(scene.state, key) for key, _ in ending)]
    if any(timeline.witnessed(scene, audience) for audience in audiences):
        timeline.show_time(scene, EVERYONE)
    elif audiences:
        scene.write(REFEREE, "title", f"TU {time}, out of sight")
    for key, effect in ending:
        # Poison may have killed the bearer of a later one.
        if scene.state.get(EFFECTS, key):
            effects.expire(scene, key, effect)
    for who in due:
        if who not in acting and (declared := scene.state.get(QUEUE, who.id)):
            scene.tell(who.seen, f"{who.name} is due: {declared.action}.")
    return due


@action("Advance", by=By.REFEREE, rolls=True)
def advance(
    scene: Scene,
    to: Annotated[int | None, Number("To TU", 0, LAST_TU, help="Leave it out for the next event.")] = None,
    wait: Annotated[bool, Switch("Wait for anyone who has not declared")] = False,
    at: At = None,
    sure: Sure = True,
) -> None:
    """Move the clock. It stops early where an action falls due or an effect ends."""
    now = timeline.moment(scene, at)
    if to is not None and to < now:
        raise InputError(f"The clock is at TU {now}, and it only runs forward. Undo takes it back.")
    if wait:
        _wait_for(timeline.awaited(scene.state))
    event = timeline.next_stop(scene.state)
    if event is None and to is None:
        raise InputError("Nothing is due. Declare an action, or say which TU to count to.")
    stop = min(it for it in (event, to) if it is not None)
    if stop > now:
        if not sure:
            _warn_of_waste(scene, timeline.due_now(scene.state))
        _arrive(scene, stop)
    # A jump that ends on a hidden monster's TU would betray it, and so would a single step that was left out.
    if stop == to and (to != event or to == timeline.public_now(scene.state) + 1):
        timeline.show_time(scene, EVERYONE)
    judge(scene)


@action("Count one TU", by=By.REFEREE, rolls=True)
def count(scene: Scene, at: At = None) -> None:
    """Count one TU. Hidden combatants act by themselves, since a pause would betray them."""
    now = timeline.moment(scene, at)
    _wait_for([who for who in timeline.awaited(scene.state) if timeline.witnessed(scene, who.seen)])
    _act_unseen(scene, timeline.due_now(scene.state))
    # The players hear every TU, including any that the referee has jumped ahead of them.
    heard = timeline.public_now(scene.state) + 1
    if heard > now:
        _act_unseen(scene, _arrive(scene, heard))
    if heard > timeline.public_now(scene.state):
        timeline.set_public_time(scene, heard)
    judge(scene)


def _act_unseen(scene: Scene, due: list[Character]) -> None:
    unseen = [who for who in due if not timeline.witnessed(scene, who.seen)]
    if ready := [who for who in unseen if not scene.state.get(SKIPPED, who.id)]:
        act.function(scene, tuple(timeline.by_name(ready)))


def foes_next(view: View, state: State) -> list[Character]:
    """Return the referee's foes who act next, unless the count must wait for something else first."""
    awaited = timeline.awaited(state)
    if awaited:
        return [who for who in awaited if timeline.is_due(state, who) and _is_run(view, who)]
    stop = timeline.next_stop(state)
    return [
        who
        for who, it in timeline.queue(state)
        if it.due == stop and _is_run(view, who) and not state.get(SKIPPED, who.id)
    ]


def _is_run(view: View, who: Character) -> bool:
    return who.role is not Role.PARTY and plays(view, who)


@action("Run the foes", by=By.REFEREE, name="run-foes", rolls=True)
def run_foes(scene: Scene, at: At = None) -> None:
    """Count on while the foes act as they have declared, each at most once, and stop at the next event."""
    timeline.moment(scene, at)
    if not foes_next(scene.view, scene.state):
        _wait_for(timeline.awaited(scene.state))
        raise InputError("No foe acts next. Go to the next event.")
    done: set[Character] = set()
    while True:
        foes = foes_next(scene.view, scene.state)
        acting = foes if done.isdisjoint(foes) else []
        stop = timeline.next_stop(scene.state)
        if stop is not None and not timeline.awaited(scene.state):
            _arrive(scene, stop, acting)
        if not acting:
            break
        act.function(scene, tuple(acting))
        done.update(acting)
        if scene.state.get(RESULT):
            break
    judge(scene)


@action("Skip", by=By.REFEREE)
def skip(scene: Scene, who: Own = (), at: At = None, sure: Sure = True) -> None:
    """Stop waiting for them until they next declare. With no names, for all who are waited for."""
    timeline.moment(scene, at)
    skipped = who or timeline.awaited(scene.state)
    if not skipped:
        raise InputError("The count is waiting for no one.")
    if not sure:
        _warn_of_waste(scene, skipped)
    for each in skipped:
        scene.put(SKIPPED, each.id, True, each.seen)
        scene.tell(each.seen, f"The count goes on without {each.name}.")
        for spell in timeline.spells_due(scene.state, [each]):
            scene.tell(each.played, f"{spell} will be spent with nothing rolled, unless it is cast now.")


@action("Move an entry", by=By.REFEREE)
def move(
    scene: Scene,
    to: Annotated[int, Number("To TU", 0, LAST_TU)],
    who: Annotated[Character | None, Who("Whose action", own=True)] = None,
    effect: Annotated[str | None, effects.EffectName] = None,
    at: At = None,
) -> None:
    """Move an action or the end of an effect to another TU."""
    now = timeline.moment(scene, at)
    if to < now:
        raise InputError(f"The clock is at TU {now}, so nothing can move to TU {to}.")
    if who and not effect:
        declared = timeline.pending(scene.state, who)
        if declared is None:
            raise InputError(f"{who.name} has no action to move. Declare one.")
        timeline.show_time(scene, who.seen)
        scene.put(QUEUE, who.id, replace(declared, due=to), who.seen)
        scene.tell(
            who.seen, f"The referee moves {who.name}’s {declared.action} from TU {declared.due} to {to}."
        )
    elif effect and not who:
        key, moved = effects.find(scene.view, effect)
        audience = audience_of(scene.state, key)
        timeline.show_time(scene, audience)
        scene.put(EFFECTS, key, replace(moved, ends=to), audience)
        scene.tell(audience, f"{effects.title(scene.state, moved)} now runs to TU {to}, not {moved.ends}.")
        if to == now:
            effects.expire(scene, key, moved)
    else:
        raise InputError("Say whose action to move, or which effect: one, and not both.")
    judge(scene)


@action("End the fight", by=By.REFEREE, name="end-fight")
def end_fight(scene: Scene, at: At = None) -> None:
    """Put the clock back to 0. Damage and spent spells stay, and effects keep the time they had left."""
    timeline.moment(scene, at)
    now = timeline.public_now(scene.state)
    # A spell that the referee's clock alone has passed is still its player's to keep.
    scene.put(CLOCK, TRUE_TIME, now, REFEREE)
    scene.drop(RESULT, "")
    scene.tell(EVERYONE, f"The fight ends at TU {now}, and the clock is at 0 for the next.")
    for who in scene.view.characters:
        withdraw(scene, who)
        scene.drop(SKIPPED, who.id)
        scene.drop(LOST_SPELLS, who.id)
        if not standing(scene.state, who):
            scene.put(FALLEN, who.id, -1, who.seen)
    for key, effect in scene.state.all(EFFECTS).items():
        carried = replace(effect, began=effect.began - now, ends=effect.ends - now)
        scene.put(EFFECTS, key, carried, audience_of(scene.state, key))
    scene.put(CLOCK, TRUE_TIME, 0, REFEREE)
    scene.put(CLOCK, PUBLIC_TIME, 0, EVERYONE)


ACTIONS = (advance, count, skip, move, end_fight, run_foes)
