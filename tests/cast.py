"""The fixed cast: a storyteller, two players and an outsider."""

from functools import cached_property
from itertools import count
from uuid import uuid4

from bs4 import BeautifulSoup
from django.apps import apps
from django.test import Client
from django.urls import reverse

from chronicles.members import actions as members
from chronicles.members.models import Chronicle, User
from chronicles.screen import frames
from chronicles.screen.dispatcher import dispatch
from chronicles.tables.actions import open_table
from chronicles.tables.models import LastChange

PASSWORD = "a long night in Prague"
USER_IDS = count(10**6, 1000)  # Never used twice, so that stored copies of casts can share a site.


def make_user(name, **fields):
    return User.objects.create_user(
        f"{name}-{uuid4().hex[:8]}", None, PASSWORD, name=name, id=next(USER_IDS), **fields
    )


def as_fields(data):
    """Rows stand for their ids, as they do in a form."""

    def text(value):
        return str(getattr(value, "pk", value))

    return {
        name: [text(v) for v in value] if isinstance(value, list) else text(value)
        for name, value in data.items()
    }


def everything_stored():
    """But for the time at which a table was last locked, which a refused form moves too."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
        if model is not LastChange
    }


class Person:
    def __init__(self, table, user, member=None):
        self.table, self.user, self.member = table, user, member

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client

    def tries(self, press, /, **data):
        fields = frames.form_data({"press": press, **as_fields(data)})
        return dispatch(self.table.pk, self.user.pk, fields)

    def presses(self, press, /, **data):
        reply = self.tries(press, **data)
        assert reply.ok, reply
        return reply

    def html(self):
        response = self.client.get(reverse("table", args=[self.table.pk]))
        assert response.status_code == 200
        return response.text

    def page(self):
        return BeautifulSoup(self.html(), "html.parser")

    def reads(self, panel):
        """The words on a panel of a fresh page."""
        return " ".join(self.page().find(id=f"panel-{panel}").get_text(" ").split())

    def dialog(self, press, /, **rows):
        return self.client.get(reverse("dialog", args=[self.table.pk, press]), as_fields(rows))


class Cast:
    def __init__(self, kind=Chronicle.Kind.V5):
        user = make_user("Storyteller")
        self.table = open_table(user, "Night City", kind)
        self.chronicle = self.table.chronicle
        self.storyteller = Person(self.table, user, self.chronicle.members.get())
        self.player = self.seat("Anna")
        self.other_player = self.seat("Ben")
        self.outsider = Person(self.table, make_user("Outsider"))

    @property
    def seated(self):
        return [self.storyteller, self.player, self.other_player]

    def seat(self, name, **role):
        user = make_user(name)
        return Person(self.table, user, members.join(self.chronicle, user, name, **role))
