from datetime import timedelta

import pytest
from django.urls import reverse

from chronicles.members.first_admin import first_admin_path
from chronicles.members.models import User
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "Vera", "password1": PASSWORD, "password2": PASSWORD}


def sign_in(client, username="vera", password=PASSWORD):
    return client.post(reverse("sign-in"), {"username": username, "password": password})


def test_a_new_account_is_offered_the_example_in_one_press(client):
    home = client.post(reverse("sign-up"), ACCOUNT, follow=True)
    assert "Open the example chronicle" in home.text

    table = client.post(reverse("example"), follow=True)

    assert "Danger" in table.text
    assert User.objects.get(username="Vera").seats.get().is_storyteller


def test_a_username_is_the_same_in_any_case(client):
    User.objects.create_user("Vera", password=PASSWORD)

    refused = client.post(reverse("sign-up"), ACCOUNT | {"username": "VERA"})

    assert "That username is taken." in refused.text
    assert 'value="VERA"' in refused.text
    assert sign_in(client, "vERA").status_code == 302


def test_signing_in_is_throttled_for_ten_minutes(client, clock):
    User.objects.create_user("Vera", password=PASSWORD)
    for username in ["vera", "Vera", "VERA", "vEra", "veRa"]:
        sign_in(client, username, "wrong")

    locked = sign_in(client)
    assert (locked.status_code, "Wait ten minutes" in locked.text) == (429, True)
    clock.shift(timedelta(minutes=10, seconds=1))
    assert sign_in(client).status_code == 302


def test_changing_a_password_needs_the_old_one(cast, client):
    new = {"new_password1": "another long night", "new_password2": "another long night"}

    assert (
        cast.player.client.post(reverse("account"), {"old_password": "no", **new}).status_code
        == 200
    )
    home = cast.player.client.post(
        reverse("account"), {"old_password": PASSWORD, **new}, follow=True
    )

    assert "Night City" in home.text
    assert sign_in(client, cast.player.user.username, "another long night").status_code == 302


def test_a_guest_adds_a_password_later_and_keeps_their_seat(cast, client):
    client.post(reverse("join", args=[cast.chronicle.invitation]), {"name": "Vera"})

    client.post(reverse("account"), ACCOUNT)
    client.post(reverse("sign-out"))
    sign_in(client)

    assert client.get(cast.chronicle.get_absolute_url()).status_code == 200


def test_the_first_admin_link_works_once(client):
    path = first_admin_path()
    assert client.get(path[:-3] + "xx/").status_code == 404
    assert client.get(path).status_code == 200

    client.post(path, ACCOUNT)

    assert client.get(reverse("admin:index")).status_code == 200
    assert client.post(path, ACCOUNT | {"username": "second"}).status_code == 404
    assert first_admin_path() is None
