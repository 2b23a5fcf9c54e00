"""Listening on a port."""

import asyncio
import errno
import mimetypes
import socket
import sys
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from rulewright.errors import InputError
from rulewright.web import windows_loop
from rulewright.web.adapters import adapters
from rulewright.web.app import create_app
from rulewright.web.host import Host, Network

_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def listen(address: str, port: int) -> socket.socket:
    """Bind before anything else starts, so that a port in use is one plain message."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fix = f"Stop what is using it, or choose another, as in --port {port % 65535 + 1}."
            raise InputError(f"Port {port} is in use. {fix}") from None
        raise InputError(
            f"Cannot listen on {address}:{port}: {error.strerror}. Check --host and --port."
        ) from None
    # Connections inherit this. asyncio sets it only on sockets that name their protocol, which this does not.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def urls(listener: socket.socket) -> tuple[str, list[Network]]:
    """Return the server's address from this machine, and those that a phone might reach, the best first."""
    address, port = listener.getsockname()[:2]

    def url(name: str) -> str:
        return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"

    if address == "0.0.0.0":
        return url("127.0.0.1"), [Network(each.name, url(str(each.address))) for each in adapters()]
    if address == "::":  # It takes IPv6 alone, so no adapter's IPv4 address would answer.
        return url("::1"), []
    return url(address), [] if ip_address(address).is_loopback else [Network(address, url(address))]


class Server(uvicorn.Server):
    """uvicorn, set up to behave alike on every system."""

    def __init__(self, app: ASGIApp) -> None:
        # Windows' registry may call a script plain text, and then no browser would run it.
        for suffix, media_type in _STATIC_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        # A page sends only a list of what is on its screen, so there is no reason to accept much.
        # It is sent small patches, which are not worth a compressor's time and memory for each socket.
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws_max_size=32_768,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    if sys.platform == "win32":

        def run(self, sockets: list[socket.socket] | None = None) -> None:
            """Serve until told to stop, on a loop that a reset connection cannot stop."""
            with asyncio.Runner(loop_factory=windows_loop.new_loop) as runner:
                runner.run(self.serve(sockets))


def create_server(host: Host) -> Server:
    """Return a server of the host's tables, ready to run."""
    return Server(create_app(host))
