"""A plain form that is sent twice counts once, whether or not the first answer arrived."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from chronicles.members import accounts, seats
from chronicles.members.first_admin import first_admin_path
from chronicles.members.models import Chronicle, SeatLink, User
from chronicles.receipts.middleware import COUNTS_ONCE_FOR
from tests.cast import PASSWORD, everything_stored

NEW = "another long night"
ACCOUNT = {"username": "vera", "password1": NEW, "password2": NEW}
CHANGE = {"new_password1": NEW, "new_password2": NEW}
OF_SIGNING_IN = ("sessions.Session", "chronicles.User")


class Browser:
    """Has a form open, and sends it as often as it is told to."""

    def __init__(self, page, fields=(), *, user=None, action=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.page, self.fields, self.action = page, dict(fields), action
        self.open()

    def open(self):
        response = self.client.get(self.page, follow=True)
        token = BeautifulSoup(response.text, "html.parser").select_one("[name=csrfmiddlewaretoken]")
        self.fields["csrfmiddlewaretoken"] = token["value"]
        self.action = self.action or response.wsgi_request.path

    def send(self, *, answer_is_lost=False):
        client = Client(enforce_csrf_checks=True) if answer_is_lost else self.client
        client.cookies = deepcopy(self.client.cookies)
        return client.post(self.action, deepcopy(self.fields))


def join(cast):
    return Browser(reverse("join", args=[cast.chronicle.invitation]), {"name": "Vera"})


def take_seat(cast):
    link = seats.make_link(cast.player.member, lasts=SeatLink.REISSUED_LASTS, reissued=True)
    return Browser(link)


def sign_up(cast):
    return Browser(reverse("sign-up"), ACCOUNT)


def sign_in(cast):
    return Browser(
        reverse("sign-in"), {"username": cast.player.user.username, "password": PASSWORD}
    )


def first_admin(cast):
    return Browser(first_admin_path(), ACCOUNT)


def add_password(cast):
    return Browser(reverse("account"), ACCOUNT, user=accounts.make_guest("Vera"))


def change_password(cast):
    return Browser(reverse("account"), {"old_password": PASSWORD, **CHANGE}, user=cast.player.user)


def reset_password(cast):
    return Browser(accounts.reset_path(cast.player.user), CHANGE)


def create(cast):
    return Browser(
        reverse("chronicle-new"), {"name": "Prague", "kind": "v5"}, user=cast.player.user
    )


def open_example(cast):
    return Browser(reverse("home"), user=cast.outsider.user, action=reverse("example"))


def import_chronicle(cast):
    export = cast.storyteller.client.get(reverse("chronicle-export", args=[cast.table.pk]))
    file = SimpleUploadedFile("night-city.json", export.getvalue())
    return Browser(reverse("chronicle-import"), {"file": file}, user=cast.player.user)


def delete_chronicle(cast):
    page = reverse("chronicle-delete", args=[cast.table.pk])
    return Browser(page, {"confirmation": "Night City"}, user=cast.storyteller.user)


def delete_account(cast):
    return Browser(reverse("account-delete"), {"password": PASSWORD}, user=cast.player.user)


def sign_out(cast):
    return Browser(reverse("account"), user=cast.player.user, action=reverse("sign-out"))


def copy_game(cast):
    action = reverse("game-copy", args=["pig"])
    return Browser(reverse("account"), user=cast.player.user, action=action)


SIGNING_IN = [
    *(join, take_seat, sign_up, sign_in, first_admin),
    *(add_password, change_password, reset_password),
]
OTHERS = [
    *(create, open_example, import_chronicle, copy_game),
    *(delete_chronicle, delete_account, sign_out),
]


def stored():
    rows = {name: rows for name, rows in everything_stored().items() if name not in OF_SIGNING_IN}
    return rows, User.objects.count()


@pytest.mark.parametrize("answer_is_lost", [True, False])
@pytest.mark.parametrize("form", SIGNING_IN + OTHERS)
def test_a_form_sent_twice_counts_once_and_leads_to_the_same_place(cast, form, answer_is_lost):
    browser = form(cast)
    first = browser.send(answer_is_lost=answer_is_lost)
    after_first = stored()

    second = browser.send()

    assert (first.status_code, second.status_code, second.url) == (302, 302, first.url)
    assert stored() == after_first
    assert get_user(browser.client).pk == first.wsgi_request.user.pk


@pytest.mark.parametrize("form", SIGNING_IN)
def test_a_stranger_who_sends_the_same_fields_is_not_let_in(cast, form):
    browser, stranger = form(cast), Browser(reverse("sign-in"))
    browser.send(answer_is_lost=True)

    stranger.client.post(browser.action, browser.fields)

    assert not get_user(stranger.client).is_authenticated


@pytest.mark.parametrize("form", [join, take_seat, sign_up])
def test_somebody_whose_answer_was_lost_gets_in_from_a_fresh_copy_of_the_form(cast, form, clock):
    browser = form(cast)
    first = browser.send(answer_is_lost=True)
    clock.shift(timedelta(hours=2))

    browser.open()

    assert browser.send().url == first.url
    assert get_user(browser.client) == first.wsgi_request.user


def test_a_spent_seat_link_and_a_taken_name_stay_closed_to_another_browser(cast):
    seat, name = take_seat(cast), join(cast)
    seat.send(answer_is_lost=True)
    name.send(answer_is_lost=True)
    stranger = join(cast)

    assert "already called Vera" in stranger.send().text
    assert stranger.client.get(seat.page).status_code == 404


def test_a_lost_sign_in_is_void_once_the_password_has_changed(cast):
    browser = sign_in(cast)
    browser.send(answer_is_lost=True)
    change_password(cast).send()

    browser.send()

    assert not get_user(browser.client).is_authenticated


def test_a_fresh_form_or_a_much_later_one_counts_anew(cast, clock):
    browser = create(cast)
    browser.send()
    browser.open()
    browser.send()
    clock.shift(COUNTS_ONCE_FOR)
    browser.send()

    assert Chronicle.objects.filter(name="Prague").count() == 3


@pytest.mark.parametrize("form", [join, take_seat, sign_up, create])
def test_two_taps_that_arrive_together_count_once(transactional_db, cast, form):
    browser = form(cast)

    def tap(_):
        try:
            return browser.send(answer_is_lost=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(tap, range(2))

    assert (first.status_code, second.status_code, second.url) == (302, 302, first.url)
    assert first.wsgi_request.user.pk == second.wsgi_request.user.pk is not None
