"""The table's peer: a bare Starlette server that stores each command and relays it, and nothing else."""

import json
import sqlite3
import sys
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from rulewright.web.server import listen, urls

store = sqlite3.connect(sys.argv[1])
store.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (at, command);")
sockets: defaultdict[str, set[WebSocket]] = defaultdict(set)


async def command(request: Request) -> Response:
    table, text = request.path_params["table"], json.dumps(await request.json())
    with store:
        store.execute("INSERT INTO log VALUES (?, ?)", (table, text))
    for socket in tuple(sockets[table]):
        await socket.send_text(text)
    return JSONResponse({"ok": True})


async def live(socket: WebSocket) -> None:
    await socket.accept()
    await socket.send_json({})
    sockets[socket.path_params["table"]].add(socket)
    await socket.receive()
    sockets[socket.path_params["table"]].discard(socket)


routes = [
    Route("/api/tables/{table}/commands", command, methods=["POST"]),
    WebSocketRoute("/api/tables/{table}/live", live),
]
listener = listen("127.0.0.1", 0)
print(json.dumps({"url": urls(listener)[0]}), flush=True)
uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="warning")).run([listener])
