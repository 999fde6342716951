import asyncio
import gc
from threading import Event

import pytest

from chronicles.live import garbage, threads


@pytest.fixture
def collected(monkeypatch):
    generations = []
    monkeypatch.setattr(gc, "collect", generations.append)
    monkeypatch.setattr(gc, "get_threshold", lambda: (4000, 10, 1000))
    return generations


async def after_a_pass():
    garbage.collect_soon()
    await asyncio.sleep(0.02)


@pytest.mark.parametrize(
    ("counts", "generations"),
    [((999, 11, 1001), []), ((1001, 10, 1000), [0]), ((1001, 11, 0), [1]), ((1001, 0, 1001), [2])],
)
def test_between_presses_the_oldest_generation_that_is_due_is_collected(
    collected, monkeypatch, counts, generations
):
    monkeypatch.setattr(gc, "get_count", lambda: counts)

    asyncio.run(after_a_pass())

    assert collected == generations


def test_nothing_is_collected_while_a_press_is_under_way(collected, monkeypatch):
    monkeypatch.setattr(gc, "get_count", lambda: (2000, 0, 0))
    finished = Event()

    async def beside_a_press():
        press = asyncio.create_task(threads.writing.run(finished.wait, 10))
        await after_a_pass()
        finished.set()
        await press

    asyncio.run(beside_a_press())

    assert collected == []
