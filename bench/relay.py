"""The table's peer: a bare Starlette server that stores each command and relays it, and nothing else."""

import gzip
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
    table, sent = request.path_params["table"], await request.json()
    text = json.dumps({"command": sent, "cursor": sent["id"]})
    with store:
        store.execute("INSERT INTO log VALUES (?, ?)", (table, text))
    for socket in tuple(sockets[table]):
        await socket.send_text(text)
    return JSONResponse({"ok": True})


async def page(request: Request) -> Response:
    return Response(gzip.compress(b'<body data-seat="anyone"><script id="first-steps">{}</script>'))


async def live(socket: WebSocket) -> None:
    await socket.accept()
    sockets[socket.path_params["table"]].add(socket)
    async for _ in socket.iter_text():
        pass
    sockets[socket.path_params["table"]].discard(socket)


routes = [
    Route("/api/tables/{table}/commands", command, methods=["POST"]),
    Route("/tables/{table}", page),
    WebSocketRoute("/api/tables/{table}/live", live),
]
listener = listen("127.0.0.1", 0)
print(json.dumps({"url": urls(listener)[0]}), flush=True)
uvicorn.Server(
    uvicorn.Config(Starlette(routes=routes), log_level="warning", ws_per_message_deflate=False)
).run([listener])
