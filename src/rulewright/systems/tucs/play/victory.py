"""Knowing when the fight is won."""

from functools import partial

from rulewright.kit import EVERYONE, Character, Role, Scene, State, declare_victory, takes_part
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.shelves import CARDS, FALLEN, INTENTS, QUEUE, RESULT, standing


def judge(scene: Scene) -> None:
    """Announce the fight's end, once. It is on again if both sides have someone standing."""
    state, now = scene.state, timeline.public_now(scene.state)
    # After something that no player saw, any news would betray it.
    if now == timeline.public_now(scene.view.state) and not any(it.audience.public for it in scene.lines):
        return
    fighters = _fighters(scene)
    sides = {who.role is Role.PARTY for who in fighters if standing(state, who)}
    if len(sides) == 2:
        scene.drop(RESULT, "")
    elif not state.get(RESULT) and not any(_strikes_back(state, who, now) for who in fighters):
        result = declare_victory(scene, fighters, partial(standing, state))
        if result:
            scene.put(RESULT, "", result, EVERYONE)


def is_unopposed(scene: Scene, who: Character) -> bool:
    """Return whether someone in sight has had opponents in this fight, and all in sight have fallen."""
    others = [it for it in _fighters(scene) if (it.role is Role.PARTY) != (who.role is Role.PARTY)]
    return (
        who.role is not Role.HIDDEN and bool(others) and not any(standing(scene.state, it) for it in others)
    )


def is_moot(state: State, who: Character) -> bool:
    """Return whether someone in sight has declared an attack in a fight that is since over."""
    intent = state.get(INTENTS, who.id)
    return bool(state.get(RESULT) and who.role is not Role.HIDDEN and intent and intent.deed.hostile)


def _fighters(scene: Scene) -> list[Character]:
    return [
        who for who in scene.view.characters if takes_part(scene.state, who) and _fights(scene.state, who)
    ]


def _fights(state: State, who: Character) -> bool:
    """Return whether someone is in this fight: no bystander without a card, and not long dead."""
    fell = state.get(FALLEN, who.id)
    return bool(state.get(CARDS, who.id) or state.get(QUEUE, who.id)) if fell is None else fell >= 0


def _strikes_back(state: State, who: Character, now: int) -> bool:
    """Return whether someone has fallen with a last action due, which may yet change the result."""
    declared = state.get(QUEUE, who.id)
    return declared is not None and declared.due >= now and not standing(state, who)
