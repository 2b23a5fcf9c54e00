"""What the table is waiting on: requests for a difficulty, changes to approve, and a game's own."""

from contextlib import suppress
from typing import Any

from rulewright.chance.distribution import percent
from rulewright.errors import InputError
from rulewright.table import prompts, requests, reviews
from rulewright.table.rolls import attempts
from rulewright.web.parts.buttons import chips
from rulewright.web.parts.canvas import Canvas

SHOWN = 10
"""Of each kind. The rest are shown as these are settled."""


def waiting(canvas: Canvas, about: str) -> str:
    """Draw what waits for this person, or for the referee on their behalf."""
    view = canvas.view
    pending, asked = requests.pending(view), prompts.waiting(view) if view.seat.referee else []
    changes = list(reviews.reviews(view).items())
    by_purpose: dict[str, list[prompts.Waiting]] = {}
    for each in asked[:SHOWN]:
        by_purpose.setdefault(each.attempt(view.state, {}).purpose, []).append(each)
    return canvas.draw(
        "parts/waiting.html",
        requests=[(each, _answers(canvas, each) if view.seat.referee else []) for each in pending[:SHOWN]],
        asked=by_purpose,
        reviews=changes[:SHOWN],
        more=sum(len(each[SHOWN:]) for each in (pending, asked, changes)),
        panels=[panel for panel in view.system.panels if panel.pinned],
    )


def _answers(canvas: Canvas, pending: requests.Pending) -> list[tuple[dict[str, Any], str, str]]:
    """Return the likely difficulties, each as its field, its wording and the chance that it gives."""
    if len(pending.open) != 1:
        return []
    [parameter], answers = pending.open, []
    for value, words in chips(canvas, parameter).items():
        given: dict[str, Any] = {parameter.name: value}
        chance = ""
        with suppress(InputError):
            [attempt] = attempts(canvas.view, pending.test, (pending.who,), pending.request.using, **given)
            chance = percent(attempt.odds(canvas.view).success, 0)
        answers.append((given, words, chance))
    return answers
