"""This machine's network adapters, in the order in which a phone in the room is likely to reach them."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

# Linux and macOS give a short name, whose start tells its kind. Windows gives a name and a description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|cscotun|feth|flannel|gpd|incus|ipsec|lxc|lxd|ppp|tap|tun|utun|veth|virbr|vnic|wg|zt)"
    r"|anyconnect|docker|fortinet|hamachi|hyper-v|loopback|mullvad|nordlynx|pangp|parallels|podman|tailscale"
    r"|tunnel|vbox|virtual|vmnet|vmware|vpn|warp|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan", re.IGNORECASE)
# Where Docker, VirtualBox, libvirt and mesh VPNs put themselves, whatever the adapter is called.
_VIRTUAL_NETWORKS = [
    IPv4Network(each) for each in ("172.17.0.0/16", "192.168.56.0/24", "192.168.122.0/24", "100.64.0.0/10")
]
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


class Adapter(NamedTuple):
    """One of this machine's addresses, with the name by which its owner would know it."""

    name: str
    address: IPv4Address
    description: str

    def is_called(self, words: re.Pattern[str]) -> bool:
        """Return whether its name or its description has the words."""
        return bool(words.search(self.name) or words.search(self.description))


def adapters() -> list[Adapter]:
    """Return the adapters that another device might reach: real ones first, and Wi-Fi first among those."""
    found = [
        Adapter(ip.nice_name, IPv4Address(ip.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [each for each in found if not each.address.is_loopback and not each.address.is_link_local]
    return sorted(usable, key=_doubts)


def _doubts(adapter: Adapter) -> tuple[bool, ...]:
    """Return the signs that an adapter is not on the room's network, the strongest first."""
    return (
        adapter.is_called(_VIRTUAL),
        not adapter.is_called(_WIRELESS),
        any(adapter.address in network for network in _VIRTUAL_NETWORKS),
        adapter.address not in _HOME_NETWORKS,
    )
