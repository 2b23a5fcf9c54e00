"""Whatever lasts: durations, stuns, haste, and poison that has yet to set in."""

from collections.abc import Mapping
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    CHARACTERS,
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
    Tone,
    View,
    action,
    draw_amount,
    fold,
    pick,
)
from rulewright.systems.tucs.files.fields import Quantity
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.health import hurt, measure
from rulewright.systems.tucs.play.inputs import At
from rulewright.systems.tucs.play.shelves import EFFECTS, audience_of, card_of, standing
from rulewright.systems.tucs.play.spells import disturb
from rulewright.systems.tucs.rules.checks import THROWS, Throw, saving_throw
from rulewright.systems.tucs.rules.combat import Impact
from rulewright.systems.tucs.rules.sheet import Condition, Peril
from rulewright.systems.tucs.rules.timeline import TU_PER_ROUND, Effect

MAX_EFFECTS = 5000


def title(state: State, effect: Effect) -> str:
    """Return an effect's name with its bearer's, as in "Shield on Bolog"."""
    bearer = state.get(CHARACTERS, effect.bearer)
    return f"{effect.name} on {bearer.name}" if bearer else effect.name


def begin(scene: Scene, effect: Effect, audience: Audience) -> None:
    """Put an effect on the time line. Nothing begins on the dead, or for no time at all."""
    bearer = scene.state.get(CHARACTERS, effect.bearer)
    if effect.ends == effect.began or (bearer and not standing(scene.state, bearer)):
        return
    timeline.show_time(scene, audience)
    scene.put(EFFECTS, f"{effect.bearer}/{scene.new_id()}", effect, audience)
    if bearer and effect.condition:
        scene.tell(audience, f"{bearer.name} is {effect.condition} until TU {effect.ends}.")
        rounds = (effect.ends - effect.began) // TU_PER_ROUND
        disturb(scene, bearer, Impact(rounds=rounds, condition=effect.condition))
    else:
        lasts = "sets in at" if effect.poison else "lasts until"
        scene.tell(audience, f"{title(scene.state, effect)} {lasts} TU {effect.ends}.")


def expire(scene: Scene, key: str, effect: Effect) -> None:
    """End an effect whose time has come. A poison sets in."""
    audience, bearer = audience_of(scene.state, key), scene.state.get(CHARACTERS, effect.bearer)
    scene.drop(EFFECTS, key)
    if not (effect.poison and bearer):
        scene.tell(audience, f"{title(scene.state, effect)} ends.")
        return
    scene.announce(bearer, audience, f"{title(scene.state, effect)} sets in.")
    saved = save(scene, bearer, Peril.POISON, audience)
    if saved:
        draw_amount(scene.dice, effect.poison)  # The same dice fall either way, for the sake of overruling.
    else:
        hurt(scene, bearer, measure(scene, effect.poison, "damage", seen=audience, known=REFEREE))


def save(
    scene: Scene,
    who: Character,
    against: Peril,
    audience: Audience,
    modifier: int = 0,
    tones: Mapping[Throw, Tone] = THROWS,
) -> bool:
    """Roll a saving throw, and return whether it is made. `tones` are for whoever the result is about."""
    scene.write(audience, "note", f"{who.name}’s saving throw against {against}:")
    known = scene.among(audience, who.known)
    with scene.rolling(seen=audience, known=known, secret=known) as dice:
        throw = saving_throw(dice, card_of(scene.state, who).save(against), modifier)
    texts = {Throw.SAVED: f"{who.name} saves", Throw.FAILED: f"{who.name} fails to save"}
    throw = scene.decide(audience, throw, tones, texts)
    scene.outcomes.setdefault(who.id, throw)
    return throw is Throw.SAVED


@action("Start an effect", by=By.REFEREE, rolls=True)
def effect(
    scene: Scene,
    name: Annotated[str, Text("Effect", suggestions=lambda view: ["Haste", "Slow", "Stun", "Poison"])],
    rounds: Annotated[str, Quantity("Rounds", help="A number, or dice such as 1d4. A round is 10 TU.")],
    who: Annotated[tuple[Character, ...], Several("On whom, if anyone", own=False)] = (),
    condition: Annotated[
        Condition | None, Choice("Meanwhile they are", {it: it.capitalize() for it in Condition})
    ] = None,
    poison: Annotated[str, Quantity("Poison damage", help="Dealt when it ends, unless they save.")] = "",
    secret: Annotated[bool, Switch("Secret")] = False,
    at: At = None,
) -> None:
    """Start a duration, a condition or a poison's onset."""
    now = timeline.moment(scene, at)
    if (condition or poison) and not who:
        raise InputError(f"Say who is {condition or 'poisoned'}.")
    if condition and (secret or poison):
        raise InputError(f"Being {condition} shows, and is no poison. Make it an effect of its own.")
    if len(scene.state.all(EFFECTS)) + len(who) >= MAX_EFFECTS:
        raise InputError(f"A table holds {MAX_EFFECTS:,} effects. End some first.")
    for each in who:
        if not standing(scene.state, each):
            raise InputError(f"{each.name} is dead.")
        if poison:
            card_of(scene.state, each)
    audience = REFEREE if secret else timeline.onlookers(who)
    timeline.show_time(scene, audience)
    if not rounds.isdigit():
        scene.write(audience, "title", f"{name}: {rounds} rounds")
    ends = now + measure(scene, rounds, "rounds", seen=audience, known=audience) * TU_PER_ROUND
    for each in who:
        begin(scene, Effect(name, now, ends, each.id, condition, poison), REFEREE if secret else each.seen)
    if not who:
        begin(scene, Effect(name, now, ends), audience)


def _titles(view: View) -> list[str]:
    return list(dict.fromkeys(title(view.state, each) for _, each in timeline.effects(view.state)))


EffectName = Text("Effect", 200, suggestions=_titles)


def find(view: View, name: str) -> tuple[str, Effect]:
    """Return an effect by its key, its title or its name. Of several that share one, the first to end."""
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
    """End an effect early. A poison then does no harm."""
    timeline.moment(scene, at)
    key, ended = find(scene.view, effect)
    audience = audience_of(scene.state, key)
    timeline.show_time(scene, audience)
    scene.drop(EFFECTS, key)
    scene.tell(audience, f"{title(scene.state, ended)} ends early.")


ACTIONS = (effect, end_effect)
