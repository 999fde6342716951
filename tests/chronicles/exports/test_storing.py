"""An import is many short transactions, and an export none that a press would wait for."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.db import connections
from django.urls import reverse

from chronicles.counters.models import Counter
from chronicles.exports import actions, batches, reading, storing, writing
from chronicles.feed.models import Line
from chronicles.live import threads
from chronicles.live.presses import Refusal
from chronicles.members import discarding
from chronicles.members.models import Chronicle, Coterie
from tests.cast import everything_stored
from tests.examples import furnished


@pytest.fixture
def cast(transactional_db, monkeypatch):
    monkeypatch.setattr(batches, "ROWS", 2)
    return furnished()


def meanwhile(work):
    """On another connection, which sees only what is committed and waits for any lock."""

    def job():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as threads:
        return threads.submit(job).result()


def with_a_pause_in_the_feed(cast, pause):
    contents = reading.read(writing.export(cast.storyteller.member).encode())
    lines = contents.rows[Line]

    def pausing():
        yield from lines[:2]
        pause()
        yield from lines[2:]

    contents.rows[Line] = pausing()
    return contents


def test_a_press_goes_through_in_the_middle_of_an_export_and_is_not_in_it(cast):
    class File(BytesIO):
        def write(self, piece):
            if b'"chronicles.member"' in piece:
                meanwhile(lambda: cast.player.presses("feed.say", text="Meanwhile"))
            return super().write(piece)

    writing.write(cast.storyteller.member, file := File())

    assert b"Meanwhile" not in file.getvalue()
    assert "Meanwhile" in writing.export(cast.storyteller.member)


def test_in_the_middle_of_an_import_a_press_goes_through_and_nothing_of_it_shows(cast):
    seen = []

    def look():
        cast.player.presses("feed.say", text="Meanwhile")
        seen.append(Line.objects.exclude(table=cast.table).count())
        seen.append("Night City" in cast.outsider.client.get(reverse("home")).text)

    contents = with_a_pause_in_the_feed(cast, lambda: meanwhile(look))
    chronicle = actions.import_chronicle(contents, cast.outsider.user)

    assert seen == [2, False]
    assert cast.outsider.user.seats.get().chronicle == chronicle
    assert not discarding.stand_ins(chronicle)


def test_an_import_that_stalled_until_it_counts_as_abandoned_does_not_go_on(cast, clock):
    before = everything_stored()
    contents = with_a_pause_in_the_feed(cast, lambda: clock.shift(storing.ABANDONED_AFTER))

    with pytest.raises(Refusal, match="interrupted"):
        actions.import_chronicle(contents, cast.outsider.user)

    assert everything_stored() == before


def test_a_file_on_one_line_with_its_keys_sorted_is_the_same_file(cast):
    document = json.loads(writing.export(cast.storyteller.member))

    contents = reading.read(json.dumps(document, sort_keys=True).encode())
    copy = actions.import_chronicle(contents, cast.outsider.user)

    assert Chronicle.objects.get(pk=copy.pk).table.lines.count() == cast.table.lines.count()


def test_a_pointer_to_a_row_that_is_stored_later_is_filled_in(cast, monkeypatch):
    """As it must be where models point at each other."""
    waits_for = storing._waits_for
    monkeypatch.setattr(
        storing,
        "_waits_for",
        lambda model, left: (
            model is Coterie,
            *waits_for(model, [m for m in left if m != Coterie]),
        ),
    )
    contents = reading.read(writing.export(cast.storyteller.member).encode())

    copy = actions.import_chronicle(contents, cast.outsider.user)

    haven = Counter.objects.get(table=copy.pk, name="Haven")
    assert haven.coterie == copy.coteries.get(name="Anarchs")


def test_a_batch_waits_for_a_press_that_is_under_way():
    order = []

    def press():
        time.sleep(0.05)
        order.append("press")

    def work():
        next(batches.batches([{}] * batches.ROWS))
        order.append("batch")

    async def both():
        await asyncio.gather(threads.writing.run(press), asyncio.to_thread(work))

    asyncio.run(both())

    assert order == ["press", "batch"]
