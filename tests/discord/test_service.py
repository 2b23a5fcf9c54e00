"""Starting and staying connected, with discord.py's own HTTP and gateway against a stand-in on loopback."""

import asyncio
import json
import logging
import os
import subprocess
import sys

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Loopback
from support.cli import run
from yarl import URL

from rulewright.discord.bot_token import VARIABLE, take_token
from rulewright.discord.courier import Pauses
from rulewright.discord.service import Service
from rulewright.testing import Evening
from rulewright.web.host import Host

TOKEN = "the.bots.token"
USER = {"id": "1", "username": "bot", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "1", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}
APPLICATION |= {"bot_public": False, "bot_require_code_grant": False}


class StandIn:
    def __init__(self):
        self.statuses, self.flags, self.logins = [], 0, 0
        self.identified = asyncio.Queue()
        self.close_with = None

    async def handle(self, request):
        if request.path == "/":
            return await self.gateway(request)
        if request.path.endswith("/users/@me"):
            self.logins += 1
            return reply(USER, self.statuses.pop(0) if self.statuses else 200)
        return reply([] if request.method == "PUT" else APPLICATION | {"flags": self.flags})

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for message in socket:
            if message.json()["op"] == 2:
                self.identified.put_nowait(message.json()["d"])
                if self.close_with:
                    await socket.close(code=self.close_with)
        return socket


def reply(body, status=200):
    """discord.py reads JSON only if its type names no character set."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


@pytest.fixture
async def stand_in(monkeypatch):
    stand_in, app = StandIn(), web.Application()
    app.router.add_route("*", "/{path:.*}", stand_in.handle)
    async with Loopback(app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://127.0.0.1:{server.port}/")
        )
        yield stand_in


@pytest.fixture
def evening():
    return Evening("tugs")


@pytest.fixture
def service(evening, stand_in):
    return Service(TOKEN, Host(evening.venue, "key"), Pauses(after_failure=0))


@pytest.mark.anyio
@pytest.mark.parametrize("where", ["login", "gateway"])
async def test_a_wrong_token_says_what_to_do_and_is_not_tried_again(
    where, evening, stand_in, service, caplog
):
    stand_in.statuses, stand_in.close_with = [401] if where == "login" else [], 4004
    caplog.set_level(logging.INFO)
    await service.stay_connected()
    [problem] = service.way_in(evening.table, evening.referee.token).problems
    assert "refused the bot’s token" in problem
    assert "Reset Token" in problem
    assert problem in caplog.text
    assert TOKEN not in caplog.text
    assert stand_in.logins == (1 if where == "login" else 2)


@pytest.mark.anyio
@pytest.mark.parametrize("may_read", [False, True])
async def test_it_connects_once_discord_is_back_and_asks_for_no_intent_without_leave(
    may_read, evening, stand_in, service, caplog
):
    stand_in.statuses = [503, 503]
    stand_in.flags = discord.ApplicationFlags(gateway_message_content_limited=may_read).value
    async with service.running():
        intents = discord.Intents._from_value((await stand_in.identified.get())["intents"])
        way = service.way_in(evening.table, evening.referee.token)
    assert (intents.message_content, intents.members, intents.presences) == (may_read, False, False)
    assert (bool(way.code), way.problems) == (True, ())
    assert caplog.text.count("Discord cannot be reached") == 1


@pytest.mark.parametrize("token", ["", " ", "my secret token", "sécret"])
def test_serving_with_no_token_exits_with_2_and_says_how_to_get_one(token, monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, token)
    result = run("serve --discord --no-browser --port 0 --data", tmp_path, status=2)
    assert all(words in result.stderr for words in (VARIABLE, "Reset Token"))
    assert "cret" not in result.output


@pytest.mark.parametrize("pasted", [TOKEN, f" {TOKEN}\r\n", f'"{TOKEN}"', f"Bot {TOKEN}"])
def test_a_token_is_read_as_people_paste_it_and_no_child_inherits_it(pasted, monkeypatch):
    monkeypatch.setenv(VARIABLE, pasted)
    assert take_token() == TOKEN
    assert VARIABLE not in os.environ


def test_the_server_does_without_discord_py_and_says_how_to_get_it():
    script = (
        "import sys; sys.modules['discord'] = None; import rulewright.web.server, rulewright.cli;"
        "rulewright.cli.main(['serve', '--discord'])"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, VARIABLE: TOKEN}, capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "rulewright[discord]" in result.stderr
