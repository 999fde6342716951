from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from chronicles.live.screens import SEAT_CHANGED
from chronicles.urls import at_a_table
from tests.cast import PASSWORD, everything_stored
from tests.examples import furnish
from tests.routes import routes_with


@pytest.mark.parametrize("method", ["get", "post"])
def test_outsiders_get_from_every_url_of_a_table_what_they_would_if_it_did_not_exist(cast, method):
    furnish(cast)
    outsider, stranger = cast.outsider.client, Client()
    before = everything_stored()
    routes = routes_with("table_id", name="counter.create", member_id=cast.player.member.pk)
    assert len(routes) >= len(at_a_table)

    for route, arguments in routes:
        real, made_up = (
            reverse(route, kwargs={**arguments, "table_id": pk}) for pk in [cast.table.pk, uuid4()]
        )
        answer, usual = getattr(outsider, method)(real), getattr(outsider, method)(made_up)
        assert answer.status_code == usual.status_code in (404, 405)
        assert answer.content == usual.content
        assert getattr(stranger, method)(real).url.startswith(reverse("sign-in"))

    assert everything_stored() == before


def test_a_socket_is_refused_to_outsiders_and_to_those_not_signed_in(live, cast):
    assert not live.connect(cast.outsider).accepted
    assert not live.connect(cast.player, cookie=None).accepted
    assert not live.connect(cast.player, cookie="sessionid=made-up-session-key").accepted


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": None},
        {"origin": "null"},
        {"origin": "http://[broken"},
        {"origin": "http://localhost:9000"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://rebound.example", "host": "rebound.example"},
    ],
)
def test_a_socket_is_refused_from_any_other_origin(live, cast, headers):
    assert not live.connect(cast.player, **headers).accepted


def test_the_public_url_is_an_origin_even_when_the_tunnel_rewrites_the_host(live, cast, settings):
    settings.PUBLIC_URL = "https://table.example"

    assert live.connect(cast.player, origin="https://table.example").accepted


def test_a_removed_members_sockets_close_at_once_and_hear_nothing_more(live, cast):
    tabs = [live.open(cast.player), live.open(cast.player)]

    cast.storyteller.presses("member.remove", seat=cast.player.member)
    cast.storyteller.presses("feed.say", text="Now that they are gone")

    for tab in tabs:
        assert tab.news() == []
        assert tab.close_code == SEAT_CHANGED
    assert not cast.player.tries("feed.say", text="Wait").ok


def test_signing_out_closes_that_browsers_socket(live, cast):
    tab, other = live.open(cast.player), live.open(cast.other_player)

    cast.player.client.post(reverse("sign-out"))

    tab.news(), other.news()
    assert (tab.close_code, other.close_code) == (SEAT_CHANGED, None)


def test_changing_a_password_closes_the_old_sessions_sockets(live, cast):
    tab = live.open(cast.player)
    new = {"new_password1": "another long night", "new_password2": "another long night"}

    cast.player.client.post(reverse("account"), {"old_password": PASSWORD, **new})

    tab.news()
    assert tab.close_code == SEAT_CHANGED


def test_a_press_by_post_needs_the_csrf_token(cast):
    client = Client(enforce_csrf_checks=True)
    client.cookies = cast.player.client.cookies
    client.get(cast.chronicle.get_absolute_url())
    url, data = reverse("press", args=[cast.table.pk]), {"press": "feed.say", "text": "Hello"}

    assert client.post(url, data).status_code == 403
    reply = client.post(url, data, headers={"X-CSRFToken": client.cookies["csrftoken"].value})

    assert reply.json() == {"ok": True, "message": "", "errors": {}}
    assert cast.table.lines.get().text == "Hello"


def test_pages_forbid_inline_script(cast):
    policy = cast.player.client.get(cast.chronicle.get_absolute_url())["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
