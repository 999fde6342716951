"""The screens of one table that are connected to this process."""

import asyncio
import logging
from collections.abc import Callable, Set
from uuid import UUID

from django.db import DatabaseError

from chronicles.live import garbage, threads
from chronicles.live.drawing import draw
from chronicles.live.publishing import EVERYTHING, MEMBERS
from chronicles.live.screens import SEAT_CHANGED, Screen
from chronicles.live.turns import Turns
from chronicles.live.viewers import Viewer

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 60  # A panel that a bad row breaks stays broken until somebody mends it.

# Who a screen's key stands for at a table, if anybody.
Admit = Callable[[UUID, str], Viewer | None]


class Room:
    """Draws one pass at a time, from committed state, so no frame can overtake a newer one.

    A screen that needs every panel drawn, as each does after a restart, waits until the room has
    one of the `turns` that all rooms share. It is sent signals meanwhile.
    """

    def __init__(self, table_id: UUID, admit: Admit, turns: Turns | None = None) -> None:
        self.table_id = table_id
        self.screens: set[Screen] = set()
        self._admit = admit
        self._unchecked: set[Screen] = set()
        self._task: asyncio.Task[bool] | None = None
        self._turns = turns or Turns()
        self._queueing: asyncio.Task[None] | None = None
        self._has_turn = False
        self._retrying: asyncio.TimerHandle | None = None
        self._broken_passes = 0

    @property
    def is_drawing(self) -> bool:
        return _is_running(self._task) or self._queueing is not None

    def changed(self, topics: Set[str]) -> None:
        if MEMBERS in topics or EVERYTHING in topics:
            self._unchecked |= self.screens
        for screen in self.screens:
            screen.mark_stale(topics)
        self.wake()

    def resync(self, screen: Screen) -> None:
        self._unchecked.add(screen)
        screen.mark_stale({EVERYTHING})
        self.wake()

    def wake(self) -> None:
        if not self._queueing and any(s.needs_everything or s.awaits_check for s in self.screens):
            self._queueing = asyncio.create_task(self._take_turn())
        if not _is_running(self._task) and (self._unchecked or self._due()):
            self._task = asyncio.create_task(self._catch_up())

    def _due(self) -> list[Screen]:
        due = [screen for screen in self.screens if screen.needs_drawing]
        urgent = [screen for screen in due if screen.has_urgent_news]
        return urgent or [screen for screen in due if self._has_turn or not screen.needs_everything]

    def _is_behind(self) -> bool:
        return any(screen.needs_everything for screen in self.screens)

    async def _take_turn(self) -> None:
        async with self._turns.to_draw(self._is_behind):
            if not self._is_behind():  # Otherwise its checks wait for another turn.
                for screen in self.screens:
                    screen.begin_check()
            self._has_turn = True
            self.wake()
            went_well = await self._task if self._task and _is_running(self._task) else True
        self._has_turn, self._queueing = False, None
        if went_well:
            self.wake()

    async def _catch_up(self) -> bool:
        try:
            while self._unchecked or self._due():
                if self._unchecked:
                    await self._check(self._unchecked.pop())
                else:
                    await self._draw()
        except Exception as error:
            is_bug = not isinstance(error, DatabaseError)
            logger.error("A table could not be brought up to date: %s", error, exc_info=is_bug)
            self._unchecked |= self.screens
            self._retry(RETRY_SECONDS)
            return False
        garbage.collect_soon()
        return True

    async def _check(self, screen: Screen) -> None:
        viewer = await threads.reading.run(self._admit, self.table_id, screen.key)
        if screen not in self.screens or viewer == screen.viewer:
            return
        if viewer and viewer.is_storyteller == screen.viewer.is_storyteller:
            screen.viewer = viewer
            screen.mark_stale({EVERYTHING})
            self.wake()
        else:
            self.screens.discard(screen)
            await screen.socket.close(SEAT_CHANGED)

    async def _draw(self) -> None:
        due = self._due()
        urgent = due[0].has_urgent_news
        self._has_turn = self._has_turn and urgent
        stale = {screen: panels for screen in due if (panels := screen.take_stale_panels())}
        if not stale:
            return
        drawn = await threads.reading.run(draw, self.table_id, stale)
        for screen, frame in drawn.frames.items():
            if screen in self.screens:
                await (screen.send(frame) if urgent else screen.send_update(frame))
        for screen in () if urgent else stale:
            await screen.tell_it_is_current()
        if drawn.broken:
            self._broken_passes += 1
            self._retry(min(RETRY_SECONDS * self._broken_passes, LONGEST_RETRY_SECONDS))

    def _retry(self, seconds: float) -> None:
        if self._retrying:
            self._retrying.cancel()
        loop = asyncio.get_running_loop()
        self._retrying = loop.call_later(seconds, self.changed, {EVERYTHING})


def _is_running(task: asyncio.Task[bool] | None) -> bool:
    return task is not None and not task.done()
