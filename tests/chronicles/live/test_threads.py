import asyncio
from threading import Event

import pytest

from chronicles.live import threads


@pytest.mark.parametrize(("only_to", "awaited"), [(None, 2), ("press", 1), ("other", 0)])
def test_giving_way_waits_for_all_work_or_only_for_that_of_one_kind(monkeypatch, only_to, awaited):
    pool, finished, waited_for = threads.Threads("test", 1), Event(), []
    monkeypatch.setattr(threads, "wait", lambda futures, timeout: waited_for.extend(futures))
    work = {"press": lambda: finished.wait(10), "presence": lambda: None, "other": lambda: None}

    async def give_way():
        running = asyncio.gather(pool.run(work["press"]), pool.run(work["presence"]))
        await asyncio.sleep(0)
        pool.give_way(only_to=work.get(only_to))
        finished.set()
        await running

    asyncio.run(give_way())

    assert len(waited_for) == awaited
