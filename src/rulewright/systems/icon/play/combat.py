"""Attacks, dodges, damage and healing."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    Assumed,
    By,
    Character,
    Number,
    Scene,
    Several,
    Text,
    View,
    Who,
    action,
    distance,
    is_apart,
    pick_short,
    provoke,
)
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.files.parts import DAMAGE
from rulewright.systems.icon.play import dodges, fights, health, pause
from rulewright.systems.icon.play.hands import USING, can_use, hand_of
from rulewright.systems.icon.play.inputs import (
    OffHand,
    Own,
    PoorVisibility,
    Range,
    Remark,
    ZeroGravity,
    remarked,
)
from rulewright.systems.icon.play.open_rolls import Part, called
from rulewright.systems.icon.play.shelves import SHEETS
from rulewright.systems.icon.rules.checks import DIFFICULTIES, Hand
from rulewright.systems.icon.rules.combat import RANGES, USUAL_RANGE, band, read_damage
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.rulings import HEALING, PLANS
from rulewright.systems.icon.rules.sheet import Weapon, spelt
from rulewright.systems.icon.rules.terms import Kind, Terms

Instead = Annotated[str, replace(USING, rare=True, help="In place of the usual skill. With no sheet: 3+2.")]
Patients = Annotated[tuple[Character, ...], Several("Who", own=False)]

_SHORT = Assumed(RANGES[USUAL_RANGE])


def carried_weapons(view: View, who: Character) -> dict[str, Weapon]:
    """Return the weapons on a character's sheet, and then their fists, by name."""
    sheet, fists = view.state.get(SHEETS, who.id), pack_of(view.state, who).unarmed
    carried = {weapon.name: weapon for weapon in sheet.weapons} if sheet else {}
    return carried | {fists.name: carried.get(fists.name, fists)}


def usable_weapons(view: View, who: Character) -> list[Weapon]:
    """Return those of a character's weapons that they have dice for."""
    return [it for it in carried_weapons(view, who).values() if can_use(view, who, it.skill)]


def _choose_weapon(view: View, who: Character, name: str) -> Weapon:
    """Return a weapon that is carried, or one from the pack that was picked up for the moment."""
    carried = carried_weapons(view, who)
    if not name or name in carried:
        return carried[name or next(iter(carried))]
    to_hand = pack_of(view.state, who).weapons | carried
    if not spelt(name, to_hand):
        with suppress(InputError):
            return carried[pick_short(name, carried, "weapon")]
    return to_hand[pick_short(name, to_hand, "weapon")]


def _weapon_names(view: View) -> list[str]:
    carried = (name for who in view.own[:20] for name in carried_weapons(view, who))
    return list(dict.fromkeys([*carried, *pack_of(view.state).weapons]))


def why_out_of_reach(view: View, who: Character, target: Character, weapon: Weapon) -> str | None:
    """Return why the plan rules an attack out, if it does."""
    if not is_apart(view.state, who, target):
        return None
    if not pack_of(view.state, who).is_ranged(weapon):
        return f"{target.name} is in another area, and {weapon.name} needs the same one. Move there first."
    if distance(view.state, who, target) is None:
        return f"The plan has no way from {who.name} to {target.name}. Give a range by hand."
    return None


def _band_on_plan(view: View, who: Character, target: Character, weapon: Weapon) -> str | None:
    if refusal := why_out_of_reach(view, who, target, weapon):
        raise InputError(refusal)
    ways = distance(view.state, who, target)
    return None if ways is None else band(ways)


@action("Attack", by=By.ANYONE, rolls=True, shows_odds=True, repeatable=True)
def attack(
    scene: Scene,
    who: Own,
    target: Annotated[Character, Who("Target", own=False)],
    weapon: Annotated[str, Text("Weapon", suggestions=_weapon_names, help="Empty for the first.")] = "",
    range: Range = _SHORT,
    using: Instead = "",
    damage: Annotated[str, replace(DAMAGE, rare=True, help="In place of the weapon’s.")] = "",
    poor_visibility: PoorVisibility = False,
    off_hand: OffHand = False,
    zero_gravity: ZeroGravity = False,
    reason: Remark = "",
) -> None:
    """Roll to hit, and then for damage."""
    if who == target:
        raise InputError(f"Choose someone for {who.name} to attack.")
    chosen = _choose_weapon(scene.view, who, weapon)
    name, hand = hand_of(scene.view, who, using or chosen.skill, (poor_visibility, off_hand, zero_gravity))
    measured = _band_on_plan(scene.view, who, target, chosen) if isinstance(range, Assumed) else None
    provoke(scene, who, [target])
    fights.join(scene, who, target)
    purpose = f"{chosen.name} at {called(scene, target, who.seen)}"
    scene.announce(who, who.seen, remarked(f"{who.name}: {purpose}", reason))
    if called(scene, who, target.seen) != who.name:
        scene.tell(target.seen, f"Someone unseen attacks {target.name}.")
    if measured:
        scene.write(scene.among(who.seen, target.seen), "note", f"Range: {measured}.", ruling=PLANS.id)
    aimed = Terms(Kind.ATTACK, target=target.id, damage=read_damage(damage or chosen.damage))
    aimed = replace(aimed, distance=RANGES[measured] if measured else int(range))
    terms, dodged = dodges.against_dodge(scene, aimed)
    secret = dodged and not scene.open_to_all(target.known)
    pause.alone(scene, terms, who, Part(Kind.ATTACK, purpose, name, secret, hand=hand))


@action("Dodge", by=By.ANYONE, rolls=True)
def dodge(scene: Scene, who: Own, using: Instead = "", reason: Remark = "") -> None:
    """Roll a result that attacks must then reach."""
    name, hand = hand_of(scene.view, who, using or pack_of(scene.view.state, who).dodging)
    fights.join(scene, who)
    scene.announce(who, who.seen, remarked(f"{who.name} dodges", reason))
    pause.alone(scene, Terms(Kind.DODGE), who, Part(Kind.DODGE, "Dodge", name, hand=hand))


def _healing_hand(view: View, who: Character, using: str = "") -> tuple[str, Hand]:
    """Return the name and hand of the skill that is given, or else of the character's best for healing."""
    skills = [using] if using else pack_of(view.state, who).healing or ["Intellect"]
    return max((hand_of(view, who, skill) for skill in skills), key=lambda found: found[1].skill)


@action("Treat", by=By.ANYONE, rolls=True, shows_odds=True)
def heal(
    scene: Scene,
    who: Own,
    patient: Annotated[Character, Who("Patient", own=False)],
    using: Instead = "",
    reason: Remark = "",
) -> None:
    """Make a medical test to restore one wound level."""
    level = health.injury_of(scene.state, patient).level
    if not level.treatable:
        raise InputError(f"{patient.name} is {level.label}, so there is no level to restore.")
    name, hand = _healing_hand(scene.view, who, using)
    difficulty = DIFFICULTIES["challenging" if level.down else "moderate"]
    terms = Terms(Kind.HEALING, difficulty=difficulty, target=patient.id)
    purpose = f"{name} for {called(scene, patient, who.seen)}"
    scene.announce(who, who.seen, remarked(f"{who.name}: {purpose}", reason))
    pause.alone(scene, terms, who, Part(Kind.HEALING, purpose, name, hand=hand))


@action("Deal damage", by=By.REFEREE, name="damage", rolls=True)
def deal(scene: Scene, who: Patients, damage: Annotated[str, DAMAGE]) -> None:
    """Deal damage that comes from no attack, such as a fall. Dice are rolled for each character."""
    read_damage(damage)
    stood = [each for each in who if not health.hindrance(scene.state, each)]
    for each in who:
        health.suffer(scene, each, damage, each.seen)
    fights.judge(scene, stood)
    pause.resume(scene)


@action("Grant rest", by=By.REFEREE)
def rest(scene: Scene, who: Patients, levels: Annotated[int, Number("Levels restored", 1, 5)] = 1) -> None:
    """Restore wound levels without a test."""
    for each in who:
        if health.injury_of(scene.state, each).level is Level.KILLED:
            raise InputError(f"{each.name} is Killed, and past resting. Set the wound level instead.")
        scene.tell(each.seen, f"{each.name} rests.", HEALING)
        health.recover(scene, each, levels)


ACTIONS = (attack, dodge, heal, deal, rest)
