"""The machine that hosts: its tables, its key, and how phones reach it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import IPv4Address

import ifaddr

from rulewright.table import Venue
from rulewright.table.folder import DataFolder
from rulewright.table.world import World
from rulewright.web.limits import Limits
from rulewright.web.workers import apart_from_thread


@dataclass(frozen=True)
class Host:
    venue: Venue
    key: str
    phone_url: str | None = None
    """Where other devices find the server, if they can."""
    limits: Limits = field(default_factory=Limits)


@contextmanager
def open_host(folder: DataFolder, phone_url: str | None) -> Iterator[Host]:
    with folder.opened() as store:
        key = os.environ.get("RULEWRIGHT_HOST_KEY", "").strip() or folder.host_key()
        yield Host(Venue(store, World(apart=apart_from_thread)), key, phone_url)


def lan_address() -> str | None:
    """This machine's address on the room's network. Home routers give 192.168, and containers take 172."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return min(usable, key=lambda it: (not it.startswith("192.168."), it.startswith("172.")), default=None)
