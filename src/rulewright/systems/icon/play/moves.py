"""What a character can do now."""

from collections.abc import Iterator

from rulewright import InputError
from rulewright.kit import Action, Character, Move, MoveKind, View, counted
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.play import answers, combat, courage, episodes, equipment, health, initiative
from rulewright.systems.icon.play.checks import skill_test
from rulewright.systems.icon.play.experience import improve
from rulewright.systems.icon.play.group_checks import oppose
from rulewright.systems.icon.play.hands import hand_of
from rulewright.systems.icon.play.open_rolls import OpenRoll, Stage, open_rolls
from rulewright.systems.icon.play.pause import MAX_OPEN
from rulewright.systems.icon.play.shelves import ASKED, COMPLICATIONS, FIGHTERS, PLANS, ROUND, SHEETS, WON
from rulewright.systems.icon.rules import traits
from rulewright.systems.icon.rules.experience import affordable


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    rolls = [roll for roll in open_rolls(view.state) if who in roll.parts]
    for number, roll in enumerate(rolls, 1):
        which = f" ({number}. {roll.parts[who].purpose})" if len(rolls) > 1 else ""
        for label, answer, fields in _answers(view, roll, who):
            yield Move(label + which, answer, {"who": who, "roll": roll.key, **fields}, kind=MoveKind.ANSWER)
    if view.state.get(COMPLICATIONS, who.id) is not None:
        yield Move("No complication", answers.complication, {"who": who}, kind=MoveKind.ANSWER)
    if view.seat.referee and health.injury_of(view.state, who).level.treatable:
        yield Move("Rest, to restore one level", combat.rest, {"who": [who]})
    sheet = view.state.get(SHEETS, who.id)
    if sheet is None or health.hindrance(view.state, who) or len(rolls) >= MAX_OPEN:
        return
    yield from _fighting(view, who)
    yield from _treatments(view, who)
    for phrase, price in affordable(sheet, pack_of(view.state, who), view.rulings).items():
        yield Move(f"Buy {phrase}, for {counted(price, 'point')}", improve, {"who": who, "buy": phrase})
    for item in dict.fromkeys(sheet.carried):
        yield Move(f"Drop {item}", equipment.drop, {"who": who, "item": item})
    for trait in traits.on_sheet(sheet):
        fields = {"who": who, "using": trait.name}
        yield Move(trait.name, skill_test, fields, kind=MoveKind.TEST, needs=("difficulty",))


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the moves that are no one character's: rounds, open rolls and the end of a scene."""
    number, asked = view.state.get(ROUND), view.state.get(ASKED)
    if not view.seat.referee:
        if not (number or asked):
            yield Move("Ask for rounds", initiative.ask_for_rounds)
        return
    if view.state.get(WON):
        yield Move("End the fight", initiative.end_fight, kind=MoveKind.ANSWER)
    elif view.state.all(FIGHTERS):
        yield Move("End the fight", initiative.end_fight)
    if number:
        yield Move("Next round", initiative.next_round)
        yield Move("Back to free posting", initiative.free_posting)
    else:
        yield Move(
            "Start rounds", initiative.ask_for_rounds, kind=MoveKind.ANSWER if asked else MoveKind.OTHER
        )
    if asked:
        yield Move("Keep posting freely", initiative.free_posting, kind=MoveKind.ANSWER)
    for place, roll in enumerate(open_rolls(view.state), 1):
        which = f"roll {place}: {roll.first.purpose}"
        if all(_can_use(view, who, roll.parts[who].using) for who in roll.at(Stage.ROLL)):
            yield Move(f"Close {which}", answers.close, {"roll": roll.key})
        yield Move(f"Call off {which}", answers.call_off, {"roll": roll.key})
    if any(it.spend.reviewing for it in courage.spends(view.state, view.party)):
        yield Move("Refund all of the party’s Courage", episodes.refund, kind=MoveKind.ANSWER)
        yield Move("No more refunds", episodes.keep_spent, kind=MoveKind.ANSWER)
    yield Move("End the scene", episodes.end_scene)
    yield Move("End the episode", episodes.end_episode, needs=("experience",))


def _can_use(view: View, who: Character, using: str) -> bool:
    try:
        hand_of(view, who, using)
    except InputError:
        return False
    return True


def _answers(view: View, roll: OpenRoll, who: Character) -> Iterator[tuple[str, Action, dict[str, object]]]:
    part = roll.parts[who]
    if part.stage is Stage.ROLL and _can_use(view, who, part.using):
        yield f"Roll {part.using}", answers.throw, {}
    elif part.stage is Stage.DAMAGE:
        yield "Roll the damage", answers.roll_damage, {}
    elif part.stage is Stage.COURAGE:
        for points in range(courage.most(view.state, view.rulings, who) + 1):
            yield f"Spend {points or 'no'} Courage", answers.spend, {"points": points}


def _fighting(view: View, who: Character) -> Iterator[Move]:
    pack = pack_of(view.state, who)
    carried = combat.carried_weapons(view, who).values()
    skills = {weapon.name: weapon.skill for weapon in carried if _can_use(view, who, weapon.skill)}
    foes = [foe for foe in view.foes(who) if not health.hindrance(view.state, foe)]
    for weapon in skills:
        for foe in foes:
            fields = {"who": who, "target": foe, "weapon": weapon}
            yield Move(f"{weapon} at {foe.name}", combat.attack, fields, kind=MoveKind.ATTACK)
    for foe in foes:
        fields = {"who": who, "against": foe}
        yield Move(f"Opposed test against {foe.name}", oppose, fields, needs=("using",))
    if _can_use(view, who, pack.dodging):
        skills["Dodge"] = pack.dodging
        yield Move("Dodge an attack", combat.dodge, {"who": who})
    if view.state.get(ROUND) and not (view.state.get(PLANS, who.id) or view.state.get(WON)):
        for name, skill in skills.items():
            fields = {"who": who, "using": skill, "intent": name}
            yield Move(f"Declare: {name}", initiative.declare, fields, kind=MoveKind.ANSWER)


def _treatments(view: View, who: Character) -> Iterator[Move]:
    patients = [it for it in view.in_sight(who) if health.injury_of(view.state, it).level.treatable]
    if patients and all(_can_use(view, who, skill) for skill in pack_of(view.state, who).healing):
        for patient in patients:
            yield Move(f"Treat {patient.name}", combat.heal, {"who": who, "patient": patient})
