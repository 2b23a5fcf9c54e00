"""Declaring, changing one's mind, and acting."""

from collections.abc import Sequence
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import By, Character, Number, Scene, Several, Switch, Text, Tone, View, action
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.systems.tucs import chances, timeline
from rulewright.systems.tucs.attack import MODIFIERS
from rulewright.systems.tucs.card import CARDS
from rulewright.systems.tucs.initiative import initiative
from rulewright.systems.tucs.inputs import At
from rulewright.systems.tucs.plans import Plan, Targets, check_targets, find_deed, plans
from rulewright.systems.tucs.resolve import aim, carry_out, check_cards
from rulewright.systems.tucs.rulings import REROLLS_SHOWN
from rulewright.systems.tucs.spells import abandon, clear, spend
from rulewright.systems.tucs.timeline import INTENTS, QUEUE, SKIPPED, Declaration, Intent


@action("Declare", by=By.ANYONE, rolls=True, odds=chances.of_declaring, like=plans)
def declare(
    scene: Scene, /, due: int | None = None, sure: bool = True, at: int | None = None, **fields: Any
) -> None:
    """An action that is due is carried out first. One that is not yet due is given up."""
    now = timeline.moment(scene, at)
    if due is not None and not scene.view.seat.referee:
        raise NotAllowed("Only the referee may set a TU with no roll.")
    if due is not None and due < now:
        raise InputError(f"The clock is at TU {now}, so nothing can fall due at TU {due}.")
    for plan in plans(scene.view, **fields):
        who = plan.who
        if hindrance := timeline.hindrance(scene.state, who):
            raise InputError(f"{who.name} is {hindrance}, and cannot declare.")
        if fallen := [each.name for each in plan.targets if not timeline.standing(scene.view.state, each)]:
            raise InputError(f"{fallen[0]} is dead. Choose another target.")
        declared, intent = timeline.pending(scene.state, who), scene.state.get(INTENTS, who.id)
        if declared and now in declared.window and not sure:
            raise InputError(
                f"{who.name} is casting {declared.action}, and changing now would lose it. "
                "Say that you are sure, or wait."
            )
        done = intent.deed if intent and declared and declared.due == now else None
        if intent and done and (done.aimed or done.rounds):
            _act(scene, who, intent, (), 0)
        if not timeline.hindrance(scene.state, who):
            _schedule(scene, plan, repeated=done == plan.deed, due=due)


def _schedule(scene: Scene, plan: Plan, *, repeated: bool, due: int | None = None) -> None:
    who, deed, targets = plan
    check_cards(scene.state, who, deed, targets)
    seen, known = who.seen, who.known
    now = timeline.show_time(scene, seen)
    scene.write(seen, "title", f"{who.name} declares {deed.name}")
    if (former := scene.state.get(QUEUE, who.id)) and former.due > now:
        scene.tell(seen, f"A change of mind, from {former.action} at TU {former.due}.", REROLLS_SHOWN)
        abandon(scene, who)
    spend(scene, who, deed)
    if due is None:
        pace = timeline.pace(timeline.conditions(scene.state, who))
        # The die and the TU together would give away a monster's speed.
        with scene.rolling(seen=known, known=known, secret=known) as dice:
            due = now + initiative(dice, scene.rulings, deed, pace, repeated)
    scene.put(QUEUE, who.id, Declaration(deed.name, due, deed.speed if deed.spell else None), seen)
    scene.put(INTENTS, who.id, Intent(deed, tuple(target.id for target in targets)), who.played)
    scene.drop(SKIPPED, who.id)
    scene.conclude(seen, "due", Tone.PLAIN, f"Due at TU {due}")


def _act(
    scene: Scene, who: Character, intent: Intent, chosen: Sequence[Character], modifier: int
) -> Sequence[Character]:
    targets = chosen or aim(scene.state, who, intent)
    check_cards(scene.state, who, intent.deed, targets)
    clear(scene, who)
    carry_out(scene, who, intent.deed, targets, modifier)
    return targets


def plays(view: View, who: Character) -> bool:
    """The referee may act for anyone, but plays only those that no player has."""
    return view.claims.get(who.id, REFEREE_SEAT) == view.seat.id


def actors(view: View) -> list[Character]:
    return timeline.by_name([who for who in timeline.due_now(view.state) if plays(view, who)])


@action("Act", by=By.ANYONE, rolls=True, odds=chances.of_acting)
def act(
    scene: Scene,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)] = (),
    target: Targets = (),
    modifier: Annotated[int, Number("Modifier", -40, 40, MODIFIERS, rare=True)] = 0,
    then: Annotated[str | None, Text("Then", 60, help="Another of the card’s attacks or spells.")] = None,
    again: Annotated[bool, Switch("Declare again")] = True,
    at: At = None,
) -> None:
    """Carry out what is due, and declare the same again unless it was a spell."""
    now = timeline.moment(scene, at)
    who = who or tuple(actors(scene.view))
    if not who:
        raise InputError("None of yours is due now.")
    for each in who:
        declared, intent = timeline.pending(scene.state, each), scene.state.get(INTENTS, each.id)
        if declared is None or intent is None:
            raise InputError(f"{each.name} has nothing due. Declare an action.")
        if declared.due > now:
            raise InputError(f"{each.name} is not due until TU {declared.due}.")
        check_targets(each, intent.deed, target)
        targets = _act(scene, each, intent, target, modifier)
        deed = find_deed(scene.state.get(CARDS, each.id), then) if then else intent.deed
        if again and (then or not deed.spell) and not timeline.hindrance(scene.state, each):
            # A blow may follow a spell at the same foe, but no cure is meant for whom the blow was.
            kept = targets[: deed.targets] if deed.kindly == intent.deed.kindly and deed.aimed else ()
            kept = [one for one in kept if one != each or not deed.attack]
            _schedule(scene, Plan(each, deed, kept), repeated=deed == intent.deed)


ACTIONS = (declare, act)
