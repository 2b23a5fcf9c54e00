"""The machine that hosts: its tables, its key, and how phones reach it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.table import Venue
from rulewright.table.folder import DataFolder
from rulewright.table.world import World
from rulewright.web.bridge import Bridge
from rulewright.web.limits import Limits
from rulewright.web.workers import apart_from_thread


class Network(NamedTuple):
    """A network that the server listens on, and the server's address there."""

    name: str
    url: str


@dataclass(frozen=True)
class Host:
    venue: Venue
    key: str
    phone_url: str | None = None
    """Where other devices find the server, if they can."""
    limits: Limits = field(default_factory=Limits)
    other_networks: Sequence[Network] = ()
    """Where else they might, if `phone_url` is on the wrong network."""
    discord: Bridge | None = None


@contextmanager
def open_host(folder: DataFolder, networks: Sequence[Network]) -> Iterator[Host]:
    """Open a data folder for hosting. Phones are sent to the first of the networks."""
    with folder.opened() as store:
        key = os.environ.get("RULEWRIGHT_HOST_KEY", "").strip() or folder.host_key()
        venue = Venue(store, World(apart=apart_from_thread))
        yield Host(venue, key, networks[0].url if networks else None, other_networks=networks[1:])
