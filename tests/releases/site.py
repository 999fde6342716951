"""The site that the first release (commit 4aa6535) stored in `first/`. Never edit those files.

Its Custom chronicle was left at 19:30 on 1 January 2030, half an hour before the `clock` fixture.
It has two storytellers, the players Anna, Ben (a guest) and Élodie, sheets of every book, rolls,
whispers, a running order, a fecht in mid-turn, a published and an open safety round, a workshop
game and a match. `held.json` has what people held outside the database: links and a cookie.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from chronicles.members.models import User
from chronicles.tables.models import Table
from tabletwin.backups import archive, restoring
from tests.cast import Person

FILES = Path(__file__).with_name("first")
HELD = json.loads((FILES / "held.json").read_text())


def unpacked(name):
    return gzip.decompress((FILES / f"{name}.gz").read_bytes())


def load_database():
    """Replace the test database with the release's own, on whichever kind the tests run."""
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        connection.connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        connection.connection.execute(unpacked("postgresql.sql"))
        return
    with closing(sqlite3.connect(":memory:")) as released:
        released.deserialize(unpacked("tabletwin.sqlite3"))
        released.backup(connection.connection)


def load_backup():
    restoring.restore(FILES / "backup.zip", archive.read_manifest(FILES / "backup.zip"))


class ReleasedCast:
    def __init__(self):
        self.table = Table.objects.get()
        self.chronicle = self.table.chronicle
        self.storyteller, self.deputy = self.seat("Storyteller"), self.seat("Deputy")
        self.player, self.guest = self.seat("Anna"), self.seat("Ben")
        self.accented = self.seat("Élodie")
        self.outsider = Person(self.table, User.objects.get(name="Outsider"))

    def seat(self, name):
        member = self.chronicle.members.get(name=name)
        return Person(self.table, member.user, member)
