from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from chronicles.members import sign_up_limit
from chronicles.members.addresses import client_address
from chronicles.members.models import User
from tests.cast import PASSWORD

PROXIED = {"X-Forwarded-Proto": "https"}


@pytest.fixture
def tunnel(settings):
    """As with --public-url."""
    settings.PUBLIC_URL = "https://table.example"


def forwarded(address):
    return PROXIED | {"X-Forwarded-For": address}


@pytest.mark.parametrize(
    ("peer", "headers", "lan", "address"),
    [
        ("127.0.0.1", {}, False, "127.0.0.1"),
        ("127.0.0.1", forwarded("10.0.0.1, 203.0.113.7"), False, "203.0.113.7"),
        ("127.0.0.1", forwarded("203.0.113.7"), True, "203.0.113.7"),
        ("172.18.0.2", forwarded("203.0.113.7"), False, "203.0.113.7"),
        ("127.0.0.1", forwarded("2001:db8:1:2:3:4:5:6"), False, "2001:db8:1:2::"),
        ("127.0.0.1", forwarded("::ffff:203.0.113.7"), False, "203.0.113.7"),
        ("192.168.1.5", {}, True, "192.168.1.5"),
        ("192.168.1.5", forwarded("203.0.113.7"), True, None),
        ("127.0.0.1", PROXIED, False, None),
        ("127.0.0.1", {"Host": "table.example"}, False, None),
        ("127.0.0.1", forwarded("127.0.0.1"), False, None),
        ("127.0.0.1", forwarded("nonsense"), False, None),
    ],
)
def test_an_address_is_the_clients_or_is_unknown(rf, tunnel, settings, peer, headers, lan, address):
    settings.LAN = lan

    assert client_address(rf.get("/", headers=headers, REMOTE_ADDR=peer)) == address


def test_a_site_without_a_proxy_believes_no_header(rf):
    request = rf.get("/", headers=forwarded("203.0.113.7"), REMOTE_ADDR="192.168.1.5")

    assert client_address(request) == "192.168.1.5"


def sign_in(password, headers):
    fields = {"username": "host", "password": password}
    return Client().post(reverse("sign-in"), fields, headers=headers).status_code


@pytest.mark.parametrize("stranger", [forwarded("203.0.113.7"), PROXIED, forwarded("127.0.0.1")])
def test_a_strangers_wrong_passwords_lock_out_nobody_else(db, tunnel, stranger):
    User.objects.create_user("host", password=PASSWORD)
    for _ in range(5):
        sign_in("wrong", stranger)

    assert sign_in(PASSWORD, {}) == 302
    assert sign_in(PASSWORD, forwarded("198.51.100.2")) == 302
    assert sign_in(PASSWORD, stranger) == 429


def sign_up(username, address, again=PASSWORD):
    fields = {"username": username, "password1": PASSWORD, "password2": again}
    return Client().post(reverse("sign-up"), fields, headers=forwarded(address))


def test_one_address_makes_only_so_many_accounts_in_an_hour(db, tunnel, clock, monkeypatch):
    cache.clear()
    monkeypatch.setattr(sign_up_limit, "MOST_AN_HOUR", 2)
    sign_up("mistyped", "203.0.113.7", again="another")
    for username in ("first", "second"):
        sign_up(username, "203.0.113.7")

    refused = sign_up("third", "203.0.113.7")
    sign_up("elsewhere", "198.51.100.2")
    clock.shift(timedelta(hours=1, seconds=1))
    sign_up("later", "203.0.113.7")

    assert (refused.status_code, "2 accounts in an hour" in refused.text) == (429, True)
    assert {user.username for user in User.objects.all()} == {
        "first",
        "second",
        "elsewhere",
        "later",
    }
