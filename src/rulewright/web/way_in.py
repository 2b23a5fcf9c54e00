"""Links for another device, and their QR codes."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection

from rulewright.web.access import host_of


class WayIn(NamedTuple):
    link: str
    reachable: bool
    """Whether another device could open it."""
    network: str = ""
    others: tuple["WayIn", ...] = ()
    """The same link on each of this machine's other networks."""

    def to(self, path: str) -> "WayIn":
        """Return the same links, with a path added."""
        return self._replace(link=self.link + path, others=tuple(each.to(path) for each in self.others))

    @property
    def qr(self) -> Markup:
        return _qr(self.link)


def way_in(connection: HTTPConnection, path: str) -> WayIn:
    """A link for another device, to which this machine's name for itself would mean nothing."""
    url = connection.url
    here = f"{url.scheme.replace('ws', 'http')}://{url.netloc}"
    if not _is_loopback(url.hostname or ""):
        return WayIn(here + path, reachable=True)
    host = host_of(connection)
    if not host.phone_url:
        return WayIn(here + path, reachable=False)
    others = [WayIn(each.url + path, reachable=True, network=each.name) for each in host.other_networks]
    return WayIn(host.phone_url + path, reachable=True, others=tuple(others))


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
