"""Whatever lasts: durations, stuns, haste, and poison that has yet to set in."""

from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Scene,
    Several,
    State,
    Switch,
    Text,
    View,
    action,
)
from rulewright.kit.names import fold, pick
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.attack import THROWS, Throw, saving_throw
from rulewright.systems.tucs.card import Condition, Peril, card_of
from rulewright.systems.tucs.health import hurt, measure
from rulewright.systems.tucs.inputs import Amount, At, roll_amount
from rulewright.systems.tucs.rulings import INTERRUPTION
from rulewright.systems.tucs.spells import abandon
from rulewright.systems.tucs.timeline import EFFECTS, TU_PER_ROUND, Effect

MAX_EFFECTS = 5000


def title(state: State, effect: Effect) -> str:
    bearer = state.get(CHARACTERS, effect.bearer)
    return f"{effect.name} on {bearer.name}" if bearer else effect.name


def begin(
    scene: Scene,
    name: str,
    rounds: int,
    audience: Audience,
    bearer: Character | None = None,
    condition: Condition | None = None,
    poison: str = "",
) -> None:
    """Nothing begins on the dead, or for no time at all."""
    if not rounds or (bearer and not timeline.standing(scene.state, bearer)):
        return
    now = timeline.show_time(scene, audience)
    effect = Effect(name, now, now + rounds * TU_PER_ROUND, bearer.id if bearer else "", condition, poison)
    scene.put(EFFECTS, f"{effect.bearer}/{scene.new_id()}", effect, audience)
    if bearer and condition:
        scene.tell(audience, f"{bearer.name} is {condition} until TU {effect.ends}.")
    else:
        lasts = "sets in at" if poison else "lasts until"
        scene.tell(audience, f"{title(scene.state, effect)} {lasts} TU {effect.ends}.")
    if bearer and condition is Condition.STUNNED:
        declared = timeline.pending(scene.state, bearer)
        if declared and declared.due > now and now not in declared.window:
            scene.tell(audience, f"That cancels {declared.action}.", INTERRUPTION)
        abandon(scene, bearer, INTERRUPTION)


def audience_of(state: State, key: str) -> Audience:
    fact = state.fact(EFFECTS.name, key)
    assert fact
    return fact.audience


def expire(scene: Scene, key: str, effect: Effect) -> None:
    audience, bearer = audience_of(scene.state, key), scene.state.get(CHARACTERS, effect.bearer)
    scene.drop(EFFECTS, key)
    if not (effect.poison and bearer):
        scene.tell(audience, f"{title(scene.state, effect)} ends.")
        return
    scene.tell(audience, f"{title(scene.state, effect)} sets in.")
    saved = save(scene, bearer, Peril.POISON, audience)
    if saved:
        roll_amount(scene.dice, effect.poison)  # The same dice fall either way, for the sake of overruling.
    else:
        hurt(scene, bearer, measure(scene, effect.poison, "damage", seen=audience, known=REFEREE))


def save(scene: Scene, who: Character, against: Peril, audience: Audience, modifier: int = 0) -> bool:
    scene.write(audience, "note", f"{who.name}’s saving throw against {against}:")
    known = scene.among(audience, who.known)
    with scene.rolling(seen=audience, known=known, secret=known) as dice:
        throw = saving_throw(dice, card_of(scene.state, who).save(against), modifier)
    return scene.decide(audience, throw, THROWS) is Throw.SAVED


@action("Start an effect", by=By.REFEREE, rolls=True)
def effect(
    scene: Scene,
    name: Annotated[str, Text("Effect")],
    rounds: Annotated[str, Amount("Rounds", help="A number, or dice such as 1d4. A round is 10 TU.")],
    who: Annotated[tuple[Character, ...], Several("On whom, if anyone", own=False)] = (),
    condition: Annotated[
        Condition | None, Choice("Meanwhile they are", {it: it.capitalize() for it in Condition})
    ] = None,
    poison: Annotated[str, Amount("Poison damage", help="Dealt when it ends, unless they save.")] = "",
    secret: Annotated[bool, Switch("Secret")] = False,
    at: At = None,
) -> None:
    timeline.moment(scene, at)
    if (condition or poison) and not who:
        raise InputError(f"Say who is {condition or 'poisoned'}.")
    if condition and (secret or poison):
        raise InputError(f"Being {condition} shows, and is no poison. Make it an effect of its own.")
    if len(scene.state.all(EFFECTS)) + len(who) >= MAX_EFFECTS:
        raise InputError(f"A table holds {MAX_EFFECTS:,} effects. End some first.")
    for each in who:
        if not timeline.standing(scene.state, each):
            raise InputError(f"{each.name} is dead.")
        if poison:
            card_of(scene.state, each)
    audience = REFEREE if secret else timeline.onlookers(who)
    timeline.show_time(scene, audience)
    if not rounds.isdigit():
        scene.write(audience, "title", f"{name}: {rounds} rounds")
    length = measure(scene, rounds, "rounds", seen=audience, known=audience)
    for each in who:
        begin(scene, name, length, REFEREE if secret else each.seen, each, condition, poison)
    if not who:
        begin(scene, name, length, REFEREE if secret else EVERYONE)


def _titles(view: View) -> list[str]:
    return list(dict.fromkeys(title(view.state, each) for _, each in timeline.effects(view.state)))


EffectName = Text("Effect", 200, suggestions=_titles)


def find(view: View, name: str) -> tuple[str, Effect]:
    """By its key, its title or its name. Of several that share one, the first to end."""
    listed = timeline.effects(view.state)
    for key, each in listed:
        if name == key or fold(name) == fold(title(view.state, each)):
            return key, each
    wanted = pick(name, [*_titles(view), *(each.name for _, each in listed)], "effect")
    first, *others = (item for item in listed if item[1].name == wanted)
    if any(each.bearer != first[1].bearer for _, each in others):
        raise InputError(f"Say which {wanted}, as in {title(view.state, first[1])}.")
    return first


@action("End an effect", by=By.REFEREE, name="end-effect")
def end_effect(scene: Scene, effect: Annotated[str, EffectName], at: At = None) -> None:
    """Poison that is ended early does no harm."""
    timeline.moment(scene, at)
    key, ended = find(scene.view, effect)
    audience = audience_of(scene.state, key)
    timeline.show_time(scene, audience)
    scene.drop(EFFECTS, key)
    scene.tell(audience, f"{title(scene.state, ended)} ends early.")


ACTIONS = (effect, end_effect)
