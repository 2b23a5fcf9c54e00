"""Whom a deed may be aimed at, and whom it will meet."""

from collections.abc import Sequence

from rulewright import InputError
from rulewright.kit import CHARACTERS, Character, Role, State, View, counted, is_friend
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.reach import reaches
from rulewright.systems.tucs.play.shelves import CARDS, FALLEN, QUEUE, SKIPPED, standing
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import Intent


def allied(one: Character, other: Character) -> bool:
    """Return whether two are on one side. The party is one, and everyone else the other."""
    return (one.role is Role.PARTY) == (other.role is Role.PARTY)


def in_reach(who: Character, target: Character) -> bool:
    """Return whether one can aim at another. The party cannot aim at what it has not been shown."""
    return target.role is not Role.HIDDEN or who.role is not Role.PARTY


def lacks_card(state: State, deed: Deed, target: Character) -> bool:
    """Return whether a deed needs a target's numbers, and there are none."""
    return _needs_a_card(deed) and not state.get(CARDS, target.id)


def _needs_a_card(deed: Deed) -> bool:
    return bool(deed.attack or deed.save or deed.healing or deed.poison)


def fights(state: State, who: Character) -> bool:
    """Return whether a character is known to fight: it has a card, or has declared something."""
    return bool(state.fact(CARDS.name, who.id) or state.fact(QUEUE.name, who.id))


def stands_by(view: View, who: Character) -> bool:
    """Return whether this person can tell that a character is a bystander."""
    return not fights(view.state, who) and (view.admits(who.known) or bool(view.state.get(SKIPPED, who.id)))


def candidates(view: View, who: Character, deed: Deed) -> list[Character]:
    """Return the living whom a deed is meant for, foes or else friends, with known fighters first."""
    if not (deed.aimed or deed.rounds):
        return []
    in_party = who.role is Role.PARTY
    # A player cannot tell who has a card, and the referee is refused a target with none.
    carded = view.seat.referee and _needs_a_card(deed)
    return view.once(_living, in_party != deed.hostile, not in_party, carded)


def check_targets(who: Character, deed: Deed, targets: Sequence[Character]) -> None:
    """Refuse targets that a deed cannot have."""
    if len(targets) > deed.targets:
        raise InputError(f"{deed.name} takes {counted(deed.targets, 'target')}, not {len(targets)}.")
    for target in targets:
        if not in_reach(who, target):
            raise InputError(f"{who.name} cannot aim at {target.name}, who is hidden. Reveal them first.")
        if target == who and deed.attack:
            raise InputError(f"{who.name} cannot attack {who.name}. Choose another target.")


def aim(view: View, state: State, who: Character, intent: Intent) -> list[Character]:
    """Return whom an action will meet if no one says otherwise. Those who fall at this very TU count."""
    now = timeline.now(state)

    def fair(target: Character) -> bool:
        return state.get(FALLEN, target.id) in (None, now) and in_reach(who, target)

    declared = [target for key in intent.targets if (target := state.get(CHARACTERS, key))]
    left = [each for each in declared if fair(each) and reaches(state, who, intent.deed, each)]
    if left or not intent.targets or intent.deed.spell or not intent.deed.attack:
        return left
    party = declared[0].role is Role.PARTY if declared else who.role is not Role.PARTY
    others = (it for it in view.once(_living, party, False, False) if it != who and standing(state, it))
    foes = (it for it in others if not is_friend(state, it))
    nearest = next((it for it in foes if reaches(state, who, intent.deed, it)), None)
    return [nearest] if nearest else []


def _living(view: View, party: bool, hidden_too: bool, carded: bool) -> list[Character]:
    """Return the living of one side: known fighters first, and then by name."""
    state = view.state
    side = (it for it in view.characters if (it.role is Role.PARTY) == party and standing(state, it))
    in_sight = (it for it in side if hidden_too or it.role is not Role.HIDDEN)
    fitting = (it for it in in_sight if not carded or state.fact(CARDS.name, it.id))
    return sorted(fitting, key=lambda it: is_friend(state, it) or not fights(state, it))
