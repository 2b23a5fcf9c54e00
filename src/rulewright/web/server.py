"""Listening on a port."""

import errno
import socket
from ipaddress import ip_address

import uvicorn

from rulewright.errors import InputError
from rulewright.web.app import create_app
from rulewright.web.host import Host, lan_address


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


def urls(listener: socket.socket) -> tuple[str, str | None]:
    """The server's address from this machine, and from a phone if one can reach it."""
    address, port = listener.getsockname()[:2]

    def url(name: str) -> str:
        return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"

    if ip_address(address).is_unspecified:
        lan = lan_address()
        return url("::1" if ":" in address else "127.0.0.1"), url(lan) if lan else None
    return url(address), None if ip_address(address).is_loopback else url(address)


def create_server(host: Host) -> uvicorn.Server:
    # Clients send nothing over a socket, so there is no reason to accept much.
    config = uvicorn.Config(
        create_app(host), log_level="warning", ws_max_size=4096, timeout_graceful_shutdown=3
    )
    return uvicorn.Server(config)
