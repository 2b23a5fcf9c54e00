"""Answering questions about fights in a worker, a piece at a time, for a table or for the lab.

A worker is held for one sitting of a simulation or one exact answer, so other sums get their turn between.
"""

import json
import pickle
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from time import monotonic
from typing import Any

from starlette.responses import Response, StreamingResponse

from rulewright.chance.states import Effort
from rulewright.errors import TooMuchWork
from rulewright.kit.forecast.exact.report import ExactForecast, work_out
from rulewright.kit.forecast.exact.size import MAX_STATES
from rulewright.kit.forecast.question import Question
from rulewright.kit.forecast.report import Forecast
from rulewright.kit.forecast.sweep import Sweep
from rulewright.kit.forecast.tally import Tally, play_on
from rulewright.web.cache import Cache
from rulewright.web.workers import apart, remembered

PATIENCE = 120
"""Seconds, after which a forecast stops with what it has."""
EXACT_SECONDS = 15
"""Of processor time, for one exact answer."""

Answer = Forecast | ExactForecast


class OutOfPatience(TooMuchWork):
    """A forecast was stopped before its end."""


async def answers_to(questions: Sequence[Question], kept: Cache | None = None) -> AsyncIterator[list[Answer]]:
    """Yield the answers so far, each time that there is more to tell. The last may be unfinished."""
    done: list[Answer] = []
    until = monotonic() + PATIENCE
    for question in questions:
        async for answer in _exactly(question, kept) if question.exact else _simulated(question, kept):
            so_far = [*done, answer]
            yield so_far
            if monotonic() > until and not is_whole(questions, so_far):
                lack = "some values are missing" if questions[1:] else "its intervals are wider"
                raise OutOfPatience(f"The forecast stopped after {PATIENCE} seconds, so {lack}.")
        done = so_far


def is_whole(questions: Sequence[Question], answers: Sequence[Answer]) -> bool:
    """Return whether there is nothing more to come."""
    return len(answers) == len(questions) and answers[-1].finished


def sweep_json(sweep: Sweep, answers: Sequence[Answer]) -> dict[str, Any]:
    """Return a sweep's answers so far, for a program."""
    reached = sweep if len(answers) > len(sweep.values) else replace(sweep, baseline=None)
    return {**reached.to_json(answers), "finished": is_whole(sweep.everything, answers)}


def as_lines(reports: AsyncIterator[Mapping[str, Any]]) -> Response:
    """Return a reply of one JSON value a line, each sent as it comes."""
    lines = (json.dumps(report) + "\n" async for report in reports)
    # Without the header, nginx holds the reports back until the last.
    return StreamingResponse(lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


async def _exactly(question: Question, kept: Cache | None) -> AsyncIterator[Answer]:
    asked = question, EXACT_SECONDS
    yield await (remembered(kept, _work_out, *asked) if kept else apart(_work_out, *asked))


def _work_out(question: Question, seconds: float) -> ExactForecast:
    return work_out(question, Effort(seconds, MAX_STATES))


async def _simulated(question: Question, kept: Cache | None) -> AsyncIterator[Answer]:
    key = kept and ("tally", sha256(pickle.dumps(question)).digest())
    if kept and (earlier := kept.get(key)):
        yield Forecast(question, pickle.loads(earlier))
        return
    tally = Tally()
    while tally.fights < question.fights:
        tally = await apart(play_on, question, tally)
        if kept and tally.fights == question.fights:
            kept.put(key, pickle.dumps(tally))
        yield Forecast(question, tally)
