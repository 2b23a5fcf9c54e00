"""A forecast as a post to the table's story, which the referee may choose to send."""

import re
from collections.abc import Collection

from rulewright.kit import Character
from rulewright.kit.forecast.exact.report import ExactForecast
from rulewright.kit.forecast.report import Estimate
from rulewright.kit.forecast.tally import Ending
from rulewright.kit.names import listed
from rulewright.kit.tactic import BEST
from rulewright.table.posts import TEXT
from rulewright.web.forecasting import Answer

_MOST_NAMES, _MOST_MOVES = 4, 5
_WORDS = {Ending.WIN: "win", Ending.LOSE: "lose", Ending.DRAW: "both fall", Ending.UNDECIDED: "undecided"}
_MARKS = re.compile(r"[*_~`\\]")
_NO_ROLLS = str.maketrans("[]", "()")


def post_of(answer: Answer, known: Collection[str]) -> str:
    """Return the post's text. It neither names nor counts anyone whose id is not `known`."""
    question = answer.question
    first, second = ([who for who in side if who.id in known] for side in question.sides)
    chances = (
        f"{word} {answer.chance(ending).percent}"
        for ending, word in _WORDS.items()
        if answer.chance(ending).value or ending in (Ending.WIN, Ending.LOSE)
    )
    terms = ["exact" if answer.exact else "simulated", *question.changed]
    terms += [f"by the baseline “{question.baseline}”"] if question.baseline else []
    for whose, habit in zip(("", "foes: "), question.habits, strict=True):
        terms += ["with best play" if habit == BEST else whose + habit.replace("-", " ")] if habit else []
    sides = f"{_named(first) or 'one side'} against {_named(second) or 'the other side'}"
    lines = [f"Forecast for {sides} ({', '.join(terms)}): {', '.join(chances)}."]
    # A move names who makes it and at whom, and one left out would show in the others' costs.
    if isinstance(answer, ExactForecast) and (first, second) == question.sides:
        lines += [
            f"• {move}: {Estimate.exactly(chance).percent} to win, {answer.cost_of(chance)}"
            for move, chance in answer.options[:_MOST_MOVES]
        ]
    text = "\n".join(_MARKS.sub(r"\\\g<0>", line.translate(_NO_ROLLS)) for line in lines)
    return text if len(text) <= TEXT.longest else text[: TEXT.longest].rpartition("\n")[0]


def _named(side: list[Character]) -> str:
    names = [who.name for who in side]
    return listed([*names[: _MOST_NAMES - 1], "others"] if names[_MOST_NAMES:] else names) if names else ""
