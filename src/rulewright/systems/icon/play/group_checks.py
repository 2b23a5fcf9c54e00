"""Starting a test that several people roll, each on their own screen."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError, NotAllowed
from rulewright.kit import (
    REFEREE,
    By,
    Character,
    Number,
    Scene,
    Several,
    Switch,
    View,
    Who,
    action,
    counted,
    listed,
)
from rulewright.systems.icon.play import pause
from rulewright.systems.icon.play.hands import USING, USING_NO_PSI, Using, hand_of
from rulewright.systems.icon.play.health import require_able
from rulewright.systems.icon.play.inputs import Difficulty, Own, Reason, Total, Tries
from rulewright.systems.icon.play.open_rolls import OpenRoll, Part, called
from rulewright.systems.icon.rules.group_checks import check_size
from rulewright.systems.icon.rules.terms import Kind, Terms

Team = Annotated[tuple[Character, ...], Several("Team", own=False)]
Contested = Annotated[str, USING_NO_PSI]
"""Both sides roll it unless another is named."""
Secret = Annotated[bool, Switch("Keep the number secret")]


def _named(view: View, who: Character, using: str) -> str:
    """Return the proper name, if the sender can read the sheet. If not, it is found when they roll."""
    require_able(view.state, who)
    return hand_of(view, who, using)[0] if view.controls(who) or view.subject(who) else using


@action("Start the opposed test", by=By.ANYONE, shows_odds=True)
def oppose(
    scene: Scene,
    who: Own,
    using: Contested,
    against: Annotated[Character, Who("Against", own=False)],
    against_using: Annotated[str, replace(USING, label="Who uses", help="Empty for the same.")] = "",
    reason: Reason = "",
) -> None:
    """Start an opposed test. Each side then rolls."""
    if who == against:
        raise InputError(f"{who.name} needs someone else to oppose.")
    sides = {
        who: _named(scene.view, who, using),
        against: _named(scene.view, against, against_using or using),
    }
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


def _start(
    scene: Scene, team: tuple[Character, ...], using: str, terms: Terms, reason: str, secret: bool
) -> OpenRoll:
    if secret and not scene.view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    if not any(map(scene.view.controls, team)):
        raise NotAllowed("Put one of your own characters in the team, or ask the referee.")
    if terms.kind is Kind.COMBINED and len(team) < 2:
        raise InputError("A combined test takes two characters or more.")
    check_size(len(team), terms.tries)
    purpose = reason or f"{terms.kind.capitalize()} test of {using}"
    parts = {who: Part(terms.kind, purpose, _named(scene.view, who, using), secret) for who in team}
    roll = pause.begin(scene, terms, parts)
    seen = roll.witnesses(scene).seen
    # A hidden helper goes unmentioned.
    names = [who.name for who in team if called(scene, who, seen) == who.name]
    scene.tell(seen, f"{purpose}: {listed(names or ['those unseen'])} to roll.")
    pause.carry_on(scene, roll)
    return roll


@action("Start the combined test", by=By.ANYONE, shows_odds=True)
def combine(
    scene: Scene,
    team: Team,
    using: Using,
    difficulty: Difficulty,
    reason: Reason = "",
    secret: Secret = False,
) -> None:
    """Start a combined test. Each member then rolls."""
    roll = _start(scene, team, using, Terms(Kind.COMBINED, difficulty=difficulty), reason, secret)
    scene.write(REFEREE if secret else roll.witnesses(scene).seen, "note", f"Difficulty {difficulty}")


@action("Start the extended test", by=By.ANYONE, shows_odds=True)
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
    """Start an extended test. Each member then rolls on every try."""
    terms = Terms(Kind.EXTENDED, difficulty=total, tries=tries, minutes=minutes)
    seen = _start(scene, team, using, terms, reason, secret).witnesses(scene).seen
    each = f", of {counted(minutes, 'minute')} each" if minutes else ""
    scene.write(seen, "note", f"Tries: {tries}{each}")
    scene.write(REFEREE if secret else seen, "note", f"Total {total}")


ACTIONS = (oppose, combine, extend)
