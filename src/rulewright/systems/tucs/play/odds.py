"""The odds of a deed that is declared or due, from one person's view and the rules that will be rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulewright.chance import Dice
from rulewright.kit import Chance, Character, Odds, Role, Rulings, State, Tone, View, counted, reach_of
from rulewright.systems.tucs.play import endings, timeline
from rulewright.systems.tucs.play.plans import Plan
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    INTENTS,
    card_of,
    effects_on,
    following,
    hit_points,
    standing,
    usable_deeds,
)
from rulewright.systems.tucs.play.targets import aim, allied, in_reach
from rulewright.systems.tucs.rules.checks import BLOWS, Blow, Throw, saving_throw, to_hit
from rulewright.systems.tucs.rules.combat import Defence, advantage
from rulewright.systems.tucs.rules.initiative import initiative, order
from rulewright.systems.tucs.rules.sheet import Card, Deed, Peril
from rulewright.systems.tucs.rules.timeline import Effect
from rulewright.systems.tucs.rules.window import Siege, Threat, most_damage_before, odds_of_fate, window_of

_SHOWN = 3
"""Rivals or targets. More would push the button off a phone."""
_MOST_THREATS, _HORIZON = 10, 35
"""Past so many foes, or a spell of so many TUs, following every blow is too slow for a form."""

_ORDER = {"before": Tone.GOOD, "together": Tone.PLAIN, "after": Tone.BAD}
_FOR_THE_CASTER = {Throw.FAILED: Tone.GOOD, Throw.SAVED: Tone.BAD}
_FATES = dict(zip(endings.FATES, (Tone.GOOD, Tone.AWFUL, Tone.BAD), strict=True))
_CLASHES = {"clear": Tone.GOOD, "one_is_due": Tone.AWFUL}

_Timing = tuple[Rulings, Deed, int, bool]
"""The arguments of `initiative`."""


def of_declaring(view: View, plan: Plan) -> Iterator[Odds]:
    """Yield the odds of keeping a spell, of acting before each rival, and of hitting each target."""
    who, deed, targets, *_ = plan
    timing = _timing(view, who, deed)
    if deed.spell and deed.speed:
        yield from view.once(_window, who, deed)
    rivals = [each for each in targets if each != who and deed.hostile] or view.once(_rivals, who)
    for rival in rivals[:_SHOWN]:
        yield from _race(view, who, timing, rival)
    yield from _blows(view, plan, 0, timing)


def of_acting(
    view: View, actors: Sequence[Character], targets: Sequence[Character], modifier: int
) -> Iterator[Odds]:
    """Yield the odds that what these have declared hits each target."""
    for who in actors:
        if intent := view.state.get(INTENTS, who.id):
            yield from _blows(
                view, Plan(who, intent.deed, targets or aim(view, view.state, who, intent)), modifier
            )


def _rivals(view: View, who: Character) -> list[Character]:
    """Return the foes who have declared, and then the idle. Someone hidden and idle is not in the fight."""
    undeclared = timeline.by_name(each for each in timeline.idle(view.state) if each.role is not Role.HIDDEN)
    fighting = (*(each for each, _ in timeline.queue(view.state)), *undeclared)
    return [each for each in fighting if not allied(each, who)]


def _next_deed(state: State, who: Character) -> Deed | None:
    """Return what someone has declared or else the first on their card, if this person may know it."""
    declared = timeline.pending(state, who)
    if declared is None:
        return next(iter(usable_deeds(state, who)), None)
    intent, card = state.get(INTENTS, who.id), state.get(CARDS, who.id)
    if intent:
        return intent.deed
    return card.deed(declared.action) if card else None


def _timing(view: View, who: Character, deed: Deed) -> _Timing:
    state = view.state
    done = _next_deed(state, who) if timeline.is_due(state, who) else None
    repeated = done is not None and following(state, who, done) == deed
    return view.rulings, deed, timeline.pace_of(state, who), repeated


def _race(view: View, who: Character, timing: _Timing, rival: Character) -> Iterator[Odds]:
    """Yield the odds against the rival's declared TU or, if it has none, against its first attack."""
    state, now = view.state, timeline.now(view.state)
    declared = timeline.pending(state, rival)
    if declared and declared.due > now:
        label = f"To act before {rival.name}, at TU {declared.due}"
        chance = Chance(label, _ORDER, _order, (timing, declared.due - now))
        yield chance.odds(partial(endings.race_the_declared, who, declared.due), "first")
    elif (deeds := usable_deeds(state, rival)) and not timeline.hindrance(state, rival):
        label = f"To act before {rival.name}’s next {deeds[0].name}"
        chance = Chance(label, _ORDER, _order, (timing, _timing(view, rival, deeds[0])))
        yield chance.odds(
            partial(endings.race_the_undeclared, who, rival, _next_deed(state, rival), deeds[0]), "first"
        )


def _order(dice: Dice, mine: _Timing, theirs: _Timing | int) -> str:
    return order(initiative(dice, *mine), theirs if isinstance(theirs, int) else initiative(dice, *theirs))


def _blows(view: View, plan: Plan, modifier: int, timing: _Timing | None = None) -> Iterator[Odds]:
    """Yield the odds against each target. With a `timing` the deed is yet to be declared."""
    (who, deed, targets, *_), state = plan, view.state
    mine, now = state.get(CARDS, who.id), timeline.now(state)
    for target in targets[:_SHOWN]:
        theirs = state.get(CARDS, target.id)
        ending = partial(endings.strike_when_due, who, target) if timing else partial(endings.rolled, target)
        if mine and theirs and deed.attack:
            borne = tuple(effects_on(state, target))
            declared = None if timing else timeline.pending(state, who)
            # A stun may have ended by the time that the blow falls.
            when = (borne, declared.due if declared else now, timing) if borne else ((), 0, None)
            numbers = (mine.thac0, theirs.ac, deed.bonus + modifier)
            yield Chance(f"To hit {target.name}", BLOWS, _hit_when_due, (*numbers, *when)).odds(
                ending, "to hit"
            )
        elif theirs and deed.save:
            throw = (theirs.save(deed.against), 0 if deed.attack else modifier)
            yield Chance(f"{target.name} fails to save", _FOR_THE_CASTER, saving_throw, throw).odds(ending)


def _hit_when_due(
    dice: Dice,
    thac0: int,
    ac: int,
    modifier: int,
    borne: tuple[Effect, ...],
    now: int,
    timing: _Timing | None,
) -> Blow:
    due = now + initiative(dice, *timing) if timing else now
    return to_hit(dice, thac0, ac, modifier + advantage(borne, due))


def _window(view: View, caster: Character, spell: Deed) -> list[Odds]:
    """Return the odds of keeping a spell if every number is known, and otherwise that no foe falls due."""
    now = timeline.now(view.state)
    foes, dues, siege = view.once(_dangers, caster)
    if siege and spell.speed <= _HORIZON:
        label = (
            f"No blow lands in the casting window, with {counted(len(siege.threats), 'foe')} keeping at you"
        )
        if most_damage_before(siege, spell) >= hit_points(view.state, caster).left:
            label += ", if you live that long"
        odds = Odds.of(label, odds_of_fate(siege, spell).map(endings.FATES.__getitem__), _FATES)
        return [replace(odds, ending=partial(endings.keep_at_the_caster, caster, foes, now), caption="safe")]
    if not dues:
        return []
    chance = Chance(
        "No declared blow falls in the casting window", _CLASHES, _clash, (view.rulings, spell, dues)
    )
    return [chance.odds(partial(endings.compare_the_dues, caster, [now + due for due in dues]), "safe")]


def _dangers(
    view: View, caster: Character
) -> tuple[dict[Character, Deed | None], frozenset[int], Siege | None]:
    """Return the deed of each foe who may strike at a caster, the TUs until they do, and their numbers."""
    state, now = view.state, timeline.now(view.state)
    foes = {who: _next_deed(state, who) for who in view.characters if _may_aim_at(view, who, caster)}
    dues = {who: declared.due - now for who in foes if (declared := timeline.pending(state, who))}
    return foes, frozenset(dues.values()), _siege(view, caster, foes, dues)


def _clash(dice: Dice, rulings: Rulings, spell: Deed, dues: frozenset[int]) -> str:
    return "clear" if dues.isdisjoint(window_of(dice, rulings, spell)) else "one_is_due"


def _may_aim_at(view: View, who: Character, caster: Character) -> bool:
    """Return whether a foe may strike at a caster. Only the referee knows whom one is aiming at."""
    state = view.state
    if allied(who, caster) or not in_reach(who, caster):
        return False
    if (deed := _next_deed(state, who)) and deed.blow and caster.id in reach_of(state, who).apart:
        return False
    if not timeline.pending(state, who):
        return standing(state, who) and who.role is not Role.HIDDEN
    intent = state.get(INTENTS, who.id)
    return not (intent and intent.targets) or caster in aim(view, state, who, intent)


def _siege(
    view: View, caster: Character, foes: dict[Character, Deed | None], dues: dict[Character, int]
) -> Siege | None:
    """Return all that can harm a caster, unless there is nothing, too much, or something unknown."""
    state, now, mine = view.state, timeline.now(view.state), view.state.get(CARDS, caster.id)
    if mine is None:
        return None
    threats, save = [], mine.save(Peril.POISON)
    for who, deed in foes.items():
        card = state.get(CARDS, who.id)
        if card is None or (who in dues and deed is None) or (deed and deed.moving):
            return None
        if deed and (deed.harmful or deed.then):
            threats.append((_threat(state, who, deed, mine), dues.get(who)))
        if len(threats) > _MOST_THREATS:
            return None
    poisons = tuple((it.poison, save, it.ends - now) for it in effects_on(state, caster) if it.poison)
    return Siege(view.rulings, tuple(threats), poisons) if threats or poisons else None


def _threat(state: State, who: Character, deed: Deed, victim: Card) -> Threat:
    card, now = card_of(state, who), timeline.now(state)
    intent = state.get(INTENTS, who.id) if timeline.pending(state, who) else None
    return Threat(
        deed,
        card.thac0,
        Defence.of(victim, deed),
        victim.save(Peril.POISON),
        repeats=standing(state, who) and not (deed.spell or (intent and intent.once)),
        conditions=tuple((it.condition, it.ends - now) for it in effects_on(state, who) if it.condition),
        routine=tuple((it, Defence.of(victim, it)) for it in card.deeds if deed.then and not it.spell),
    )
