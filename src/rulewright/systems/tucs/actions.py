"""Declaring actions and counting the battle."""

from fractions import Fraction
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Number,
    Scene,
    Switch,
    Text,
    Tone,
    Who,
    action,
)
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.rulings import REROLLS_SHOWN, SPELL_EXPENSE, TIES
from rulewright.systems.tucs.timeline import CLOCK, EFFECTS, LOST_SPELLS, QUEUE, Declaration, Effect

RATES = ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5", "6")


@action("Declare", by=By.ANYONE, rolls=True)
def declare(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    action: Annotated[str, Text("Action")],
    speed: Annotated[int | None, Number("Speed", 0, 1000, help="For a blow. Bare hands are 5.")] = None,
    casting_time: Annotated[int | None, Number("Casting time", 0, 100_000, help="For a spell.")] = None,
    rate: Annotated[str, Choice("Attacks a round", dict(zip(RATES, RATES, strict=True)), rare=True)] = "1",
) -> None:
    if (speed is None) == (casting_time is None):
        raise InputError("Give a speed for a blow or a casting time for a spell: one, and not both.")
    if casting_time is not None and rate != "1":
        raise InputError("A spell has no attack rate. Remove the rate.")
    now = _show_time(scene, who.seen)
    scene.write(who.seen, "title", f"{who.name} declares {action}")
    if (pending := scene.state.get(QUEUE, who.id)) and pending.due > now:
        scene.tell(who.seen, f"A change of mind, from {pending.action} at TU {pending.due}.", REROLLS_SHOWN)
        if pending.casting(now):
            _lose(scene, who, pending)
    with scene.rolling(seen=who.seen, known=who.known, secret=who.known) as dice:
        if casting_time is None:
            delay = timeline.action_delay(dice, speed or 0, Fraction(rate))
        else:
            delay = timeline.spell_delay(dice, casting_time, scene.rulings[SPELL_EXPENSE])
    scene.put(QUEUE, who.id, Declaration(action, now + delay, casting_time), who.seen)
    scene.conclude(who.seen, "due", Tone.PLAIN, f"Due at TU {now + delay}")


@action("Advance", by=By.REFEREE)
def advance(
    scene: Scene,
    to: Annotated[int | None, Number("To TU", 0, 10**7, help="Leave it out for the next event.")] = None,
) -> None:
    now = timeline.now(scene.state)
    if to is not None and to < now:
        raise InputError(f"The clock is at TU {now}, and it only runs forward. Undo takes it back.")
    queue, effects = timeline.queue(scene.state), scene.state.all(EFFECTS)
    moments = [declared.due for _, declared in queue] + [effect.ends for effect in effects.values()]
    stops = [moment for moment in moments if moment > now] + ([] if to is None else [to])
    if not stops:
        raise InputError("Nothing is due. Declare an action, or say which TU to count to.")
    stop = min(stops)

    news = [(who.seen, f"{who.name} is due: {it.action}.") for who, it in queue if it.due == stop > now]
    for key, effect in effects.items():
        if effect.ends <= stop and (fact := scene.state.fact(EFFECTS.name, key)):
            news.append((fact.audience, f"{effect.name} ends."))
            scene.drop(EFFECTS, key)

    public = stop == to or any(scene.settle(audience).public for audience, _ in news)
    audience = EVERYONE if public else REFEREE
    scene.put(CLOCK, timeline.TRUE_TIME, stop, REFEREE)
    _show_time(scene, audience)
    scene.write(audience, "title", f"TU {stop}")
    for hearers, text in news:
        scene.tell(hearers, text)


@action("Start an effect", by=By.REFEREE)
def effect(
    scene: Scene,
    name: Annotated[str, Text("Effect")],
    rounds: Annotated[int, Number("Rounds", 1, 100_000, help="A round is 10 TU.")],
    secret: Annotated[bool, Switch("Secret")] = False,
) -> None:
    audience = REFEREE if secret else EVERYONE
    ends = _show_time(scene, audience) + rounds * timeline.TU_PER_ROUND
    scene.put(EFFECTS, scene.new_id(), Effect(name, ends), audience)
    scene.tell(audience, f"{name} lasts until TU {ends}.")


@action("Interrupt", by=By.REFEREE)
def interrupt(scene: Scene, who: Annotated[Character, Who("Who", own=False)]) -> None:
    now = _show_time(scene, who.seen)
    pending = scene.state.get(QUEUE, who.id)
    if pending and pending.casting(now):
        _lose(scene, who, pending)
    elif pending and pending.casting_time is not None and pending.due == now:
        scene.tell(who.seen, f"{who.name} is interrupted, but {pending.action} still goes off.", TIES)
    else:
        scene.tell(who.seen, f"{who.name} is interrupted outside any casting window, and loses nothing.")


def _lose(scene: Scene, who: Character, spell: Declaration) -> None:
    scene.drop(QUEUE, who.id)
    scene.put(LOST_SPELLS, who.id, [*(scene.state.get(LOST_SPELLS, who.id) or ()), spell.action], who.seen)
    scene.tell(who.seen, f"{who.name} loses {spell.action}, inside its casting window.")


def _show_time(scene: Scene, audience: Audience) -> int:
    """The true time. If something public happens now, the players' clock catches up with it."""
    now = timeline.now(scene.state)
    if scene.settle(audience).public:
        scene.put(CLOCK, timeline.PUBLIC_TIME, now, EVERYONE)
    return now
