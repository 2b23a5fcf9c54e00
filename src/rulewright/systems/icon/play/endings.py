"""What becomes of a roll once everyone has thrown and chosen."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any

from rulewright.kit import CHARACTERS, REFEREE, Audience, Character, Role, Scene, Tone
from rulewright.kit.names import counted
from rulewright.notation import parse
from rulewright.systems.icon.drama import TONES, Hand, Outcome, contribution
from rulewright.systems.icon.play import courage, health
from rulewright.systems.icon.play.open_rolls import Kind, OpenRoll, Stage, Terms, called
from rulewright.systems.icon.play.prospects import judge
from rulewright.systems.icon.play.rounds import DODGES
from rulewright.systems.icon.rulings import ATTACKS, HEALING
from rulewright.systems.icon.strike import HIT_TONES, MISS
from rulewright.systems.icon.together import CONTEST_TONES, Contest, one_try
from rulewright.systems.icon.wounds import Level


class Progress(StrEnum):
    SUCCESS = "success"
    UNDER_WAY = "under_way"
    FAILURE = "failure"


_PROGRESS_TONES = dict(zip(Progress, (Tone.GOOD, Tone.PLAIN, Tone.BAD), strict=True))


def conclude(scene: Scene, roll: OpenRoll) -> None:
    terms = roll.terms
    assert terms
    roll.drop(scene)
    if not roll.whole or (terms.target and not scene.state.get(CHARACTERS, terms.target)):
        scene.tell(roll.witnesses(scene).seen, "Someone in it has left the story, so the roll is called off.")
        return
    if len(roll.parts) > 1:
        scene.write(roll.witnesses(scene).seen, "title", roll.first.purpose)
    for who, points in roll.pledges.items():
        if points:
            courage.pay(scene, who, points, roll.parts[who].purpose, roll.parts[who].known(who))
    hands = tuple(
        replace(part.hand, courage=roll.pledges[who]) for who, part in roll.parts.items() if part.hand
    )
    _ENDINGS[terms.kind](scene, roll, terms, hands)


def _judged(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> str:
    seen, known, secret = roll.witnesses(scene)
    with scene.rolling(seen=seen, known=known, secret=secret) as dice:
        return judge(dice, scene.rulings, terms, hands)


def _decide(
    scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...], tones: Mapping[Any, Tone]
) -> str:
    return str(scene.decide(roll.witnesses(scene).seen, _judged(scene, roll, terms, hands), tones))


def ruled(scene: Scene, audience: Audience, rolled: int) -> int:
    """A number that the referee may overrule. Act on the one that this returns."""
    standing = int(scene.overrule(str(rolled), ()))
    if standing != rolled:
        scene.write(audience, "note", f"The referee overrules the dice, which said: {rolled}.")
    return standing


def _test(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    _decide(scene, roll, terms, hands, TONES)


def _opposed(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    if terms.rival:
        _decide(scene, roll, terms, hands, CONTEST_TONES)
        return
    # Both sides read the outcome, so it names the winner: a bare "Win" would mislead one of them.
    rolled, seen = _judged(scene, roll, terms, hands), roll.witnesses(scene).seen
    outcome = scene.overrule(str(rolled), tuple(map(str, Contest)))
    winner = list(roll.parts)[outcome == Contest.LOSE]
    name, tone = called(scene, winner, seen), Tone.GOOD if winner.role is Role.PARTY else Tone.BAD
    scene.conclude(seen, outcome, tone, f"{name[0].upper()}{name[1:]} wins")
    if outcome != rolled:
        scene.write(seen, "note", "The referee overrules the dice, which favoured the other side.")


def _result(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    [who], known = roll.parts, roll.witnesses(scene).known
    with scene.rolling(seen=known, known=known, secret=known) as dice:
        worth = contribution(dice, scene.rulings, hands[0])
    result = ruled(scene, known, worth or 0)
    if worth is None and not result:
        scene.conclude(roll.witnesses(scene).seen, Outcome.DRAMATIC_FAILURE, Tone.AWFUL)
    else:
        scene.conclude(known, str(result), Tone.PLAIN, f"Result {result}")
    if terms.kind is Kind.DODGE:
        scene.put(DODGES, who.id, result, who.known)
        scene.tell(who.known, f"An attack on {who.name} must now reach {result}.", ATTACKS)


def _extended(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    seen, known, secret = roll.witnesses(scene)
    with scene.rolling(seen=seen, known=known, secret=secret) as dice:
        progress = one_try(dice, scene.rulings, hands, terms.progress, terms.difficulty)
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
    outcome, patient = Outcome(_decide(scene, roll, terms, hands, TONES)), _target(scene, terms)
    if TONES[outcome].success and health.injury_of(scene.state, patient).level is not Level.KILLED:
        scene.write(patient.seen, "note", "That restores one level.", ruling=HEALING.id)
        health.recover(scene, patient, 1)


def _attack(scene: Scene, roll: OpenRoll, terms: Terms, hands: tuple[Hand, ...]) -> None:
    if _decide(scene, roll, terms, hands, HIT_TONES) == MISS:
        return
    [who] = roll.parts
    if roll.first.typed:
        replace(roll.staged(who, Stage.DAMAGE), pledges={}).store(scene)
    else:
        deal_damage(scene, who, terms)


def deal_damage(scene: Scene, who: Character, terms: Terms) -> None:
    target = scene.state.get(CHARACTERS, terms.target)
    if target is None:
        scene.tell(who.seen, "The target has left the story.")
        return
    scene.write(who.known, "note", f"The damage is {terms.damage}.")
    with scene.rolling(seen=who.seen | target.seen, known=who.known, secret=REFEREE) as dice:
        damage = int(dice.draw(parse(terms.damage)))
    health.suffer(scene, target, damage)


_ENDINGS = {
    Kind.TEST: _test,
    Kind.COMBINED: _test,
    Kind.RESULT: _result,
    Kind.DODGE: _result,
    Kind.OPPOSED: _opposed,
    Kind.EXTENDED: _extended,
    Kind.HEALING: _healing,
    Kind.ATTACK: _attack,
}
