"""A combat turn. Everything resolves against the state at its start, and the damage lands together."""

from dataclasses import replace
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, REFEREE, By, Odds, Scene, Shelf, View, action
from rulewright.kit.names import listed
from rulewright.systems.timelord.declarations import DECLARATIONS, Attack, Fighter, Stance, attacks, fighters
from rulewright.systems.timelord.declare import intention
from rulewright.systems.timelord.equipment import drain, lose
from rulewright.systems.timelord.injuries import Health, injure, time_passes
from rulewright.systems.timelord.rulings import AREAS, GROUP_FIRE, MOVING
from rulewright.systems.timelord.sheet import sheet_of
from rulewright.systems.timelord.strike import TONES, Outcome, strike

TURNS = Shelf("turns", int)


@action("Resolve the turn", by=By.REFEREE, rolls=True)
def resolve(scene: Scene) -> None:
    """Real dice are taken in the order of the log: all moves, then each attack and its guns' charges."""
    declared = scene.state.all(DECLARATIONS)
    everyone = fighters(scene.state, declared)
    if not everyone:
        raise InputError("No one has declared yet.")
    for fighter in everyone:
        if problem := _obstacle(scene.view, fighter):
            raise InputError(f"{fighter.who.name} must declare again. {problem}")

    number = (scene.state.get(TURNS) or 0) + 1
    public = any(scene.open_to_all(fighter.who.seen) for fighter in everyone)
    planned = list(attacks(scene.state, everyone))
    if public or any(scene.open_to_all(attack.target.seen) for attack in planned):
        scene.put(TURNS, "", number, EVERYONE)
        scene.write(EVERYONE, "title", f"Turn {number}")
        time_passes(scene, resting=False)
    else:
        scene.write(REFEREE, "title", "A turn out of sight")

    stranded = {fighter.who for fighter in everyone if not _move(scene, fighter)}
    landed = [
        (attack, _attack(scene, attack))
        for attack in planned
        if not (attack.lead.closing and attack.lead.who in stranded)
    ]
    for attack, outcome in landed:
        _land(scene, attack, outcome)
    for key in declared:
        scene.drop(DECLARATIONS, key)


def _obstacle(view: View, fighter: Fighter) -> str | None:
    """Why a declaration no longer holds, if a weapon or a ruling has changed since."""
    try:
        if fighter.declared.stance is Stance.ATTACK:
            fighter.check(view.state, view.rulings)
    except InputError as error:
        return str(error)
    return None


def _move(scene: Scene, fighter: Fighter) -> bool:
    who, declared = fighter.who, fighter.declared
    if declared.stance is Stance.DODGE:
        scene.tell(who.seen, f"{who.name} dodges.")
    if not declared.move:
        return True
    with scene.rolling(seen=who.known, known=who.known, secret=who.known) as dice:
        arrived = fighter.moves(dice)
    if arrived:
        scene.tell(who.seen, f"{who.name} moves {declared.move}.")
    else:
        scene.tell(who.seen, f"{who.name} falls short of moving {declared.move}.", MOVING)
    return arrived


def _attack(scene: Scene, attack: Attack) -> Outcome:
    lead, target, cast = attack.lead, attack.target, [each.who for each in attack.fighters]
    # An earlier bullet of this turn may have smashed the watch.
    attack = replace(attack, victim=sheet_of(scene.state, target))
    seen = scene.among(target.seen, *(who.seen for who in cast))
    secret = REFEREE if lead.declared.secret else scene.among(target.known, *(who.known for who in cast))
    title = f"{listed(who.name for who in cast)} {'attacks' if len(cast) == 1 else 'fire at'} {target.name}"
    scene.write(
        seen, "title", f"{title}: {lead.weapon.name}", **({"ruling": GROUP_FIRE.id} if cast[1:] else {})
    )
    if any(name in ("fog", "moonlight", "night", "sight") for name, _ in lead.declared.modifiers):
        scene.write(secret, "note", "Each point of range is an area.", ruling=AREAS.id)
    with scene.rolling(seen=seen, known=seen, secret=secret) as dice:
        outcome = strike(dice, scene.rulings, attack.blow(scene.rulings))
    outcome = scene.decide(seen, outcome, TONES)
    if outcome is Outcome.DEFLECTED and attack.watch:
        scene.tell(target.seen, f"{target.name}’s watch stops a bullet, and is smashed.")
        lose(scene, target, attack.watch)
    for fighter in attack.fighters:
        drain(scene, fighter.who, fighter.weapon)
    return outcome


def _land(scene: Scene, attack: Attack, outcome: Outcome) -> None:
    target = attack.target
    if outcome in (Outcome.HURT, Outcome.DOWN):
        harm, points = attack.lead.harm(scene.rulings)
        injure(scene, target, attack.victim, harm, points, told=not attack.lead.declared.secret)
    health = Health.of(scene.state, target)
    if outcome is Outcome.DOWN and not health.status.down:
        health.being(down=True).store(scene, target)
        scene.tell(target.seen, f"{target.name} goes down.")


def context(view: View) -> dict[str, Any]:
    everyone = fighters(view.state, view.state.all(DECLARATIONS))
    obstacles = {fighter.who.id: _obstacle(view, fighter) for fighter in everyone}
    odds: dict[str, Odds] = {}
    for attack in attacks(view.state, [each for each in everyone if not obstacles[each.who.id]]):
        # A player cannot see whether the referee's character is dodging.
        caveat = "" if view.seat.referee or attack.target in view.party else ", if it does not dodge"
        odds[attack.lead.who.id] = attack.odds(f"To hurt {attack.target.name}{caveat}", view.rulings)
    intentions = {fighter.who.id: intention(view, fighter) for fighter in everyone}
    rows = [
        {
            "who": who,
            "status": Health.of(view.state, who).status,
            "intention": intentions.get(who.id),
            "obstacle": obstacles.get(who.id),
            "odds": odds.get(who.id),
        }
        for who in view.characters
        if not view.seat.referee or view.subject(who)
    ]
    return {"turn": (view.state.get(TURNS) or 0) + 1, "rows": rows}
