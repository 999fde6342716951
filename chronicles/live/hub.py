"""This process's one subscriber to the channel layer. It hands each change to its table's room."""

import asyncio
import logging
from typing import Any
from uuid import UUID

from chronicles.live import publishing
from chronicles.live.publishing import GROUP, TICK
from chronicles.live.rooms import Admit, Room
from chronicles.live.screens import Screen

logger = logging.getLogger(__name__)

RENEW_SECONDS = 3600  # A layer forgets a group's members after a day.


class Hub:
    def __init__(self, admit: Admit) -> None:
        self.rooms: dict[UUID, Room] = {}
        self._admit = admit
        self._subscribed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def join(self, table_id: UUID, screen: Screen) -> Room:
        """The screen's first frame is drawn after subscribing, so no change falls between."""
        if not self._tasks:
            self._tasks.append(asyncio.create_task(self._listen()))
        await self._subscribed.wait()
        room = self.rooms.setdefault(table_id, Room(table_id, self._admit))
        room.screens.add(screen)
        room.resync(screen)
        return room

    def leave(self, room: Room, screen: Screen) -> None:
        room.screens.discard(screen)
        if not room.screens and self.rooms.get(room.table_id) is room:
            del self.rooms[room.table_id]

    async def _listen(self) -> None:
        layer = publishing.layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        self._tasks.append(asyncio.create_task(self._stay_subscribed(channel)))
        publishing.publish_through(asyncio.get_running_loop())
        self._subscribed.set()
        try:
            while True:
                await self._deliver(await layer.receive(channel))
        finally:
            publishing.publish_through(None)

    async def _stay_subscribed(self, channel: str) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            await publishing.layer().group_add(GROUP, channel)

    async def _deliver(self, message: dict[str, Any]) -> None:
        topics = set(message["topics"])
        for table_id in message["tables"]:
            if room := self.rooms.get(UUID(table_id)):
                try:
                    if topics == {TICK}:
                        await room.tick()
                    else:
                        room.changed(topics)
                except Exception:
                    logger.exception("A change could not be passed to its table.")
