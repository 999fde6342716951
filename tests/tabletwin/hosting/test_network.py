from types import SimpleNamespace

import ifaddr
import pytest

from tabletwin.hosting import network
from tabletwin.hosting.errors import Obstacle


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Table.example/", "https://table.example"),
        ("table.example", "https://table.example"),
        ("https://table.example:443", "https://table.example"),
        (" https://table.example:8443 ", "https://table.example:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_writes_its_origin(typed, origin):
    assert network.origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed", ["ftp://x", "https://", "https://x:port", "https://x/table", "a b"]
)
def test_anything_else_is_refused_by_name(typed):
    with pytest.raises(Obstacle, match=typed):
        network.origin_of(typed)


def plug_in(monkeypatch, adapters):
    found = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    "virtual",
    [
        "docker0",
        "utun3",
        "tailscale0",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
    ],
)
def test_the_lan_address_is_not_a_virtual_adapters(monkeypatch, virtual):
    real = "Intel(R) Wi-Fi 6 AX201 160MHz"
    adapters = {"lo": "127.0.0.1", "eth0": "169.254.1.7", virtual: "10.8.0.2", real: "192.168.1.5"}
    plug_in(monkeypatch, adapters)

    assert network.lan_addresses() == ["192.168.1.5", "10.8.0.2", "169.254.1.7"]


def test_where_hyper_v_has_taken_over_the_real_adapter_its_address_is_still_first(monkeypatch):
    switch = "Hyper-V Virtual Ethernet Adapter"
    plug_in(monkeypatch, {switch: "172.20.16.1", f"{switch} #2": "192.168.1.5"})

    assert network.lan_addresses()[0] == "192.168.1.5"
