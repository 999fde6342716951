"""Hands each change to the room of its table, if anybody on this process is at it."""

from uuid import UUID

from chronicles.live import tools
from chronicles.live.link import Link
from chronicles.live.publishing import EVERYTHING, MEMBERS, TICK, Message
from chronicles.live.rooms import Admit, Room
from chronicles.live.screens import Screen
from chronicles.live.streaming import TimeStream
from chronicles.live.turns import Turns


class Hub:
    def __init__(self, admit: Admit) -> None:
        self.rooms: dict[UUID, Room] = {}
        self.link = Link(self._deliver, missed=self._resync_all, away=self._poll_urgent)
        self._time_stream = TimeStream()
        self._admit = admit
        self.turns = Turns()
        self.seat_changes = 0  # How often anybody's right to look may have changed.

    async def join(self, table_id: UUID, screen: Screen, *, admitted_at: int = -1) -> Room:
        """The screen's first frame is drawn after subscribing, so no change falls between.

        Its seat is checked again, unless `seat_changes` is still what it was before the last check.
        """
        await self.link.open()
        room = self.rooms.setdefault(table_id, Room(table_id, self._admit, self.turns))
        room.screens.add(screen)
        if admitted_at == self.seat_changes:
            room.wake()
        else:
            room.resync(screen)
        return room

    def leave(self, room: Room, screen: Screen) -> None:
        room.screens.discard(screen)
        if not room.screens and self.rooms.get(room.table_id) is room:
            del self.rooms[room.table_id]

    def _deliver(self, message: Message) -> None:
        if message == TICK:
            self._time_stream.tick(list(self.rooms.values()))
            return
        if MEMBERS in message["topics"] or EVERYTHING in message["topics"]:
            self.seat_changes += 1
        for table_id in message["tables"]:
            if room := self.rooms.get(UUID(table_id)):
                room.changed(set(message["topics"]))

    def _resync_all(self) -> None:
        self.seat_changes += 1
        for room in self.rooms.values():
            room.changed({EVERYTHING})

    def _poll_urgent(self) -> None:
        """Other processes cannot tell of changes just now, and an X-card must not wait for that."""
        topics = {t for panel in tools.panels().values() if panel.is_urgent for t in panel.watches}
        for room in self.rooms.values():
            room.changed(topics - {MEMBERS})
