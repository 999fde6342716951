"""Only actions write, and a table's rows only under its lock.

test_every_press.py holds every press to that. These are the other ways to a table's rows.
"""

import ast
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from chronicles.members import guests, seats
from chronicles.timers import tasks as timers
from fecht.phases.models import PhaseList
from safety import tasks as safety
from tests.cast import PASSWORD, Person, make_user
from tests.chronicles.sheets.test_files import LEDGER
from tests.chronicles.sheets.test_import import confirm, preview
from tests.examples import furnish
from tests.fecht.scenes import types
from tests.routes import routes_with
from tests.server import ROOT
from tests.tabletwin.test_admin import edit, url
from tests.writes import NO_ACTIONS, writes_watched

WRITING = {"save", "create", "delete", "bulk_create", "bulk_update", "get_or_create"}
WRITING |= {"update_or_create"}
ACCOUNTS = {"chronicles/members/account_views.py", "chronicles/members/forms.py"}


def test_no_view_press_form_or_command_calls_the_orm_to_write():
    found = []
    for package in ["chronicles", "safety", "initiative", "fecht", "tabletwin"]:
        for path in (ROOT / package).rglob("*.py"):
            name = path.relative_to(ROOT)
            is_for_accounts = name.as_posix() in ACCOUNTS
            if is_for_accounts or not any(map(NO_ACTIONS.fullmatch, name.with_suffix("").parts)):
                continue
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            imported = {n.asname or n.name for n in nodes if isinstance(n, ast.alias)}
            found += [
                f"{name}:{node.lineno}"
                for node in nodes
                if isinstance(node, ast.Attribute)
                and node.attr in WRITING
                and getattr(node.value, "id", "") not in imported
            ]

    assert found == []


def test_posting_to_any_route_of_a_table_writes_only_under_its_lock(cast):
    furnish(cast)
    known = {"member_id": cast.player.member.pk, "list_id": PhaseList.objects.first().pk}
    routes = routes_with("table_id", table_id=cast.table.pk, **known)
    fields = {"name": "Prague", "confirmation": "Prague"}
    deleting_last = sorted(routes, key=lambda route: ("list_id" not in route[1], route[0]))
    deleting_last.sort(key=lambda route: "delete" in route[0])
    client = cast.storyteller.client

    with writes_watched() as writes:
        for name, arguments in deleting_last:
            client.post(reverse(name, kwargs=arguments), fields)

    assert {write.split()[0] for write in writes} >= {
        "chronicles.tables.actions",
        "chronicles.members.actions",
        "chronicles.members.discarding",
        "fecht.phases.actions",
    }


def join(cast):
    cast.outsider.client.post(reverse("join", args=[cast.chronicle.invitation]), {"name": "Una"})


def take_a_seat(cast):
    link = seats.make_link(cast.player.member, lasts=timedelta(hours=1), reissued=True)
    cast.outsider.client.post(link)


def merge_a_guest(cast):
    guests.merge(cast.player.user, cast.outsider.user)


def delete_an_account(cast):
    client = cast.player.client
    client.post(reverse("account-delete"), {"password": PASSWORD, "confirmation": PASSWORD})


def import_a_sheet(cast):
    confirm(cast.player, preview(cast.player, LEDGER))


def speak_in_a_fecht(cast):
    types(cast.player, "!say I strike for !`1d6`")


def use_the_admin(cast):
    client = Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client
    counter = cast.table.counters.first()
    edit(client, counter, name="Peril")
    client.post(url(type(counter), "delete", counter.pk), {"post": "yes"})


WAYS = [join, take_a_seat, merge_a_guest, delete_an_account, import_a_sheet, speak_in_a_fecht]


@pytest.mark.parametrize("way", [*WAYS, use_the_admin])
def test_any_other_way_writes_only_under_the_lock(cast, way):
    furnish(cast)

    with writes_watched() as writes:
        way(cast)

    assert writes


@pytest.mark.parametrize("task", [safety.purge_signals, timers.tick])
def test_a_periodic_task_writes_only_under_the_lock(cast, clock, task):
    cast.storyteller.presses("timer.start", counts="down", minutes=1)
    cast.storyteller.presses("signal.raise", kind="check-in")
    clock.shift(timedelta(days=31))

    with writes_watched() as writes:
        task()

    assert writes


def test_the_watch_notices_a_write_without_the_lock(cast):
    with pytest.raises(AssertionError, match="without the lock"), writes_watched():
        cast.table.sessions.create(
            number=1, started_at=timezone.now(), table_paused_for=timedelta()
        )
