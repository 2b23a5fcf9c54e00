"""Forecasts, played in another process and streamed as they go, one JSON value a line."""

import json
from collections.abc import AsyncIterator, Callable
from time import monotonic
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Switch, Text, View
from rulewright.kit.forecast.question import Question, ask
from rulewright.kit.forecast.report import Forecast
from rulewright.kit.forecast.tally import Tally, play_on
from rulewright.table import adventure_draft, scenes
from rulewright.web import access
from rulewright.web.rendering import render
from rulewright.web.routing import Body, json_body
from rulewright.web.workers import apart

PATIENCE = 120
"""Seconds, after which a forecast stops with the fights that it has."""

_Show = Callable[[Forecast], dict[str, Any]]


async def _reports(question: Question, show: _Show) -> AsyncIterator[dict[str, Any]]:
    """A worker is held for one sitting at a time, so other tables' sums get their turn between."""
    tally, until = Tally(), monotonic() + PATIENCE
    try:
        while tally.fights < question.fights and monotonic() < until:
            tally = await apart(play_on, question, tally)
            yield await run_in_threadpool(show, Forecast(question, tally))
    except InputError as error:
        yield {"message": str(error)}
        return
    if tally.fights < question.fights:
        yield {"message": f"The forecast stopped after {PATIENCE} seconds, so its intervals are wider."}


def _question(view: View, fields: Body) -> Question:
    """Return what the fields ask. A `scene` is the adventure's, or with `draft` the draft's."""
    if view.seat.referee:  # `ask` refuses anyone else, with no word of whether there are scenes.
        draft = Switch("Draft").read(fields.pop("draft", False), None)
        if (scene := fields.pop("scene", None)) is not None:
            view = adventure_draft.as_if_played(view) if draft else view
            view = scenes.forecast_view(view, Text("Scene", 200).read(scene, None))
    return ask(view, fields)


def _route(path: str, show: _Show) -> Route:
    async def endpoint(request: Request) -> Response:
        table, seat = access.seated(request)
        fields = await json_body(request)
        question = await run_in_threadpool(_question, table.view(seat), fields)
        lines = (json.dumps(report) + "\n" async for report in _reports(question, show))
        # Without the header, nginx holds the reports back until the last.
        return StreamingResponse(
            lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"}
        )

    return Route(path, endpoint, methods=["POST"])


ROUTES = [
    _route("/api/tables/{table}/forecast", Forecast.to_json),
    _route("/tables/{table}/forecast", lambda it: {"html": render("forecast_result.html", forecast=it)}),
]
