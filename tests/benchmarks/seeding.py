"""Fills a site with copies of the example chronicle, six people at each."""

import json
from pathlib import Path

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from chronicles.members import accounts
from chronicles.members import actions as members
from tabletwin.demo import make_example


def signed_in(user):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def lay_table():
    table = make_example(accounts.make_guest("Storyteller"))
    for name in ["Player 4", "Player 5"]:
        members.join(table.chronicle, accounts.make_guest(name), name)
    return {
        "id": str(table.pk),
        "sessions": [signed_in(member.user) for member in table.chronicle.members.all()],
        "characters": [str(character.pk) for character in table.characters.all()],
        "counter": str(table.counters.get().pk),
    }


@transaction.atomic
def seed(tables, path):
    Path(path).write_text(json.dumps([lay_table() for _ in range(tables)]))
