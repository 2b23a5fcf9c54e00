"""Just enough of Discord, on loopback, for discord.py to connect and send. And a server that uses it.

python -m bench.discord_stand_in [limited]         prints its address, and answers until it is stopped
python -m bench.discord_stand_in URL serve ...     is `rulewright serve ...`, with a bot that talks to URL
"""

import json
import os
import socket
import sys
from collections import Counter
from itertools import count
from time import monotonic

import discord
from aiohttp import web
from yarl import URL

from rulewright.cli import main
from rulewright.discord.bot_token import VARIABLE

BURST, WINDOW = 5, 5
"""When limited, a channel takes so many messages in so many seconds. Discord publishes no figure."""

_BOT = {"id": "1", "username": "bot", "discriminator": "0", "avatar": None}
_APPLICATION = {"id": "1", "owner": _BOT, "icon": None, "bot_public": False, "bot_require_code_grant": False}
_APPLICATION |= dict.fromkeys(("name", "description", "verify_key"), "")


class _StandIn:
    def __init__(self, *, limited: bool) -> None:
        self._limited, self._ids, self._messages = limited, count(1000), 0
        self._windows: dict[str, float] = {}
        self._used = Counter[str]()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        match request.method, request.path.removeprefix("/api/v10").strip("/").split("/"):
            case "GET", [""]:
                return await _gateway(request)
            case "GET", ["messages"]:
                return _json(self._messages)
            case "GET", ["users", "@me"]:
                return _json(_BOT)
            case "GET", ["oauth2", *_]:
                return _json(_APPLICATION)
            case "POST", ["users", "@me", "channels"]:
                member = str((await request.json())["recipient_id"])
                return _json({"id": member, "type": 1, "recipients": [_BOT | {"id": member}]})
            case "POST", ["channels", channel, "messages"]:
                self._messages += 1
                message = {"id": str(next(self._ids)), "type": 0, "author": _BOT, "content": ""}
                return _json(message, self._allowance(channel) if self._limited else {})
        return _json([])

    def _allowance(self, channel: str) -> dict[str, str]:
        now = monotonic()
        if now >= self._windows.get(channel, 0):
            self._windows[channel], self._used[channel] = now + WINDOW, 0
        self._used[channel] += 1
        return {
            "X-RateLimit-Bucket": "messages",
            "X-RateLimit-Limit": str(BURST),
            "X-RateLimit-Remaining": str(max(BURST - self._used[channel], 0)),
            "X-RateLimit-Reset-After": str(self._windows[channel] - now),
        }


def _json(body: object, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(body=json.dumps(body).encode(), content_type="application/json", headers=headers)


async def _gateway(request: web.Request) -> web.WebSocketResponse:
    connection = web.WebSocketResponse()
    await connection.prepare(request)
    await connection.send_json({"op": 10, "d": {"heartbeat_interval": 3_600_000}})
    async for _ in connection:
        pass
    return connection


def _answer(*, limited: bool) -> None:
    app, listener = web.Application(), socket.create_server(("127.0.0.1", 0))
    app.router.add_route("*", "/{path:.*}", _StandIn(limited=limited).handle)
    print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    web.run_app(app, sock=listener, print=None, shutdown_timeout=1)


def _serve(url: str, arguments: list[str]) -> None:
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(url).with_scheme("ws")
    os.environ[VARIABLE] = "a.token"
    main([*arguments, "--discord"])


if __name__ == "__main__":
    if sys.argv[2:]:
        _serve(sys.argv[1], sys.argv[2:])
    else:
        _answer(limited="limited" in sys.argv)
