"""What a table costs does not depend on how much has happened at it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicles.feed.models import Line
from tests.examples import data_for, furnished

HOT_PRESSES = ["counter.step", "order.next", "feed.say"]


def queries(cast):
    counts = {}
    for name, person in [("storyteller", cast.storyteller), ("player", cast.player)]:
        person.html()  # The first visit of a day renews the session.
        with CaptureQueriesContext(connection) as captured:
            person.html()
        counts[name] = len(captured)
    for press in HOT_PRESSES:
        data = data_for(press, cast)
        with CaptureQueriesContext(connection) as captured:
            cast.storyteller.presses(press, **data)
        counts[press] = len(captured)
    return counts


def fill_feed(cast, lines):
    """The ORM takes a quarter of a minute to make 100,000, so the database doubles them itself."""
    copied = [f.column for f in Line._meta.concrete_fields if f.name not in ("id", "number")]
    columns = ", ".join(map(connection.ops.quote_name, copied))
    new_id = (
        "gen_random_uuid()" if connection.vendor == "postgresql" else "lower(hex(randomblob(16)))"
    )
    while Line.objects.count() < lines:
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO chronicles_line (id, number, {columns})"
                f" SELECT {new_id}, number + %s, {columns} FROM chronicles_line",
                [Line.objects.first().number],
            )


@pytest.mark.django_db
def test_the_page_and_the_hot_presses_make_as_many_queries_at_a_large_table():
    cast = furnished()
    few = queries(cast)

    for number in range(60):
        cast.player.presses("character.create", name=f"Neonate {number}")
    cast.storyteller.presses("order.add-from-session", **data_for("order.add-from-session", cast))
    fill_feed(cast, 100_000)

    assert queries(cast) == few
