import asyncio
from types import SimpleNamespace
from uuid import UUID

import pytest

from chronicles.live import streaming, threads


class CountingScreen:
    counting = is_reading = True
    frames = 0

    async def send(self, frame):
        self.frames += 1


@pytest.mark.parametrize("is_busy", [False, True], ids=["idle", "never without a press"])
@pytest.mark.parametrize(("tables", "times"), [(1, 4), (200, 4), (400, 2), (800, 1)])
def test_a_crowded_process_tells_each_table_less_often_and_forgets_none(
    tables, times, is_busy, monkeypatch
):
    monkeypatch.setattr(threads, "are_busy", lambda: is_busy)
    monkeypatch.setattr(streaming, "PAUSE_SECONDS", 0)
    screens = [CountingScreen() for _ in range(tables)]
    rooms = [SimpleNamespace(table_id=UUID(int=n), screens={s}) for n, s in enumerate(screens)]

    async def twenty_seconds():
        stream = streaming.TimeStream()
        for _ in range(20):
            stream.tick(rooms)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(twenty_seconds())

    assert {screen.frames for screen in screens} == {times}
