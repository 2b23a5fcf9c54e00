"""Attacks, dodges, damage and healing."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import By, Character, Number, Odds, Scene, Several, Text, View, Who, action
from rulewright.kit.names import pick
from rulewright.systems.icon.drama import DIFFICULTIES, Hand
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.inputs import DAMAGE, OffHand, Own, PoorVisibility, ZeroGravity
from rulewright.systems.icon.play import courage, health, pause, prospects
from rulewright.systems.icon.play.hands import USING, hand_of, knows
from rulewright.systems.icon.play.open_rolls import Kind, Part, Terms, called
from rulewright.systems.icon.play.rounds import DODGES, ROUND
from rulewright.systems.icon.rulings import HEALING
from rulewright.systems.icon.sheet import SHEETS, Weapon
from rulewright.systems.icon.strike import RANGES, STRIKE_TONES, read_damage, strike
from rulewright.systems.icon.wounds import Level

Instead = Annotated[str, replace(USING, rare=True, help="In place of the usual skill. With no sheet: 3+2.")]
Patients = Annotated[tuple[Character, ...], Several("Who", own=False)]


def weapons(view: View, characters: list[Character]) -> dict[str, Weapon]:
    """What they carry, then their fists, then whatever in the pack they might pick up."""
    pack, sheets = pack_of(view.state), filter(None, (view.state.get(SHEETS, who.id) for who in characters))
    found: dict[str, Weapon] = {}
    for weapon in (*(it for sheet in sheets for it in sheet.weapons), pack.unarmed, *pack.weapons.values()):
        found.setdefault(weapon.name, weapon)
    return found


class _Aim(NamedTuple):
    target: Character
    weapon: Weapon
    hand: Hand
    distance: int


def _aim(
    view: View,
    who: Own,
    target: Annotated[Character, Who("Target", own=False)],
    weapon: Annotated[
        str,
        Text(
            "Weapon", suggestions=lambda view: list(weapons(view, view.own[:20])), help="Empty for the first."
        ),
    ] = "",
    range: Annotated[int, Number("Range", 0, 99, RANGES, help="Or its difficulty.")] = RANGES["short"],
    using: Instead = "",
    damage: Annotated[str, replace(DAMAGE, rare=True, help="In place of the weapon’s.")] = "",
    poor_visibility: PoorVisibility = False,
    off_hand: OffHand = False,
    zero_gravity: ZeroGravity = False,
) -> _Aim:
    if who == target:
        raise InputError(f"Choose someone for {who.name} to attack.")
    to_hand = weapons(view, [who])
    chosen = to_hand[pick(weapon, to_hand, "weapon") if weapon else next(iter(to_hand))]
    name, hand = hand_of(view, who, using or chosen.skill, (poor_visibility, off_hand, zero_gravity))
    return _Aim(target, Weapon(chosen.name, name, str(read_damage(damage or chosen.damage))), hand, range)


def _attack_odds(view: View, /, who: Character, **fields: Any) -> list[Odds]:
    target, weapon, hand, distance = _aim(view, who, **fields)
    difficulty = max(distance, view.state.get(DODGES, target.id) or 0)
    known = knows(view, target)
    label = f"{who.name} hits" if known else f"{who.name} hits, if there is no dodge"
    most = {0: courage.most(view.state, view.rulings, who)}
    terms = Terms(Kind.ATTACK, difficulty=difficulty)
    plain, *bold = prospects.with_and_without(label, view.rulings, terms, (hand,), most)
    if known:
        body = health.resistance_of(view.state, target), health.injury_of(view.state, target)
        levels = strike.odds(view.rulings, hand, difficulty, read_damage(weapon.damage), *body)
        plain = Odds.of(label, levels, STRIKE_TONES)
    return [plain, *bold]


@action("Attack", by=By.ANYONE, rolls=True, odds=_attack_odds, like=_aim)
def attack(scene: Scene, /, who: Character, **fields: Any) -> None:
    target, weapon, hand, distance = _aim(scene.view, who, **fields)
    dodged = scene.state.get(DODGES, target.id)
    if not scene.state.get(ROUND):
        scene.drop(DODGES, target.id)
    purpose = f"{weapon.name} at {called(scene, target, who.seen)}"
    scene.write(who.seen, "title", f"{who.name}: {purpose}")
    if called(scene, who, target.seen) != who.name:
        scene.tell(target.seen, f"Someone unseen attacks {target.name}.")
    terms = Terms(Kind.ATTACK, difficulty=max(distance, dodged or 0), target=target.id, damage=weapon.damage)
    secret = dodged is not None and not scene.open_to_all(target.known)
    pause.alone(scene, terms, who, Part(Kind.ATTACK, purpose, weapon.skill, secret), hand)


@action("Dodge", by=By.ANYONE, rolls=True)
def dodge(scene: Scene, who: Own, using: Instead = "") -> None:
    name, hand = hand_of(scene.view, who, using or pack_of(scene.view.state).dodging)
    scene.write(who.seen, "title", f"{who.name} dodges")
    pause.alone(scene, Terms(Kind.DODGE), who, Part(Kind.DODGE, "Dodge", name), hand)


def _treatment(view: View, who: Character, patient: Character, using: str) -> tuple[str, Hand, Terms]:
    injury = health.injury_of(view.state, patient)
    if injury.level in (Level.HEALTHY, Level.KILLED):
        raise InputError(f"{patient.name} is {injury.level.label}, so there is no level to restore.")
    skills = [using] if using else pack_of(view.state).healing or ["Intellect"]
    name, hand = max((hand_of(view, who, skill) for skill in skills), key=lambda found: found[1].skill)
    difficulty = DIFFICULTIES["challenging" if injury.level.down else "moderate"]
    return name, hand, Terms(Kind.HEALING, difficulty=difficulty, target=patient.id)


def _heal_odds(view: View, who: Character, patient: Character, using: str = "") -> list[Odds]:
    name, hand, terms = _treatment(view, who, patient, using)
    most = {0: courage.most(view.state, view.rulings, who)}
    return prospects.with_and_without(
        f"{name} against {terms.difficulty}", view.rulings, terms, (hand,), most
    )


@action("Treat", by=By.ANYONE, rolls=True, odds=_heal_odds)
def heal(
    scene: Scene, who: Own, patient: Annotated[Character, Who("Patient", own=False)], using: Instead = ""
) -> None:
    name, hand, terms = _treatment(scene.view, who, patient, using)
    purpose = f"{name} for {called(scene, patient, who.seen)}"
    scene.write(who.seen, "title", f"{who.name}: {purpose}")
    pause.alone(scene, terms, who, Part(Kind.HEALING, purpose, name), hand)


@action("Deal damage", by=By.REFEREE, name="damage", rolls=True)
def deal(scene: Scene, who: Patients, damage: Annotated[str, DAMAGE]) -> None:
    """From a fall, a console or anything else that makes no attack. Dice are rolled for each."""
    expression = read_damage(damage)
    for each in who:
        with scene.rolling(seen=each.seen, known=each.known, secret=each.known) as dice:
            points = int(dice.draw(expression))
        health.suffer(scene, each, points)


@action("Grant rest", by=By.REFEREE)
def rest(scene: Scene, who: Patients, levels: Annotated[int, Number("Levels restored", 1, 5)] = 1) -> None:
    for each in who:
        if health.injury_of(scene.state, each).level is Level.KILLED:
            raise InputError(f"{each.name} is Killed, and past resting. Set the wound level instead.")
        scene.tell(each.seen, f"{each.name} rests.", HEALING)
        health.recover(scene, each, levels)


ACTIONS = (attack, dodge, heal, deal, rest)
