import re
from unittest.mock import Mock

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.urls import reverse
from redis import RedisError

from chronicles.live.screens import SEAT_CHANGED
from chronicles.members.models import Chronicle, Member, User
from tests.cast import PASSWORD, Person, make_user
from tests.examples import furnish

NEW = {"new_password1": "another long night", "new_password2": "another long night"}


def use_reset_link(client, text):
    link = re.search(r"/reset/\S+/[\w-]+/", text)[0]
    client.post(client.get(link).url, NEW)
    return link


def test_a_password_is_reset_by_mail_where_there_is_mail(cast, client, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://mail.example"
    cast.player.client.post(reverse("account-email"), {"email": "anna@table.example"})

    for _ in range(3):
        client.post(reverse("password-reset"), {"email": "Anna@table.example"})

    [mail] = mailoutbox
    link = use_reset_link(client, mail.body)
    assert get_user(client) == cast.player.user
    assert "was used" in client.get(link).text


def test_a_reset_is_put_off_in_words_while_redis_is_away(db, client, settings, monkeypatch):
    settings.EMAIL_URL = "smtp://mail.example"
    monkeypatch.setattr(cache, "add", Mock(side_effect=RedisError))

    response = client.post(reverse("password-reset"), {"email": "anna@table.example"})

    assert ("Try again" in response.text, "anna@table.example" in response.text) == (True, True)


def test_without_mail_an_admin_makes_the_link(cast, client, mailoutbox):
    assert (
        "Ask the site’s admin"
        in client.post(reverse("password-reset"), {"email": "a@b.example"}, follow=True).text
    )
    admin = Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client
    action = {"action": "make_reset_links", "_selected_action": cast.player.user.pk}

    use_reset_link(
        client, admin.post(reverse("admin:chronicles_user_changelist"), action, follow=True).text
    )

    assert User.objects.get(pk=cast.player.user.pk).check_password("another long night")
    assert mailoutbox == []


def test_closed_sign_up_leaves_invitations_open(cast, client, settings):
    settings.SIGN_UP_IS_OPEN = False
    account = {"username": "vera", "password1": PASSWORD, "password2": PASSWORD}

    assert client.post(reverse("sign-up"), account).status_code == 403
    assert "Sign up" not in client.get(reverse("home")).text
    assert (
        client.post(reverse("join", args=[cast.chronicle.invitation]), {"name": "Vera"}).status_code
        == 302
    )


def test_a_player_deletes_their_account_and_the_table_goes_on(live, cast):
    own, other = live.open(furnish(cast).player), live.open(cast.storyteller)
    url = reverse("account-delete")

    assert "not your password" in cast.player.client.post(url, {"password": "no"}).text
    cast.player.client.post(url, {"password": PASSWORD})

    own.news()
    assert own.close_code == SEAT_CHANGED
    assert not User.objects.filter(pk=cast.player.user.pk).exists()
    other.assert_is_current()
    assert "Mara" in other.shows("cast")


@pytest.mark.parametrize("has_deputy", [False, True])
def test_a_chronicle_goes_with_its_only_storyteller_who_is_warned(cast, has_deputy):
    furnish(cast)
    if has_deputy:
        cast.seat("Deputy", role=Member.Role.STORYTELLER)
    url = reverse("account-delete")

    assert ("Night City" in cast.storyteller.client.get(url).text) != has_deputy
    cast.storyteller.client.post(url, {"password": PASSWORD})

    assert Chronicle.objects.exists() == has_deputy
