from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from chronicles.live.screens import SEAT_CHANGED
from chronicles.members.models import Member, SeatLink, User
from chronicles.shared_screen.actions import open_link
from tests.cast import everything_stored
from tests.safety.scenes import chosen


def link_in(response):
    return BeautifulSoup(response.text, "html.parser").find(id="link")["value"]


def seat_link(maker, person):
    url = reverse("seat-link", args=[maker.table.pk, person.member.pk])
    return urlsplit(link_in(maker.client.post(url))).path


def invitation(cast, method="get", **request):
    url = reverse("invitation", args=[cast.table.pk])
    return getattr(cast.storyteller.client, method)(url, **request)


def test_a_player_joins_with_just_a_name(live, cast, client):
    tab, dialog = live.open(cast.storyteller), invitation(cast)
    assert 'class="qr"' in dialog.text

    table = client.post(link_in(dialog), {"name": "Vera"}, follow=True)

    assert "X-card" in table.text
    assert "Pause table" not in table.text
    assert "Vera" in tab.shows("presence")


def test_a_name_that_is_taken_is_refused_and_makes_no_account(cast, client):
    link, users = link_in(invitation(cast)), User.objects.count()

    response = client.post(link, {"name": "ANNA"})

    assert "already called ANNA" in response.text
    assert User.objects.count() == users


def test_previewing_a_link_uses_nothing_up(cast, client):
    links = [link_in(invitation(cast)), seat_link(cast.storyteller, cast.player)]
    before = everything_stored()

    pages = [client.get(link).text for link in links]

    assert everything_stored() == before
    assert "Take your seat" in pages[1]


def test_renewing_the_invitation_voids_the_old_one(cast, client):
    old, new = link_in(invitation(cast)), link_in(invitation(cast, "post"))

    assert client.post(old, {"name": "Vera"}).status_code == 404
    assert client.post(new, {"name": "Vera"}).status_code == 302


@pytest.mark.parametrize(
    ("name", "value", "start"),
    [
        ("PUBLIC_URL", "https://table.example", "https://table.example/join/"),
        ("LAN_ADDRESS", "192.0.2.7", "http://192.0.2.7:80/join/"),
        ("LAN_ADDRESS", "", "http://localhost/join/"),
    ],
)
def test_an_invitation_names_an_address_that_others_can_reach(cast, settings, name, value, start):
    setattr(settings, name, value)

    dialog = invitation(cast, headers={"host": "localhost"})

    assert link_in(dialog).startswith(start)
    assert ("this computer only" in dialog.text) == (not value)


def test_ones_own_seat_link_signs_in_another_device_once(cast, client):
    link = seat_link(cast.player, cast.player)

    client.post(link)

    assert get_user(client) == cast.player.user
    assert cast.player.html()
    assert Client().post(link).status_code == 404


def test_a_reissued_link_moves_the_seat_and_never_opens_the_account(live, cast, client):
    cast.player.presses("character.create", name="Mara")
    old_device, own_link = live.open(cast.player), seat_link(cast.player, cast.player)

    table = client.post(seat_link(cast.storyteller, cast.player), follow=True)

    assert "Open the sheet" in table.text
    assert get_user(client) != cast.player.user
    old_device.news()
    assert old_device.close_code == SEAT_CHANGED
    assert Client().post(own_link).status_code == 404


def test_a_reissued_link_gives_the_seat_to_the_account_that_opens_it(cast):
    cast.outsider.client.post(seat_link(cast.storyteller, cast.player))

    assert cast.outsider.user.seats.get().name == "Anna"


def test_a_seat_link_warns_before_it_signs_somebody_out(cast):
    link = seat_link(cast.storyteller, cast.player)

    assert "signs them out" in cast.storyteller.client.get(link).text


def test_a_seat_link_expires(cast, client, clock):
    link = seat_link(cast.player, cast.player)

    clock.shift(timedelta(hours=1))

    assert client.post(link).status_code == 404


def test_a_player_cannot_make_a_link_to_another_seat(cast):
    url = reverse("seat-link", args=[cast.table.pk, cast.storyteller.member.pk])

    assert cast.player.client.post(url).status_code == 403


def test_a_chronicle_always_keeps_a_storyteller(cast):
    seat = cast.storyteller.member
    assert not cast.storyteller.tries("member.leave").ok
    assert not cast.storyteller.tries("member.set-role", seat=seat, role="player").ok

    cast.storyteller.presses("member.set-role", seat=cast.player.member, role="storyteller")

    assert cast.player.tries("member.remove", seat=seat).ok


@pytest.mark.parametrize("maker_is_known", [True, False])
@pytest.mark.parametrize("how", ["removed", "leaves", "made a player and back", "seat is moved"])
def test_a_seat_link_lapses_with_its_makers_role(cast, client, how, maker_is_known):
    deputy = cast.seat("Deputy", role=Member.Role.STORYTELLER)
    link = seat_link(deputy, cast.storyteller)
    if not maker_is_known:
        SeatLink.objects.update(made_by=None)
    owners_link = seat_link(cast.storyteller, cast.player)

    if how == "removed":
        cast.storyteller.presses("member.remove", seat=deputy.member)
    elif how == "leaves":
        deputy.presses("member.leave")
    elif how == "seat is moved":
        Client().post(seat_link(cast.storyteller, deputy))
    else:
        for role in ["player", "storyteller"]:
            cast.storyteller.presses("member.set-role", seat=deputy.member, role=role)

    assert client.post(link).status_code == 404
    assert client.post(owners_link).status_code == 302


def test_remove_offers_to_shut_the_doors_that_the_person_knows(cast, client):
    deputy, old = cast.seat("Deputy", role=Member.Role.STORYTELLER), link_in(invitation(cast))
    open_link(cast.chronicle)
    offered = chosen(cast.storyteller.dialog("member.remove", seat=deputy.member))
    assert offered == {"renews_invitation": "on", "revokes_shared_screen": "on"}

    cast.storyteller.presses("member.remove", seat=deputy.member, **offered)

    assert client.post(old, {"name": "Deputy"}).status_code == 404
    watching = reverse("shared-screen", args=[cast.table.pk, cast.chronicle.shared_screen])
    assert client.get(watching).status_code == 404
