"""Which of a laptop's addresses goes into the QR code. The adapters are made up, and never connected to."""

import re
from threading import Thread
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from support.servers import bearer

from rulewright.table.folder import DataFolder
from rulewright.web import server
from rulewright.web.host import open_host

# Each is a name, an address, and on Windows a description. The room's is the last.
LAPTOPS = {
    "Windows with VirtualBox": [
        ("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("Wi-Fi", "10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz"),
    ],
    "Windows in German, with WSL, VMware and a hotspot": [
        ("vEthernet (WSL)", "192.168.208.1", "Hyper-V Virtual Ethernet Adapter"),
        ("VMware Network Adapter VMnet8", "192.168.19.1", "VMware Virtual Ethernet Adapter for VMnet8"),
        ("LAN-Verbindung* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        ("WLAN", "172.20.10.2", "Realtek RTL8822CE 802.11ac PCIe Adapter"),
    ],
    "Windows with VPNs": [
        ("Local Area Connection", "192.168.255.6", "TAP-Windows Adapter V9"),
        ("Work", "192.168.30.2", "WireGuard Tunnel"),
        ("Ethernet", "10.1.1.20", "Realtek PCIe GbE Family Controller"),
    ],
    "macOS": [("bridge100", "192.168.64.1"), ("utun4", "192.168.7.2"), ("en0", "10.0.1.5")],
    "Linux": [
        ("docker0", "172.17.0.1"),
        ("br-5c1f", "192.168.16.1"),
        ("virbr0", "192.168.122.1"),
        ("tailscale0", "100.101.102.103"),
        ("enp3s0", "172.16.4.9"),
    ],
    "a cable and Wi-Fi": [("eth0", "192.168.1.4"), ("wlp2s0", "10.42.0.9")],
    "a VPN of no known name": [("office", "100.96.0.3"), ("eth0", "10.0.0.4")],
    "nothing but a virtual switch": [("vEthernet (External)", "192.168.1.8", "Hyper-V Virtual Adapter")],
}


def networks(monkeypatch, laptop):
    unusable = [("lo", "127.0.0.1"), ("wlan9", "169.254.3.3"), ("wlan8", ("fe80::1", 0, 2))]
    adapters = [
        ifaddr.Adapter(name, "".join(description) or name, [ifaddr.IP(address, 24, name)])
        for name, address, *description in [*unusable, *laptop]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return server.urls(SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8420)))[1]


@pytest.mark.parametrize("laptop", LAPTOPS.values(), ids=LAPTOPS)
def test_the_rooms_network_comes_first_and_the_others_follow(monkeypatch, laptop):
    expected = [(name, f"http://{address}:8420") for name, address, *_ in laptop]
    found = networks(monkeypatch, laptop)
    assert found[0] == expected[-1]
    assert sorted(found) == sorted(expected)


def test_the_page_offers_the_join_link_on_every_network(monkeypatch, tmp_path):
    found = networks(monkeypatch, LAPTOPS["macOS"])
    with open_host(DataFolder(tmp_path), found) as host, server.listen("127.0.0.1", 0) as listener:
        running = server.create_server(host)
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=server.urls(listener)[0], timeout=60) as client:
                made = client.post("/api/tables", json={"system": "tugs"}, headers=bearer(host.key)).json()
                page = client.get(f"/tables/{made['id']}", headers=bearer(made["referee_token"])).text
        finally:
            running.should_exit = True
            thread.join()
    path = f"/tables/{made['id']}/join#code={made['join_code']}"
    assert re.findall(r'value="(http:[^"]+)"', page) == [network.url + path for network in found]
    assert page.count('aria-label="QR code') == len(found) == 3
