"""Playing yourself, at a table."""

from typing import Any

from rulewright import NotAllowed
from rulewright.kit import Audience, By, Parameters, Role, Scene, action, admit
from rulewright.systems.timelord.files.questionnaire import playing_yourself
from rulewright.systems.timelord.play.shelves import ANSWERS

_QUESTIONS = Parameters.of(playing_yourself)


@action("Keep the answers", by=By.ANYONE, name="questionnaire-draft", undoable=False)
def keep_answers(scene: Scene, /, **answers: object) -> None:
    """Store the answers so far."""
    seat = scene.view.seat.id
    scene.put(ANSWERS, seat, _QUESTIONS.read_some(answers), Audience.seat(seat))


@action("Join the party", by=By.ANYONE, name="questionnaire", like=playing_yourself, reviewed=True)
def finish(scene: Scene, /, **answers: Any) -> None:
    """Add the character that the answers make."""
    if answers.get("overrides") and not scene.view.seat.referee:
        raise NotAllowed("The last word is the referee’s. Leave it out, and ask them to set those values.")
    sheet, _ = playing_yourself(**answers)
    admit(scene, sheet.name, Role.PARTY, sheet)


ACTIONS = (keep_answers, finish)
