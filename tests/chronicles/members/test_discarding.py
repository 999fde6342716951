import pytest
from django.db import connection
from django.urls import reverse

from chronicles.feed.models import Line
from chronicles.members import accounts, discarding, seats
from chronicles.members.models import Chronicle, SeatLink, User
from chronicles.shared_screen.actions import open_link
from chronicles.tables import actions
from tabletwin.tasks import clear_discarded
from tests.cast import Person, everything_stored, make_user
from tests.examples import furnished


@pytest.fixture
def cast(db, monkeypatch):
    """Its chronicle counts as a large one."""
    monkeypatch.setattr(discarding, "ROWS_AT_ONCE", 5)
    monkeypatch.setattr(discarding, "PAUSE_SECONDS", 0)
    return furnished()


def clear_all():
    for _ in range(100):
        clear_discarded()
    assert not Chronicle.objects.exclude(discard_after=None)


def by_its_storyteller(cast, admin):
    actions.delete(cast.chronicle)


def with_its_storytellers_account(cast, admin):
    accounts.delete(cast.storyteller.user)


def by_an_admin(cast, admin):
    admin.post(reverse("admin:chronicles_chronicle_delete", args=[cast.table.pk]), {"post": "yes"})


@pytest.mark.parametrize("delete", [by_its_storyteller, with_its_storytellers_account, by_an_admin])
def test_a_large_chronicle_is_out_of_reach_before_its_rows_are_cleared(cast, delete):
    admin = Person(cast.table, make_user("Admin", is_staff=True, is_superuser=True)).client
    open_link(cast.chronicle)
    ways_in = [
        cast.chronicle.get_absolute_url(),
        reverse("join", args=[cast.chronicle.invitation]),
        reverse("shared-screen", args=[cast.table.pk, cast.chronicle.shared_screen]),
        seats.make_link(cast.player.member, lasts=SeatLink.OWN_LASTS),
    ]

    delete(cast, admin)

    assert Line.objects.exists()
    assert {cast.player.client.get(path).status_code for path in ways_in} == {404}
    assert not cast.player.tries("feed.say", text="Anybody?").ok
    assert "Night City" not in cast.player.client.get(reverse("home")).text
    for model in ("chronicle", "member", "line", "character"):
        listing = admin.get(reverse(f"admin:chronicles_{model}_changelist"))
        assert listing.context["cl"].result_count == 0


def test_its_rows_go_a_few_at_a_time_and_nothing_else_goes(cast):
    neighbours = furnished(copy=1)
    people = set(User.objects.all())
    lines = neighbours.table.lines.count()
    deleted = []

    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(f'DELETE FROM "{Line._meta.db_table}"'):
            deleted.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(note):
        actions.delete(cast.chronicle)
        clear_all()

    assert (sum(deleted), max(deleted)) == (lines, 5)
    assert str(cast.table.pk) not in repr(everything_stored())
    assert set(User.objects.all()) == people
    assert neighbours.table.lines.count() == lines
