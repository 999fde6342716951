from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Count, F, Value, Window

from chronicles.feed.models import Line
from chronicles.live.prepared import prepared
from chronicles.live.snapshots import Snapshot, loader
from chronicles.sheets.models import Character
from tests.cast import Cast

QUERIES = {
    "two arguments": lambda table, n: Line.objects.filter(number__gt=n, table=table).reverse(),
    "a constant": lambda table, n: Line.objects.filter(table=table, number__gt=n, kind="message"),
    "one argument twice": lambda table, n: Line.objects.filter(
        table=table, whisper_with__chronicle=table, number__lte=n
    ),
    "a slice of one column": lambda table, n: Line.objects.filter(table=table, number__gt=n).only(
        "text"
    )[:1],
    "a per cent sign": lambda table, n: Line.objects.filter(table=table, number__gt=n).annotate(
        odd=F("number") % 2, marks=Value("%s 100%")
    ),
    "a join": lambda table, n: Character.objects.filter(
        table=table, table__lines__number=n
    ).select_related("player"),
    "a window": lambda table, n: (
        Line.objects.filter(table=table).annotate(all=Window(Count("pk"))).filter(all__gt=n)
    ),
}


def contents(row):
    fields = {name: value for name, value in vars(row).items() if name != "_state"}
    return fields | {name: contents(other) for name, other in row._state.fields_cache.items()}


def played(cast, words):
    cast.player.presses("character.create", name=words)
    cast.player.presses("feed.say", text=words, whisper_with=cast.player.member)
    for word in words.split():
        cast.storyteller.presses("feed.say", text=word)
    return cast.table.pk


@pytest.mark.django_db
@pytest.mark.parametrize("build", QUERIES.values(), ids=QUERIES)
def test_a_prepared_query_gives_the_orms_rows_for_any_arguments(build, django_assert_num_queries):
    query, tables = prepared(build), [played(Cast(), words) for words in ("a b c", "d e f g")]

    for arguments in [(tables[0], 1), (tables[1], 2), (tables[0], 3)]:
        with django_assert_num_queries(1):
            found = list(map(contents, query(*arguments)))
        assert found == list(map(contents, build(*arguments))) != []


def test_a_prepared_query_runs_on_the_connection_of_whichever_thread_calls_it(transactional_db):
    query, table = prepared(QUERIES["a constant"]), played(Cast(), "a b")
    here = query(table, 0)

    with ThreadPoolExecutor(1) as thread:
        there = thread.submit(query, table, 0).result()
        thread.submit(lambda: connection.close()).result()

    assert there == here != []


def hidden_unless(test):
    def build(table, value):
        rows = Line.objects.filter(table=table)
        return rows if test(value) else rows.exclude(storytellers_only=True)

    return build


MISUSES = {
    "a condition": hidden_unless(bool),
    "a comparison": hidden_unless(lambda value: value == "storyteller"),
    "an order": hidden_unless(lambda value: value > 0),
    "a look-up": hidden_unless(lambda value: value in {1, 2}),
    "is not None": hidden_unless(lambda value: value is not None),
    "text": lambda table, value: Line.objects.filter(table=table, text=f"{value}"),
    "a condition and a filter": lambda table, value: hidden_unless(bool)(table, value).filter(
        veiled=value
    ),
}


@pytest.mark.parametrize("build", MISUSES.values(), ids=MISUSES)
def test_using_an_argument_as_anything_but_a_filters_value_raises(cast, build):
    with pytest.raises(TypeError):
        prepared(build)(cast.table.pk, False)
    with pytest.raises(TypeError):
        Snapshot(cast.table.pk).of(loader(build), False)


def test_none_or_a_value_of_another_type_raises(cast):
    query = prepared(QUERIES["two arguments"])
    with pytest.raises(TypeError, match="None"):
        query(cast.table.pk, None)
    query(cast.table.pk, 1)

    for other in [None, "1"]:
        with pytest.raises(TypeError, match="takes"):
            query(cast.table.pk, other)
