"""Sends the server's time to the screens on which a timer runs, so that their clocks stay true."""

import asyncio
import json
from collections.abc import Sequence
from math import ceil

from chronicles.live import clock, threads
from chronicles.live.rooms import Room

EVERY_TICKS = 5
# A screen counts by itself between frames. So a crowded process tells each table less often,
# rather than keep presses waiting.
ROOMS_A_TICK = 40
ROOMS_AT_ONCE = 2
PAUSE_SECONDS = 0.04
_MOST_DEFERRALS = 4


class TimeStream:
    def __init__(self) -> None:
        self._ticks = 0
        self._sending: set[asyncio.Task[None]] = set()

    def tick(self, rooms: Sequence[Room]) -> None:
        """Rooms take turns by their ids alone, so a frame's timing betrays no hidden timer."""
        self._ticks += 1
        every = max(EVERY_TICKS, ceil(len(rooms) / ROOMS_A_TICK))
        due = [room for room in rooms if (room.table_id.int + self._ticks) % every == 0]
        self._sending.add(task := asyncio.create_task(self._send(due)))
        task.add_done_callback(self._sending.discard)

    async def _send(self, rooms: list[Room]) -> None:
        for number, room in enumerate(rooms, start=1):
            frame = json.dumps({"now": clock.now()})
            for screen in list(room.screens):
                if screen.counting and screen.is_reading:
                    await screen.send(frame)
            if number % ROOMS_AT_ONCE == 0:
                await _pause()


async def _pause() -> None:
    """Up to twice as long for a press that is under way, which has to share the GIL with this."""
    await asyncio.sleep(PAUSE_SECONDS)
    for _ in range(_MOST_DEFERRALS):
        if not threads.are_busy():
            return
        await asyncio.sleep(PAUSE_SECONDS / _MOST_DEFERRALS)
