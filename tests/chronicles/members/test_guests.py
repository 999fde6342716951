from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from chronicles.members import accounts, actions
from chronicles.members.models import User
from tests.cast import PASSWORD, Person
from tests.safety.scenes import chosen

NEW = {"password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def guest(cast):
    user = accounts.make_guest("Vera")
    return Person(cast.table, user, actions.join(cast.chronicle, user, "Vera"))


def sign_in(client, username, **fields):
    return client.post(reverse("sign-in"), {"username": username, "password": PASSWORD, **fields})


def test_a_guest_who_keeps_coming_keeps_their_seat_past_a_year(guest, clock):
    for _ in range(3):
        response = guest.client.get(guest.table.chronicle.get_absolute_url())
        assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
        clock.shift(timedelta(days=300))

    assert guest.html()


def test_a_signal_by_post_renews_no_session(guest, clock):
    assert guest.html()
    before = list(Session.objects.values_list())
    clock.shift(timedelta(days=2))

    guest.client.post(
        reverse("press", args=[guest.table.pk]), {"press": "signal.raise", "kind": "x-card"}
    )

    assert guest.table.signals.exists()
    assert list(Session.objects.values_list()) == before


def test_signing_in_takes_a_guests_seat_answers_and_games_along(cast, guest):
    guest.presses("limits.save-lines", torture="line")
    guest.client.post(reverse("game-copy", args=["pig"]))
    assert "the seat of Vera in Night City" in guest.client.get(reverse("sign-in")).text

    sign_in(guest.client, cast.outsider.user.username)

    assert cast.outsider.user.seats.get() == guest.member
    assert chosen(guest.dialog("limits.save-lines")) == {"torture": "line"}
    assert cast.outsider.user.designs.count() == 1


def test_a_reset_link_takes_the_seat_along_too(cast, guest):
    form = guest.client.get(accounts.reset_path(cast.outsider.user)).url

    guest.client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})

    assert get_user(guest.client).seats.get() == guest.member


def test_the_admins_sign_in_page_sends_a_guest_to_the_one_that_keeps_seats(guest):
    assert guest.client.get(reverse("admin:login")).url.startswith(reverse("sign-in"))
    assert Client().get(reverse("admin:login")).status_code == 200


def test_a_seat_that_cannot_come_along_is_left_only_by_choice(cast, guest):
    refused = sign_in(guest.client, cast.player.user.username)
    assert "cannot hold both seats" in refused.text
    assert get_user(guest.client) == guest.user

    sign_in(guest.client, cast.player.user.username, leaves_seats="on")

    assert get_user(guest.client) == cast.player.user
    assert guest.user.seats.exists()


@pytest.mark.parametrize("typed", ["élodie", "ÉLODIE", "E\u0301lodie"])
def test_a_username_is_one_in_any_case_and_any_alphabet(db, typed):
    Client().post(reverse("sign-up"), {"username": "Élodie", **NEW})

    assert "is taken" in Client().post(reverse("sign-up"), {"username": typed, **NEW}).text
    assert sign_in(Client(), typed).wsgi_request.user == User.objects.get()


def test_an_account_holds_only_so_many_chronicles_and_those_it_has_still_open(cast, monkeypatch):
    monkeypatch.setattr(actions, "MOST_CHRONICLES", 1)
    client = cast.storyteller.client
    export = client.get(reverse("chronicle-export", args=[cast.table.pk])).getvalue()

    answers = [
        client.post(reverse("chronicle-new"), {"name": "Prague", "kind": "v5"}),
        client.post(reverse("example")),
        client.post(reverse("game-play", args=["pig"])),
        client.post(reverse("chronicle-import"), {"file": SimpleUploadedFile("a.json", export)}),
    ]

    assert ["at most 1 chronicles" in answer.text for answer in answers] == [True] * 4
    assert cast.storyteller.user.seats.count() == 1
    assert cast.storyteller.html()
