"""What a character can do now."""

from collections.abc import Iterator, Sequence

from rulewright.kit import Character, Move, MoveKind, Role, State, View, listed
from rulewright.systems.tucs.play import counting, health, timeline
from rulewright.systems.tucs.play.checks import ability, attack, contest, save
from rulewright.systems.tucs.play.counting import names
from rulewright.systems.tucs.play.declare import act, actors, declare
from rulewright.systems.tucs.play.equipment import improve, memorise
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    INTENTS,
    RESULT,
    SKIPPED,
    SPENT,
    damage_of,
    standing,
    usable_deeds,
)
from rulewright.systems.tucs.play.targets import aim, candidates
from rulewright.systems.tucs.rules.sheet import Card, Deed, Peril
from rulewright.systems.tucs.rules.timeline import Intent

_ONCE = {"again": False}


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    state, now = view.state, timeline.now(view.state)
    declared, intent = timeline.pending(state, who), state.get(INTENTS, who.id)
    fields = {"who": who, "at": now}
    casting = declared.action if declared and now in declared.window else ""
    if declared and intent and declared.due == now:
        yield from _acts(view, who, intent)
    elif not timeline.hindrance(state, who):
        yield from _declarations(view, who, casting)
        if view.seat.referee and not (declared or state.get(SKIPPED, who.id)):
            yield Move("Go on without them", counting.skip, fields)
    if casting and view.seat.referee:
        yield Move(f"Interrupt {casting}", health.interrupt, fields)
    if view.seat.referee and any((state.get(SPENT, who.id) or {}).values()):
        yield Move("Memorise spells again", memorise, {"who": who})
    card = state.get(CARDS, who.id)
    if card and damage_of(state, who):
        yield Move("Heal", health.heal, fields, needs=("points",))
    if card and standing(state, who):
        yield Move("Take damage", health.damage, fields, needs=("points",))
        yield from _tests(view, who, card)
        if who.role is Role.PARTY and not (now or declared):
            yield Move("Raise hit points", improve, {"who": who}, needs=("hit_points",))
            if card.thac0 > 1:
                yield Move(
                    f"Improve THAC0 to {card.thac0 - 1}", improve, {"who": who, "thac0": card.thac0 - 1}
                )


def _tests(view: View, who: Character, card: Card) -> Iterator[Move]:
    kind = MoveKind.TEST
    for peril in Peril:
        yield Move(
            f"Save against {peril} ({card.save(peril)})", save, {"who": who, "using": peril}, kind=kind
        )
    if timeline.hindrance(view.state, who):
        return
    yield Move(
        f"Attack roll (THAC0 {card.thac0})", attack, {"who": who, "using": "THAC0"}, kind=kind, needs=("ac",)
    )
    for name, score in card.abilities:
        yield Move(f"{name} {score}", ability, {"who": who, "using": name}, kind=kind)
    for foe in view.foes(who):
        if not timeline.hindrance(view.state, foe):
            yield Move(
                f"Contest with {foe.name}", contest, {"who": who, "against": foe}, kind=kind, needs=("using",)
            )


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the moves that are no one character's: acting for several, and the referee's count."""
    state, fields = view.state, {"at": timeline.now(view.state)}
    if len(due := actors(view)) > 1:
        yield Move(f"Act for all {len(due)} of mine", act, fields, kind=MoveKind.ANSWER)
    if not view.seat.referee:
        return
    if over := state.get(RESULT):
        yield Move("End the fight", counting.end_fight, fields, kind=MoveKind.ANSWER)
    awaited = timeline.awaited(state)
    if not awaited and timeline.next_stop(state) is not None:
        yield Move("Next event", counting.advance, {**fields, "wait": True}, kind=MoveKind.ANSWER)
    if all(who.role is Role.HIDDEN and not view.player(who) for who in awaited):
        yield Move("Count one TU", counting.count, fields)
    if awaited:
        spells = timeline.spells_due(state, awaited)
        cost = f", and spend {listed(spells[:2] + ['others'] * len(spells[2:3]))}" if spells else ""
        yield Move(
            f"Go on without {names(awaited, 2)}{cost}", counting.skip, {**fields, "sure": bool(spells)}
        )
    if not over and (fields["at"] or timeline.queue(state)):
        yield Move("End the fight", counting.end_fight, fields)


def _declarations(view: View, who: Character, casting: str) -> Iterator[Move]:
    cost = f", and lose {casting}" if casting else ""
    now = timeline.now(view.state)
    for deed in usable_deeds(view.state, who):
        kind = MoveKind.ATTACK if deed.hostile else MoveKind.OTHER
        # A second tap after the casting window has opened must not lose a spell unannounced.
        fields = {"who": who, "action": deed.name, "sure": bool(casting), "at": now}
        fields |= {"repeat": "never"} if deed.one_off and not deed.spell else {}
        for targets in _choices(view, who, deed) or [[]]:
            yield Move(_label(deed, targets) + cost, declare, fields | _aiming(targets), kind=kind)


def _acts(view: View, who: Character, intent: Intent) -> Iterator[Move]:
    """Yield what is due: as it was aimed, and then at each other target."""
    deed, fields = intent.deed, {"who": who, "at": timeline.now(view.state)}
    aimed_at = aim(view, view.state, who, intent)
    others = [targets for targets in _choices(view, who, deed) if set(targets) != set(aimed_at)]
    choices = [aimed_at, *others] if aimed_at or not others else others
    repeats = goes_on(view.state, who, intent)
    ending = f"and {'go on' if deed.then else 'again'}" if repeats else "now"
    for targets in choices:
        label, aimed = _label(deed, targets), fields | _aiming(targets)
        yield Move(f"{label}, {ending}", act, aimed if repeats else aimed | _ONCE, kind=MoveKind.ANSWER)
        if repeats and targets is choices[0]:
            yield Move(f"{label}, then choose", act, aimed | _ONCE, kind=MoveKind.ANSWER)


def goes_on(state: State, who: Character, intent: Intent) -> bool:
    """Return whether the usual choice, when a deed is done, is to declare it again."""
    return not (intent.deed.spell or intent.deed.one_off or intent.once or timeline.hindrance(state, who))


def _choices(view: View, who: Character, deed: Deed) -> list[list[Character]]:
    """Return the usual ways to aim a deed: at as many as it takes, and at each alone."""
    if not deed.aimed:
        return [[who]] if deed.rounds else []
    if deed.attack and not view.subject(who):
        return []
    able = list(candidates(view, who, deed))
    if deed.targets >= len(able) > 0:
        return [able]
    alone = [[each] for each in able]
    return [able[: deed.targets], *alone] if deed.targets > 1 and able else alone


def _aiming(targets: Sequence[Character]) -> dict[str, object]:
    return {"target": targets} if targets else {}


def _label(deed: Deed, targets: list[Character]) -> str:
    name = deed.name[0].upper() + deed.name[1:]
    return f"{name} {'at' if deed.hostile else 'on'} {names(targets, 2)}" if targets else name
