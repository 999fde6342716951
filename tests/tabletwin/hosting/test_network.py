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


def test_the_lan_address_is_not_a_virtual_adapters(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.1.1",
        "wlan0": "192.168.1.5",
    }
    found = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    assert network.lan_addresses() == ["192.168.1.5", "169.254.1.1", "172.17.0.1"]
