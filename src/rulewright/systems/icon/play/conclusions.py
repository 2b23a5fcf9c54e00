"""What becomes of a roll once everyone has thrown and chosen."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from rulewright.kit import CHARACTERS, Audience, Character, Role, Scene, Tone, counted
from rulewright.systems.icon.play import courage, fights, health
from rulewright.systems.icon.play.open_rolls import OpenRoll, Stage, called
from rulewright.systems.icon.play.shelves import DODGES
from rulewright.systems.icon.rules.checks import TONES, Hand, Outcome, contribution
from rulewright.systems.icon.rules.combat import MISS
from rulewright.systems.icon.rules.group_checks import Contest, progress_after
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.rulings import ATTACKS, HEALING
from rulewright.systems.icon.rules.terms import Kind, Terms


class Progress(StrEnum):
    """Where an extended test stands after a try."""

    SUCCESS = "success"
    UNDER_WAY = "under_way"
    FAILURE = "failure"


_PROGRESS_TONES = dict(zip(Progress, (Tone.GOOD, Tone.PLAIN, Tone.BAD), strict=True))


def conclude(scene: Scene, roll: OpenRoll) -> None:
    """Pay the Courage that was promised, decide the roll, and apply what follows from it."""
    terms = roll.terms
    assert terms
    roll.drop(scene)
    if not roll.whole or (terms.target and not scene.state.get(CHARACTERS, terms.target)):
        scene.tell(roll.witnesses(scene).seen, "Someone in it has left the story, so the roll is called off.")
        return
    if len(roll.parts) > 1:
        _announce_group(scene, roll)
    for who, points in roll.pledges.items():
        if points:
            part, brief = roll.parts[who], f"{points} Courage" if len(roll.parts) == 1 else None
            courage.pay(scene, who, points, part.purpose, part.known(who), brief=brief)
    hands = tuple(
        replace(part.hand, courage=roll.pledges.get(who, 0)) for who, part in roll.parts.items() if part.hand
    )
    _CONCLUSIONS[terms.kind](scene, roll, terms, hands)


def _announce_group(scene: Scene, roll: OpenRoll) -> None:
    """Write the title of a team's result, which is good for the team. A contest's belongs to neither side."""
    seen = roll.witnesses(scene).seen
    leader = next((who for who in roll.parts if called(scene, who, seen) == who.name), None)
    if leader and not roll.contested:
        scene.announce(leader, seen, roll.first.purpose)
    else:
        scene.write(seen, "title", roll.first.purpose)


def _decide(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> str:
    seen, known, secret = roll.witnesses(scene)
    chance = terms.chance("", scene.rulings, hands)
    # The dice have fallen already. `Scene.roll` would show this as the odds of whatever let it go on.
    with scene.rolling(seen=seen, known=known, secret=secret) as dice:
        rolled = chance.roll(dice)
    return str(scene.decide(seen, rolled, chance.tones))


def overrule_result(scene: Scene, audience: Audience, rolled: int) -> int:
    """Return a result as it stands after any overruling. Unlike an amount, it may be below 0."""
    standing = int(scene.overrule(str(rolled), ()))
    if standing != rolled:
        scene.write(audience, "note", f"The referee overrules the dice, which said: {rolled}.")
    return standing


def _opposed(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    if terms.rival:
        _decide(scene, roll, terms, hands)
        return
    seen, known, secret = roll.witnesses(scene)
    with scene.rolling(seen=seen, known=known, secret=secret) as dice:
        rolled = terms.chance("", scene.rulings, hands).roll(dice)
    outcome = scene.overrule(str(rolled), tuple(map(str, Contest)))
    name_the_winner(scene, roll, Contest(outcome))
    if outcome != rolled:
        scene.write(seen, "note", "The referee overrules the dice, which favoured the other side.")


def name_the_winner(scene: Scene, roll: OpenRoll, outcome: Contest) -> None:
    """Log an opposed test's outcome by who won, since a bare "Win" would mislead one side."""
    winner, seen = list(roll.parts)[outcome is Contest.LOSE], roll.witnesses(scene).seen
    name, tone = called(scene, winner, seen), Tone.GOOD if winner.role is Role.PARTY else Tone.BAD
    scene.conclude(seen, outcome, tone, f"{name[0].upper()}{name[1:]} wins")


def _result(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    [who], known = roll.parts, roll.witnesses(scene).known
    with scene.rolling(seen=known, known=known, secret=known) as dice:
        worth = contribution(dice, scene.rulings, hands[0])
    result = overrule_result(scene, known, worth or 0)
    if worth is None and not result:
        scene.conclude(roll.witnesses(scene).seen, Outcome.DRAMATIC_FAILURE, Tone.AWFUL)
    else:
        scene.conclude(known, str(result), Tone.PLAIN, f"Result {result}")
    if terms.kind is Kind.DODGE:
        scene.put(DODGES, who.id, result, who.known)
        scene.write(who.known, "note", f"An attack on {who.name} must now reach {result}.", ruling=ATTACKS.id)


def _extended(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    seen, known, secret = roll.witnesses(scene)
    with scene.rolling(seen=seen, known=known, secret=secret) as dice:
        progress = progress_after(dice, scene.rulings, (hands,), terms.difficulty, terms.progress)
    tried = terms.tried + 1
    unfinished = Progress.UNDER_WAY if tried < terms.tries else Progress.FAILURE
    outcome = scene.decide(
        seen, Progress.SUCCESS if progress >= terms.difficulty else unfinished, _PROGRESS_TONES
    )
    tries = max(terms.tries, tried + (outcome is Progress.UNDER_WAY))
    taken = f" It has taken {counted(tried * terms.minutes, 'minute')}." if terms.minutes else ""
    scene.tell(seen, f"That was try {tried} of {tries}.{taken}")
    if outcome is Progress.UNDER_WAY:
        parts = {who: replace(it, stage=Stage.ROLL, hand=None, faces=()) for who, it in roll.parts.items()}
        OpenRoll(roll.key, replace(terms, tries=tries, tried=tried, progress=progress), parts).store(scene)


def _target(scene: Scene, terms: Terms) -> Character:
    target = scene.state.get(CHARACTERS, terms.target)
    assert target
    return target


def _healing(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    outcome, patient = Outcome(_decide(scene, roll, terms, hands)), _target(scene, terms)
    if TONES[outcome].success and health.injury_of(scene.state, patient).level is not Level.KILLED:
        scene.write(patient.seen, "note", "That restores one level.", ruling=HEALING.id)
        health.recover(scene, patient, 1)


def _attack(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    if _decide(scene, roll, terms, hands) == MISS:
        return
    [who] = roll.parts
    if roll.first.typed:
        replace(roll.staged(who, Stage.DAMAGE), pledges={}).store(scene)
    else:
        deal_damage(scene, who, terms)


def deal_damage(scene: Scene, who: Character, terms: Terms) -> None:
    """Roll the damage of an attack that has hit."""
    target = scene.state.get(CHARACTERS, terms.target)
    if target is None:
        scene.tell(who.seen, "The target has left the story.")
        return
    scene.write(who.known, "note", f"The damage is {terms.damage}.")
    stood = not health.hindrance(scene.state, target)
    health.suffer(scene, target, terms.damage, who.seen | target.seen)
    fights.judge(scene, [target] if stood else [])


_CONCLUSIONS: dict[Kind, Callable[[Scene, OpenRoll, Terms, tuple[Hand, ...]], object]] = {
    Kind.TEST: _decide,
    Kind.COMBINED: _decide,
    Kind.RESULT: _result,
    Kind.DODGE: _result,
    Kind.OPPOSED: _opposed,
    Kind.EXTENDED: _extended,
    Kind.HEALING: _healing,
    Kind.ATTACK: _attack,
}
