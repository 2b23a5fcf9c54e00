"""Resolving a combat turn. Every attack meets the state at its start, so those who fall still strike."""

from collections.abc import Iterable

from rulewright import InputError
from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    By,
    Chance,
    Character,
    Positions,
    Role,
    Scene,
    View,
    action,
    fold,
    listed,
    provoke,
    takes_part,
    walk,
)
from rulewright.systems.timelord.play.equipment import drain, lose
from rulewright.systems.timelord.play.health import injure, time_passes
from rulewright.systems.timelord.play.shelves import (
    DECLARATIONS,
    SHEETS,
    TURNS,
    VICTORY,
    attacks_by,
    fighters,
    health_of,
    hindrance,
    is_cut_off,
    is_empty,
    sheet_of,
    status_of,
    store_health,
)
from rulewright.systems.timelord.play.victory import check_for_victory, clear_declarations
from rulewright.systems.timelord.rules import checks
from rulewright.systems.timelord.rules.combat import TONES, Outcome, strike
from rulewright.systems.timelord.rules.movement import Walk, walks
from rulewright.systems.timelord.rules.rulings import AREAS, GROUP_FIRE, MOVING, PLANS
from rulewright.systems.timelord.rules.turn import Attack, Fighter, Stance


@action("Resolve the turn", by=By.REFEREE, rolls=True)
def resolve(scene: Scene) -> None:
    """Carry out all that is declared. Real dice go in the log's order: moves, then attacks and their guns."""
    everyone = fighters_to_resolve(scene.view)
    planned = attacks_by(scene.state, scene.rulings, everyone)
    involved = (*(fighter.who for fighter in everyone), *(attack.target for attack in planned))
    if any(scene.open_to_all(who.seen) for who in involved):
        number = (scene.state.get(TURNS) or 0) + 1
        scene.put(TURNS, "", number, EVERYONE)
        scene.drop(VICTORY, "")
        scene.write(EVERYONE, "title", f"Turn {number}")
        _name_the_undeclared(scene)
        time_passes(scene, resting=False)
    else:
        scene.write(REFEREE, "title", "A turn out of sight")

    fell_short = {fighter.who for fighter in everyone if not _move(scene, fighter)}
    made = [attack for attack in planned if not (attack.lead.closing and attack.lead.who in fell_short)]
    stood = {attack.target for attack in made if not status_of(scene.state, attack.target).down}
    moved = _walks(scene, [each for each in everyone if each.declared.move and each.who not in fell_short])
    # One who shoots and then runs out of sight is still seen to shoot.
    _move_figures(scene, (each for each in moved if each.fighter.closing))
    for attack in made:
        _attack(scene, attack)
    _move_figures(scene, (each for each in moved if not each.fighter.closing))
    for fighter in everyone:
        _leave_to_the_referee(scene, fighter)
    clear_declarations(scene)
    check_for_victory(scene, [who for who in stood if status_of(scene.state, who).down])


def fighters_to_resolve(view: View) -> list[Fighter]:
    """Return those who have declared, or refuse if the turn cannot be resolved yet."""
    everyone = ready_fighters(view)
    if not everyone:
        raise InputError("No one has declared yet.")
    for fighter in everyone:
        if health_of(view.state, fighter.who).at_stake:
            raise InputError(f"{fighter.who.name} may die before this turn. Settle that first.")
    return everyone


def undeclared(view: View) -> list[Character]:
    """Return those on stage who could act this turn, and have not declared."""
    state, on_stage = view.state, (who for who in view.characters if takes_part(view.state, who))
    able = (who for who in on_stage if state.get(SHEETS, who.id) and not hindrance(state, who))
    return [who for who in able if not state.get(DECLARATIONS, who.id)]


def _name_the_undeclared(scene: Scene) -> None:
    """Say who loses the turn. Players are never told what a foe has declared, or that it has not."""
    idle = undeclared(scene.view)
    for audience, in_party in ((EVERYONE, True), (REFEREE, False)):
        if names := [who.name for who in idle if (who.role is Role.PARTY) == in_party]:
            scene.tell(
                audience, f"{listed(names)} did not declare, and {'sit' if names[1:] else 'sits'} it out."
            )


def ready_fighters(view: View) -> list[Fighter]:
    """Return those who have declared, or refuse if one of them must declare again."""
    everyone = fighters(view.state, view.state.all(DECLARATIONS))
    for fighter in everyone:
        if problem := obstacle(view, fighter):
            raise InputError(f"{fighter.who.name} must declare again. {problem}")
    return everyone


def obstacle(view: View, fighter: Fighter) -> str | None:
    """Return why a declaration cannot stand. A weapon or a ruling may have changed since it was made."""
    if fighter.declared.stance is not Stance.ATTACK:
        return None
    if all(fold(weapon.name) != fold(fighter.declared.weapon) for weapon in fighter.sheet.weapons):
        return f"The {fighter.declared.weapon} is gone."
    try:
        fighter.harm(view.rulings)
    except InputError as error:
        return str(error)
    target = view.state.get(CHARACTERS, fighter.declared.target)
    if target and status_of(view.state, target).dead:
        return f"{target.name} is dead."
    if target and fighter.declared.measured and is_cut_off(view.state, fighter.who, target, fighter.weapon):
        return f"The plan has no open way from {fighter.who.name} to {target.name}. Give a range by hand."
    if is_empty(view.state, fighter.who, fighter.weapon):
        return f"The {fighter.weapon.name} is empty."
    if fighter.declared.group and not fighter.weapon.ranged:
        return f"Group fire needs a ranged weapon, and the {fighter.weapon.name} is not one."
    return None


def move_label(who: Character) -> str:
    """Return the key under which a scene keeps what came of someone's move."""
    return f"{who.id}/move"


def _move(scene: Scene, fighter: Fighter) -> bool:
    who, declared = fighter.who, fighter.declared
    if declared.stance is Stance.DODGE:
        scene.tell(who.seen, f"{who.name} dodges.")
    if not declared.move:
        return True
    scene.announce(who, who.seen, f"{who.name} tries to move {declared.move}")
    with scene.rolling(seen=who.known, known=who.known, secret=who.known) as dice:
        outcome = scene.outcomes[move_label(who)] = checks.check(dice, *fighter.movement)
    arrived = outcome is checks.Outcome.SUCCESS
    if arrived:
        scene.tell(who.seen, f"{who.name} moves {declared.move}.", brief="Gets there")
    else:
        scene.tell(
            who.seen, f"{who.name} falls short of moving {declared.move}.", MOVING, brief="Falls short"
        )
    return arrived


def _walks(scene: Scene, arrived: list[Fighter]) -> list[Walk]:
    positions = Positions.of(scene.state, {who.id: who for who in scene.view.characters}) if arrived else None
    return list(walks(positions, arrived)) if positions else []


def _move_figures(scene: Scene, moved: Iterable[Walk]) -> None:
    for each in moved:
        walk(scene, each.fighter.who, each.area, each.fighter.declared.move)


def _attack(scene: Scene, attack: Attack) -> None:
    lead, target, cast = attack.lead, attack.target, [each.who for each in attack.fighters]
    for who in cast:
        provoke(scene, who, [target])
    seen = scene.among(target.seen, *(who.seen for who in cast))
    secret = REFEREE if lead.declared.secret else scene.among(target.known, *(who.known for who in cast))
    title = f"{listed(who.name for who in cast)} {'attacks' if len(cast) == 1 else 'fire at'} {target.name}"
    if fallen := [who.name for who in cast if status_of(scene.state, who).down]:
        strikes = "strike" if fallen[1:] else "strikes"
        scene.tell(seen, f"A turn’s blows land together, so {listed(fallen)} still {strikes}.")
    ruling = {"ruling": GROUP_FIRE.id} if cast[1:] else {}
    # Whoever strikes one of the party is a foe for this blow, so that a companion's fall is never good news.
    side = {"who": lead.who.id, "foe": target.role is Role.PARTY}
    scene.write(seen, "title", f"{title}: {lead.weapon.name}", **side, **ruling)
    if any(name in ("fog", "moonlight", "night", "sight") for name, _ in lead.declared.modifiers):
        scene.write(secret, "note", "Each point of range is an area.", ruling=AREAS.id)
    if lead.declared.measured and lead.declared.range:
        scene.write(seen, "note", f"The plan puts them {lead.declared.range} apart.", ruling=PLANS.id)
    # An earlier bullet of this turn may have smashed one.
    watches = sheet_of(scene.state, target).watches
    blow = Chance(lead.who.id, TONES, strike, (scene.rulings, attack.swing.against(len(watches))))
    texts = {each: f"{target.name} is {each}" for each in (Outcome.DOWN, Outcome.HURT)}
    outcome = scene.roll(blow, seen=seen, secret=secret, texts=texts)
    if attack.swing.smashes_a_watch(len(watches), outcome):
        scene.tell(target.seen, f"{target.name}’s watch stops a bullet, and is smashed.")
        lose(scene, target, watches[0])
    _land(scene, attack, outcome, in_brief=seen == scene.settle(target.seen))
    for fighter in attack.fighters:
        drain(scene, fighter.who, fighter.weapon)


def _land(scene: Scene, attack: Attack, outcome: Outcome, *, in_brief: bool) -> None:
    """Deal a blow's damage. It is told `in_brief`, as part of the blow, unless the attacker is unseen."""
    target, told = attack.target, not attack.lead.declared.secret
    if outcome in (Outcome.HURT, Outcome.DOWN):
        injure(scene, target, attack.victim, *attack.harm, told=told, in_brief=in_brief)
    health = health_of(scene.state, target)
    if outcome is Outcome.DOWN and not health.status.down:
        store_health(scene, target, health.with_status(down=True))
        scene.tell(target.seen, f"{target.name} goes down.", brief="" if in_brief else None)


def _leave_to_the_referee(scene: Scene, fighter: Fighter) -> None:
    """Tell of an attack on someone with no sheet, which a player cannot know when declaring it."""
    who, target = fighter.who, scene.state.get(CHARACTERS, fighter.declared.target)
    if target and not scene.state.get(SHEETS, target.id):
        news = f"{who.name} attacks {target.name}, and the referee says what comes of it."
        scene.tell(scene.among(who.seen, target.seen), news)
