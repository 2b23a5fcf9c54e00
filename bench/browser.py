"""A stand-in for a browser at the table's page. It does all that a server could notice."""

import asyncio
import gzip
import json
import re
from collections.abc import Iterator, Mapping
from html import unescape
from time import perf_counter
from typing import Any

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from rulewright.web.patches import patched

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "en-GB,en;q=0.9",
}
_CAME_WITH = re.compile(r'data-digest="(\w+)" data-part="([^"]*)"')
_SOURCE = re.compile(r'data-source="([^"]*)" data-digest="\w+" data-part="([^"]*)"')
_FOLD = re.compile(r"<details\b[^>]*\bdata-fold\b[^>]*>")


class Line:
    """An HTTP connection that is kept alive."""

    def __init__(self, url: str) -> None:
        self.address = url.removeprefix("http://")
        self._stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0

    async def request(self, method: str, path: str, headers: Mapping[str, str], body: str = "") -> bytes:
        """Return the body of the reply, as it was on the wire."""
        # The server closes a connection that has been idle for five seconds.
        if self._stream is None or perf_counter() - self._used > 3:
            self.close()
            self._stream = await asyncio.open_connection(*self.address.split(":"))
        reader, writer = self._stream
        fields = {"Host": self.address, **headers, "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
        reply = await reader.readuntil(b"\r\n\r\n")
        content = await reader.readexactly(int(reply.partition(b"content-length:")[2].split()[0]))
        assert reply.startswith(b"HTTP/1.1 200"), (body, content)
        self._used = perf_counter()
        return content

    def close(self) -> None:
        if self._stream:
            self._stream[1].close()


class Browser:
    """One seat's page."""

    _socket: ClientConnection

    def __init__(self, line: Line, table: str, token: str) -> None:
        self._line, self._table, self._seat = line, table, ""
        self._origin = f"http://{line.address}"
        self._headers = _HEADERS | {"Origin": self._origin, "Cookie": f"rulewright-seat-{table}={token}"}
        self.cursor = self.undo = ""
        self.digests: dict[str, str] = {}
        self.parts: dict[str, str] = {}
        """The HTML of those that the socket has sent, or whose source came with the page."""
        self.folds: set[str] = set()
        self.page_bytes = self.socket_bytes = 0
        """The page is counted as compressed, and messages as not. The list of who is here is left out."""

    async def open(self) -> None:
        """Load the page, open its socket, and say that Play is on screen."""
        compressed = await self._line.request("GET", f"/tables/{self._table}", self._headers)
        page, self.page_bytes = gzip.decompress(compressed).decode(), len(compressed)
        self._seat, self.cursor = (_attribute(page, name) for name in ("data-seat", "data-cursor"))
        self.digests = {unescape(name): digest for digest, name in _CAME_WITH.findall(page)}
        self.parts = {unescape(name): unescape(html) for html, name in _SOURCE.findall(page)}
        self.folds = set(folds_in(page, only_open=True))
        query = f"seat={self._seat}&format=html&after={self.cursor}"
        self._socket = await connect(
            f"ws://{self._line.address}/api/tables/{self._table}/live?{query}",
            additional_headers=self._headers,
            user_agent_header=None,
            ping_interval=None,
            proxy=None,
        )
        steps = json.loads(page.partition('id="first-steps">')[2].partition("</script>")[0])
        await self.show("play", held=self.digests | {name: it[0] for name, it in steps.items() if it})

    async def close(self) -> None:
        await self._socket.close()

    @property
    def tabs(self) -> dict[str, list[str]]:
        """The outermost parts that each tab has on screen."""
        return tabs(referee=self._seat == "referee")

    async def show(self, tab: str, **more: object) -> None:
        """Say what is on screen."""
        showing = {"parts": self.tabs[tab], "folds": sorted(self.folds), "looking": True}
        await self._socket.send(json.dumps(showing | more))

    async def send(self, command: Mapping[str, object]) -> None:
        """Send a command, as a tap does."""
        path = f"/api/tables/{self._table}/commands?seat={self._seat}"
        body = json.dumps({**command, "drawn-after": self.cursor})
        await self._line.request("POST", path, self._headers | {"Content-Type": "application/json"}, body)

    async def next_entry(self) -> None:
        """Take in news until the story has moved on."""
        while "cursor" not in await self._receive():
            pass

    async def settle(self, seconds: float = 0.3) -> None:
        """Take in news until there has been none for a while."""
        try:
            while True:
                await asyncio.wait_for(self._receive(), seconds)
        except TimeoutError:
            pass

    async def _receive(self) -> dict[str, Any]:
        message = await self._socket.recv(decode=False)
        news: dict[str, Any] = from_json(message)
        self.socket_bytes += 0 if "here" in news else len(message)
        for name, (digest, change) in news.get("parts", {}).items():
            self.parts[name] = change if isinstance(change, str) else patched(self.parts[name], change)
            self.digests[name] = digest
        self.cursor = news.get("cursor", self.cursor)
        self.undo = news["undo"][0] if news.get("undo") else self.undo
        return news


def tabs(*, referee: bool) -> dict[str, list[str]]:
    """Return the outermost parts that each tab has on screen."""
    if referee:
        always, own = ["strip", "waiting"], {"play": ["stage", "prepare"]}
    else:
        always, own = ["strip", "waiting", "dock"], {"play": ["stage"], "journal": ["journal"]}
    return {tab: always + parts for tab, parts in (own | {"sheets": ["sheets"], "more": ["more"]}).items()}


def folds_in(html: str, *, only_open: bool) -> Iterator[str]:
    """Yield the ids of the folds in some HTML."""
    tags = (tag for tag in _FOLD.findall(html) if not only_open or re.search(r"\sopen\b", tag))
    return (_attribute(tag, "id") for tag in tags)


def _attribute(html: str, name: str) -> str:
    return unescape(html.partition(f' {name}="')[2].partition('"')[0])
