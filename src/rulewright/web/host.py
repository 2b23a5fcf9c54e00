"""The machine that hosts: its data folder, its key, and how phones reach it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from secrets import token_urlsafe

import ifaddr
from filelock import FileLock, Timeout

from rulewright.errors import InputError
from rulewright.table import Store, Venue


@dataclass(frozen=True)
class Host:
    venue: Venue
    key: str
    phone_url: str | None = None
    """Where other devices find the server, if they can."""


@contextmanager
def open_host(folder: Path, phone_url: str | None) -> Iterator[Host]:
    """Take sole use of a data folder, making it if need be."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=0))
            key = os.environ.get("RULEWRIGHT_HOST_KEY", "").strip() or _stored_key(folder / "host-key")
        except Timeout:
            raise InputError(
                f"Another Rulewright is using {folder}. Stop it, or choose another folder with --data."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write to the data folder {folder}: {error.strerror}. Choose another with --data."
            ) from None
        store = stack.enter_context(closing(Store(folder / "tables.sqlite3")))
        yield Host(Venue(store), key, phone_url)


def _stored_key(path: Path) -> str:
    path.touch(mode=0o600)
    key = path.read_text(encoding="utf-8-sig").strip()
    if not key:
        key = token_urlsafe(24)
        path.write_text(key + "\n", encoding="utf-8")
    return key


def lan_address() -> str | None:
    """This machine's address on the room's network. Home routers give 192.168, and containers take 172."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return min(usable, key=lambda it: (not it.startswith("192.168."), it.startswith("172.")), default=None)
