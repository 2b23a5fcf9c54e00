"""An attack, and the defence that answers it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from rulewright import InputError, NotAllowed
from rulewright.kit import (
    Audience,
    By,
    Chance,
    Character,
    Odds,
    Role,
    Scene,
    State,
    Switch,
    Text,
    Tone,
    View,
    Who,
    action,
    fold,
    is_apart,
    pick_short,
    provoke,
    roll_amount,
    signed,
)
from rulewright.systems.tugs.play.checks import MODIFIER, OWN_MODIFIER
from rulewright.systems.tugs.play.health import store_hit_points
from rulewright.systems.tugs.play.inputs import Own
from rulewright.systems.tugs.play.pools import pay_for_test
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    awaited_defence,
    hit_points_of,
    is_down,
    is_fighting,
    is_struck,
    modifier_of,
    numbers_shown,
    pools_of,
    profile_of,
)
from rulewright.systems.tugs.play.turns import has_turn, judge_fight, pass_turn
from rulewright.systems.tugs.rules.checks import TONES, Outcome, roll_test
from rulewright.systems.tugs.rules.combat import (
    BLOCKED,
    ENDING_TONES,
    TO_BLOCK,
    Blow,
    Check,
    Ending,
    Target,
    best_defences,
    block_chance,
    blow_points,
    check_for,
    harm,
    roll_attack,
    through_armour,
)
from rulewright.systems.tugs.rules.gear import Weapon
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.rulings import ATTACKS, DEFENCES, OWN_MODIFIERS, REACH

NO_DEFENCE = "none"
_TO_HIT = "To hit"
_HITS = {
    Outcome.CRITICAL_SUCCESS: "critical_hit",
    Outcome.SUCCESS: "hit",
    Outcome.FAILURE: "miss",
    Outcome.CRITICAL_FAILURE: "critical_miss",
}

Modifier = Annotated[int | str, MODIFIER]


def why_wait(view: View, who: Character) -> str | None:
    """Return why this person cannot have a character attack yet. The referee may do so out of turn."""
    if refusal := awaited_defence(view.state):
        return refusal
    if not view.seat.referee and is_fighting(view.state, who) and not has_turn(view, who):
        return f"It is not {who.name}’s turn. The referee can make the attack out of turn."
    return None


def defences_of(state: State, who: Character, defences: Sequence[str]) -> dict[str, Check]:
    """Return those of a weapon's defences that a character may try, the likeliest to block first."""
    return best_defences(profile_of(state, who), pools_of(state, who), defences)


def _check(state: State, who: Character, tested: str, modifier: int | str = 0) -> Check:
    return check_for(profile_of(state, who), pools_of(state, who), tested, modifier)


@action("Attack", by=By.ANYONE, rolls=True, shows_odds=True, repeatable=True)
def attack(
    scene: Scene,
    who: Own,
    target: Annotated[Character, Who("Target", own=False)],
    weapon: Annotated[str, Text("Weapon", 60, help="If not the first on the sheet.")] = "",
    modifier: Modifier = 0,
    defence: Annotated[str, Text("Defence", 80, help="To choose for a target of yours.", rare=True)] = "",
    reaches: Annotated[bool, Switch("It reaches, whatever the plan says", rare=True)] = False,
) -> None:
    """Roll to hit and for damage. A player's character then chooses a defence, and any other rolls one."""
    view = scene.view
    scene.require_able(who)
    if refusal := why_wait(view, who):
        scene.refuse_for_now(refusal)
    if target == who or is_down(scene.state, target):
        raise InputError(f"{target.name} is {'the attacker' if target == who else 'down'}. Attack another.")
    profile = profile_of(scene.state, who)
    name, arms = _weapon(profile, who, weapon)
    _require_reach(view, who, target, name, reaches=reaches or arms.ranged)
    if defence and not view.controls(target):
        raise NotAllowed(f"You do not play {target.name}, so leave the defence out.")
    defences = defences_of(scene.state, target, arms.defences)
    chosen = _choose(target, defences, defence)
    skill = profile.test_name(arms.skill)
    to_hit = _check(scene.state, who, skill, modifier)
    if numbers_shown(view, target):
        scene.expect(_odds(scene.state, to_hit, arms.damage, target, chosen))

    provoke(scene, who, [target])
    seen, known = scene.among(who.seen, target.seen), scene.among(who.known, target.seen)
    scene.announce(who, seen, f"{who.name}: {name} at {target.name}", ruling=ATTACKS.id)
    _note_modifier(scene, who, skill, known)
    chance = Chance(_TO_HIT, TONES, roll_test, to_hit)
    hit = scene.roll(chance, seen=seen, secret=known, known=known, worded=_HITS)
    pay_for_test(scene, who, skill, known)
    if not TONES[hit].success:
        if has_turn(view, who):
            pass_turn(scene)
        return
    points = blow_points(hit, roll_amount(scene, arms.damage, "damage", seen=seen, known=known))
    if hit is Outcome.CRITICAL_SUCCESS:
        scene.conclude(seen, "doubled", Tone.PLAIN, f"doubled to {points}")
    if who.role is Role.HIDDEN:
        scene.tell(target.seen, f"A blow of {points} comes at {target.name}.", ATTACKS)
    blow = Blow(points, arms.defences, ends_turn=has_turn(view, who))
    player = view.player(target)
    if player and not player.referee and defences and not defence:
        scene.put(BLOWS, target.id, blow, target.seen)
    else:
        _answer(scene, target, blow, chosen)


@action("Defend", by=By.ANYONE, rolls=True, shows_odds=True)
def defend(
    scene: Scene,
    who: Own,
    using: Annotated[str, Text("Using", help=f"The best, if empty. “{NO_DEFENCE}” takes the blow.")] = "",
    modifier: Modifier = 0,
) -> None:
    """Answer the blow that is waiting."""
    blow = scene.state.get(BLOWS, who.id)
    if blow is None:
        raise InputError(f"No blow is waiting for {who.name}. It may have been answered.")
    chosen = _choose(who, defences_of(scene.state, who, blow.defences), using)
    scene.drop(BLOWS, who.id)
    _answer(scene, who, blow, chosen, modifier)


def _weapon(profile: Profile, who: Character, name: str) -> tuple[str, Weapon]:
    if not profile.setting.weapons:
        raise InputError("The setting has no weapons. The referee can add some under Setting, in [weapons].")
    if not profile.weapons:
        raise InputError(f"{who.name} has no weapon. Add one under Sheet, in Equipment.")
    name = pick_short(name or next(iter(profile.weapons)), profile.weapons, f"weapon of {who.name}’s")
    return name, profile.weapons[name]


def _require_reach(view: View, who: Character, target: Character, weapon: str, *, reaches: bool) -> None:
    if not reaches and is_apart(view.state, who, target):
        rule = f"{weapon} needs the same one (house ruling: {REACH.id})"
        raise InputError(f"{target.name} is in another area, and {rule}. Close with them first.")


def _choose(who: Character, defences: Mapping[str, Check], typed: str) -> str | None:
    """Return the defence that was named, or else the best."""
    if fold(typed) == NO_DEFENCE:
        return None
    return pick_short(typed, defences, f"defence for {who.name}") if typed else next(iter(defences), None)


def _note_modifier(scene: Scene, who: Character, tested: str, known: Audience) -> None:
    if modifier := modifier_of(scene.state, who, tested):
        scene.write(known, "note", OWN_MODIFIER.describe(modifier), ruling=OWN_MODIFIERS.id)


def _answer(scene: Scene, who: Character, blow: Blow, defence: str | None, modifier: int | str = 0) -> None:
    title = f"{who.name} defends with {defence}" if defence else f"{who.name} takes the blow"
    scene.announce(who, who.seen, title, ruling=DEFENCES.id)
    if not (defence and _blocks(scene, who, defence, modifier)):
        _land(scene, who, blow)
    if blow.ends_turn:
        pass_turn(scene)


def _blocks(scene: Scene, who: Character, defence: str, modifier: int | str) -> bool:
    _note_modifier(scene, who, defence, who.known)
    chance = block_chance(_check(scene.state, who, defence, modifier))
    outcome = scene.roll(chance, seen=who.seen, secret=who.known, known=who.known)
    pay_for_test(scene, who, defence, who.known)
    return outcome == BLOCKED


def _land(scene: Scene, who: Character, blow: Blow) -> None:
    armour = profile_of(scene.state, who).armour
    points = through_armour(blow.points, armour)
    if armour:
        scene.write(who.known, "note", f"Armour: {blow.points}{signed(-armour)}.")
    scene.conclude(who.known, str(points), Tone.BAD if points else Tone.PLAIN, f"loses {points}")
    store_hit_points(scene, who, hit_points_of(scene.state, who).hurt(points))
    judge_fight(scene, [who])


def _odds(state: State, to_hit: Check, damage: str, who: Character, defence: str | None) -> Iterator[Odds]:
    """Yield the odds of the whole attack if its target uses this defence, and then those of hitting."""
    before = hit_points_of(state, who)

    def after_the_defence(scene: Scene) -> str | None:
        if is_struck(scene.state, who):
            defend.function(scene, who, defence or NO_DEFENCE)
            return None
        if not TONES[Outcome(scene.outcomes[_TO_HIT])].success:
            return Ending.MISS
        if scene.outcomes.get(TO_BLOCK) == BLOCKED:
            return Ending.BLOCKED
        return harm(before, hit_points_of(scene.state, who))

    target = Target(_check(state, who, defence) if defence else None, profile_of(state, who).armour, before)
    label = f"To hurt {who.name}, against {defence or 'no defence'}"
    yield Chance(label, ENDING_TONES, roll_attack, (to_hit, damage, target)).odds(after_the_defence)
    yield Chance(_TO_HIT, TONES, roll_test, to_hit).odds()


ACTIONS = (attack, defend)
