"""What the order does with an entry hangs on a key, never on the words of its working."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from chronicles.exports import upgrades
from initiative.models import Entry
from tests.cast import Cast

RELEASED = {
    "typed in": "typed",
    "Ranged combat": "step",
    "type one, or move them by hand": "to-be-typed",
    "Composure 3 + Awareness 2": "",
}


@pytest.mark.parametrize(("kind", "rule"), [("v5", "who-goes-first"), ("v20", "by-hand")])
def test_filling_again_keeps_what_the_storyteller_said_however_it_is_worded(db, kind, rule):
    storyteller = Cast(kind).storyteller
    Entry.objects.create(table=storyteller.table, custom_name="Fire", position=0)
    storyteller.presses("order.fill", rule=rule)
    storyteller.presses("order.number", entry=Entry.objects.get(), number=2)
    Entry.objects.update(working="In other words")

    storyteller.presses("order.fill", rule=rule)

    assert Entry.objects.get().number == 2


def test_released_entries_get_their_keys_in_the_database_and_in_an_export(cast):
    rows = [{"working": working} for working in RELEASED]
    for row in rows:
        Entry.objects.create(table=cast.table, custom_name="Fire", position=0, **row)
        upgrades.bring_forward(row, "initiative.entry", 1)

    migration = import_module("initiative.migrations.0002_entry_basis")
    migration.key_by_working(apps, SimpleNamespace(connection=connection))

    assert dict(Entry.objects.values_list("working", "basis")) == RELEASED
    assert {row["working"]: row["basis"] for row in rows} == RELEASED
