"""Starting a test that several people roll, each on their own screen."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import REFEREE, By, Character, Number, Odds, Scene, Several, Switch, View, Who, action
from rulewright.kit.names import counted, listed
from rulewright.systems.icon import together
from rulewright.systems.icon.inputs import Difficulty, Own, Reason, Total, Tries
from rulewright.systems.icon.play import courage, pause, prospects
from rulewright.systems.icon.play.hands import USING, Using, hand_of
from rulewright.systems.icon.play.health import require_able
from rulewright.systems.icon.play.open_rolls import Kind, OpenRoll, Part, Terms, called

Team = Annotated[tuple[Character, ...], Several("Team", own=False)]
Secret = Annotated[bool, Switch("Keep the number secret")]


def _named(view: View, who: Character, using: str) -> str:
    """The proper name, if the sender can read the sheet. Otherwise it is looked up when the member rolls."""
    require_able(view.state, who)
    return hand_of(view, who, using)[0] if view.controls(who) or view.subject(who) else using


def _odds(view: View, terms: Terms, members: Iterable[tuple[Character, str]]) -> list[Odds]:
    parts = {who: Part(terms.kind, "", _named(view, who, using)) for who, using in members}
    terms = replace(terms, members=tuple(who.id for who in parts))
    if not (hands := prospects.hands_in(view, OpenRoll("", terms, parts))):
        return []
    spenders = list(parts)[:1] if terms.kind is Kind.OPPOSED else parts
    most = {place: courage.most(view.state, view.rulings, who) for place, who in enumerate(spenders)}
    label = f"{next(iter(parts)).name} wins" if terms.kind is Kind.OPPOSED else ""
    return prospects.with_and_without(label, view.rulings, terms, hands, most)


def _sides(who: Character, using: str, against: Character, against_using: str) -> list[tuple[Character, str]]:
    if who == against:
        raise InputError(f"{who.name} needs someone else to oppose.")
    return [(who, using), (against, against_using or using)]


def _oppose_odds(
    view: View, who: Character, using: str, against: Character, against_using: str = "", reason: str = ""
) -> list[Odds]:
    return _odds(view, Terms(Kind.OPPOSED), _sides(who, using, against, against_using))


@action("Start the opposed test", by=By.ANYONE, odds=_oppose_odds)
def oppose(
    scene: Scene,
    who: Own,
    using: Using,
    against: Annotated[Character, Who("Against", own=False)],
    against_using: Annotated[str, replace(USING, label="Who uses", help="Empty for the same.")] = "",
    reason: Reason = "",
) -> None:
    sides = {it: _named(scene.view, it, text) for it, text in _sides(who, using, against, against_using)}
    seen = who.seen | against.seen
    names = [
        f"{it.name}’s {text}" if (name := called(scene, it, seen)) == it.name else name
        for it, text in sides.items()
    ]
    contest = " against ".join(names)
    purpose = f"{reason}: {contest}" if reason else contest[0].upper() + contest[1:]
    scene.tell(seen, f"An opposed test. {purpose}.")
    parts = {it: Part(Kind.OPPOSED, purpose, text, resisting=it == against) for it, text in sides.items()}
    pause.carry_on(scene, pause.begin(scene, Terms(Kind.OPPOSED), parts))


def _check(view: View, team: tuple[Character, ...], terms: Terms, secret: bool) -> None:
    if secret and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    if not any(map(view.controls, team)):
        raise NotAllowed("Put one of your own characters in the team, or ask the referee.")
    if terms.kind is Kind.COMBINED and len(team) < 2:
        raise InputError("A combined test takes two characters or more.")
    together.check_size(len(team), terms.tries)


def _team_odds(view: View, team: tuple[Character, ...], using: str, terms: Terms, secret: bool) -> list[Odds]:
    _check(view, team, terms, secret)
    return _odds(view, terms, ((who, using) for who in team))


def _start(
    scene: Scene, team: tuple[Character, ...], using: str, terms: Terms, reason: str, secret: bool
) -> OpenRoll:
    _check(scene.view, team, terms, secret)
    purpose = reason or f"{terms.kind.capitalize()} test of {using}"
    parts = {who: Part(terms.kind, purpose, _named(scene.view, who, using), secret) for who in team}
    roll = pause.begin(scene, terms, parts)
    seen = roll.witnesses(scene).seen
    # A hidden helper goes unmentioned.
    names = [who.name for who in team if called(scene, who, seen) == who.name]
    scene.tell(seen, f"{purpose}: {listed(names or ['those unseen'])} to roll.")
    pause.carry_on(scene, roll)
    return roll


def _combine_odds(
    view: View, team: tuple[Character, ...], using: str, difficulty: int, secret: bool = False, **_: Any
) -> list[Odds]:
    return _team_odds(view, team, using, Terms(Kind.COMBINED, difficulty=difficulty), secret)


@action("Start the combined test", by=By.ANYONE, odds=_combine_odds)
def combine(
    scene: Scene,
    team: Team,
    using: Using,
    difficulty: Difficulty,
    reason: Reason = "",
    secret: Secret = False,
) -> None:
    roll = _start(scene, team, using, Terms(Kind.COMBINED, difficulty=difficulty), reason, secret)
    scene.write(REFEREE if secret else roll.witnesses(scene).seen, "note", f"Difficulty {difficulty}")


def _extend_odds(
    view: View,
    team: tuple[Character, ...],
    using: str,
    total: int,
    tries: int,
    secret: bool = False,
    **_: Any,
) -> list[Odds]:
    return _team_odds(view, team, using, Terms(Kind.EXTENDED, difficulty=total, tries=tries), secret)


@action("Start the extended test", by=By.ANYONE, odds=_extend_odds)
def extend(
    scene: Scene,
    team: Team,
    using: Using,
    total: Total,
    tries: Tries,
    minutes: Annotated[int, Number("Minutes a try", 0, 9999)] = 0,
    reason: Reason = "",
    secret: Secret = False,
) -> None:
    terms = Terms(Kind.EXTENDED, difficulty=total, tries=tries, minutes=minutes)
    seen = _start(scene, team, using, terms, reason, secret).witnesses(scene).seen
    each = f", of {counted(minutes, 'minute')} each" if minutes else ""
    scene.write(seen, "note", f"Tries: {tries}{each}")
    scene.write(REFEREE if secret else seen, "note", f"Total {total}")


ACTIONS = (oppose, combine, extend)
