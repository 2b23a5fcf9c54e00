"""Declaring, changing one's mind, and acting."""

from collections.abc import Sequence
from typing import Annotated, Any

from rulewright import InputError, NotAllowed
from rulewright.kit import (
    REFEREE_SEAT,
    By,
    Character,
    Incomplete,
    Number,
    Scene,
    Switch,
    Text,
    Tone,
    View,
    action,
    area_of,
    is_apart,
    steps,
)
from rulewright.systems.tucs.play import odds, reach, timeline
from rulewright.systems.tucs.play.inputs import Aimed, At, Own, Targets
from rulewright.systems.tucs.play.plans import Plan, find_deed, plans
from rulewright.systems.tucs.play.resolve import carry_out
from rulewright.systems.tucs.play.shelves import CARDS, INTENTS, QUEUE, SKIPPED, following, standing
from rulewright.systems.tucs.play.spells import clear, lose_spell, spend, withdraw
from rulewright.systems.tucs.play.targets import aim, candidates, check_targets, lacks_card
from rulewright.systems.tucs.play.victory import is_unopposed, judge
from rulewright.systems.tucs.rules.checks import MODIFIERS
from rulewright.systems.tucs.rules.combat import next_targets
from rulewright.systems.tucs.rules.initiative import initiative, move
from rulewright.systems.tucs.rules.rulings import REROLLS_SHOWN
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import Declaration, Intent


@action("Declare", by=By.ANYONE, rolls=True, shows_odds=True, like=plans, repeatable=True)
def declare(
    scene: Scene, /, due: int | None = None, sure: bool = True, at: int | None = None, **fields: Any
) -> None:
    """Put a deed on the time line. One that is due is carried out first, and one that is not is given up."""
    now = timeline.moment(scene, at)
    if due is not None and not scene.view.seat.referee:
        raise NotAllowed("Only the referee may set a TU with no roll.")
    if due is not None and due < now:
        raise InputError(f"The clock is at TU {now}, so nothing can fall due at TU {due}.")
    planned = plans(scene.view, **fields)
    if due is None:
        # The rest of a group are mostly clones of the first.
        scene.expect(odds.of_declaring(scene.view, planned[0]))
    for plan in planned:
        who = plan.who
        scene.require_able(who)
        if obstacle := _obstacle(scene, plan, sure=sure):
            scene.refuse_for_now(obstacle)
        intent = scene.state.get(INTENTS, who.id) if timeline.is_due(scene.state, who) else None
        if intent and (intent.deed.aimed or intent.deed.rounds or intent.deed.copies or intent.deed.moving):
            _act(scene, who, intent, (), 0)
        if not timeline.hindrance(scene.state, who):
            repeated = intent is not None and plan.deed == following(scene.state, who, intent.deed)
            _schedule(scene, plan, repeated=repeated, due=due)
    judge(scene)


def _obstacle(scene: Scene, plan: Plan, *, sure: bool) -> str | None:
    """Return why a plan cannot be declared just now."""
    (who, deed, targets, *_), view = plan, scene.view
    for target in targets:
        if not standing(view.state, target):
            return f"{target.name} is dead. Choose another target."
        # A player cannot tell who has a card.
        for each in (who, target) if view.seat.referee else (who,):
            if (deed.attack or each is target) and lacks_card(view.state, deed, each):
                return f"{each.name} has no card to go by. The referee can add one under The cast."
    declared = timeline.pending(scene.state, who)
    if declared and timeline.now(scene.state) in declared.window and not sure:
        return (
            f"{who.name} is casting {declared.action}, and changing now would lose it. "
            "Say that you are sure, or wait."
        )
    return None


def _schedule(scene: Scene, plan: Plan, *, repeated: bool, due: int | None = None) -> None:
    who, deed, targets, once, to = plan
    seen, known = who.seen, who.known
    now = timeline.show_time(scene, seen)
    scene.announce(who, seen, f"{who.name} declares {deed.name}", minor=True)
    if (former := scene.state.get(QUEUE, who.id)) and former.due > now:
        scene.tell(seen, f"A change of mind, from {former.action} at TU {former.due}.", REROLLS_SHOWN)
        if not lose_spell(scene, who):
            withdraw(scene, who)
    spend(scene, who, deed)
    if due is None:
        pace = timeline.pace_of(scene.state, who)
        # The die and the TU together would give away a monster's speed.
        with scene.rolling(seen=known, known=known, secret=known) as dice:
            due = now + initiative(dice, scene.rulings, deed, pace, repeated)
    scene.put(QUEUE, who.id, Declaration.of(deed, due), seen)
    scene.put(INTENTS, who.id, Intent(deed, tuple(target.id for target in targets), once, to), who.played)
    scene.drop(SKIPPED, who.id)
    scene.conclude(seen, "due", Tone.PLAIN, f"Due at TU {due}")


def _act(
    scene: Scene, who: Character, intent: Intent, chosen: Sequence[Character], modifier: int
) -> Sequence[Character]:
    targets = chosen or aim(scene.view, scene.state, who, intent)
    clear(scene, who)
    if intent.deed.moving:
        timeline.show_time(scene, who.seen)
        reach.step(scene, who, intent, targets)
    else:
        carry_out(scene, who, intent.deed, targets, modifier)
    return targets


def plays(view: View, who: Character) -> bool:
    """Return whether a character is this person's. The referee plays those that no player has."""
    return view.claims.get(who.id, REFEREE_SEAT) == view.seat.id


def actors(view: View) -> list[Character]:
    """Return those whom this person plays and who are due."""
    return timeline.by_name(who for who in timeline.due_now(view.state) if plays(view, who))


@action("Act", by=By.ANYONE, rolls=True, shows_odds=True)
def act(
    scene: Scene,
    who: Own = (),
    target: Targets = (),
    modifier: Annotated[int, Number("Modifier", -40, 40, MODIFIERS)] = 0,
    then: Annotated[
        str | None, Text("Then", 60, help="Another of the card’s attacks or spells.", rare=True)
    ] = None,
    again: Annotated[bool, Switch("Declare again")] = True,
    at: At = None,
    aimed: Aimed = False,
) -> None:
    """Carry out what is due, and declare it again or go on with its routine, unless it is to be done once."""
    now = timeline.moment(scene, at)
    if aimed and not target:
        raise Incomplete("Tick at least one target.")
    who = who or tuple(actors(scene.view))
    if not who:
        scene.refuse_for_now("None of yours is due now.")
    scene.expect(odds.of_acting(scene.view, who[:1], target, modifier))
    for each in who:
        declared, intent = timeline.pending(scene.state, each), scene.state.get(INTENTS, each.id)
        if declared is None or intent is None:
            return scene.refuse_for_now(f"{each.name} has nothing due. Declare an action.")
        if declared.due > now:
            return scene.refuse_for_now(f"{each.name} is not due until TU {declared.due}.")
        check_targets(each, intent.deed, target)
        if refusal := reach.out_of_reach(scene.view.state, each, intent.deed, target):
            raise InputError(refusal)
        targets = _act(scene, each, intent, target, modifier)
        if intent.to and steps(scene.state, each, intent.to) and not then:
            _schedule(scene, Plan(each, intent.deed, (), True, intent.to), repeated=False)
        elif then or not (intent.deed.spell or intent.once):
            _go_on(scene, each, intent.deed, targets, then, again=again)
    return judge(scene)


def _go_on(
    scene: Scene, who: Character, done: Deed, targets: Sequence[Character], then: str | None, *, again: bool
) -> None:
    """Declare what follows a deed: the one that `then` names, the next of its routine, or the same."""
    card, usual = scene.state.get(CARDS, who.id), following(scene.state, who, done)
    if then is None:
        deed = usual
    elif then == done.name and not (card and card.deed(then)):
        deed = done
    else:
        deed = find_deed(card, then)
    felled = deed.hostile and not any(standing(scene.state, it) for it in targets)
    if then is None and felled and is_unopposed(scene, who):
        return
    if again and not deed.moving and not timeline.hindrance(scene.state, who):
        plan = _in_pursuit(scene, Plan(who, deed, next_targets(who, done, targets, deed)))
        _schedule(scene, plan, repeated=plan.deed == usual and not done.moving)
        if deed.one_off and not then:
            advice = f"{deed.name} is no attack. To do it once, send again=false."
            scene.write(who.played, "note", advice)


def _in_pursuit(scene: Scene, plan: Plan) -> Plan:
    """Return the plan or, if its blow has no foe left in the same area, one to close with the nearest."""
    (who, deed, targets, *_), state = plan, scene.state
    if not deed.blow or area_of(state, who) is None:
        return plan
    foes = [it for it in targets if standing(state, it)] + candidates(scene.view, who, deed)
    foe = reach.nearest(state, who, [it for it in foes if standing(state, it)])
    if foe is None:
        return plan
    if is_apart(state, who, foe):
        return Plan(who, move(scene.rulings, deed.name), [foe])
    return plan if foe in targets else Plan(who, deed, [foe])


ACTIONS = (declare, act)
