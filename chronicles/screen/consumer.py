import asyncio
import json
import logging
import time
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import parse_qsl
from uuid import UUID

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http import QueryDict
from django.http.cookie import parse_cookie

from chronicles.live import clock, pacing, threads, tools
from chronicles.live.hub import Hub
from chronicles.live.rooms import Room
from chronicles.live.screens import NO_SEAT, NOT_READING, TOO_MANY_SOCKETS, Screen
from chronicles.screen import admission, frames
from chronicles.screen.attendance import Attendance
from chronicles.screen.dispatcher import TOO_FAST, Reply, dispatch

logger = logging.getLogger(__name__)

_PAGES_PATIENCE = 20  # Seconds: PATIENCE_TO_CONNECT in socket.js.
RESYNCS = pacing.Pace(burst=10, per_second=0.5)


class TableConsumer(AsyncWebsocketConsumer):
    """One page's socket: presses come in, and replies, panels and the time go out."""

    channel_layer_alias = "none"  # The hub is this process's one subscriber.

    def __init__(self, hub: Hub, attendance: Attendance) -> None:
        super().__init__()
        self.hub = hub
        self.attendance = attendance
        self.room: Room | None = None
        self.presence_id: UUID | None = None
        self.pacer = pacing.Pacer()

    async def __call__(self, *args: Any) -> None:
        """Leaves the table however the consumer ends. `disconnect` is skipped after an error."""
        try:
            await super().__call__(*args)
        finally:
            if self.room:
                self.hub.leave(self.room, self.screen)
            if self.presence_id:
                await self.attendance.depart(self.table_id, self.presence_id)

    async def dispatch(self, message: Any) -> None:
        """The stock dispatch first waits for a thread that every consumer shares."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        """Daphne raises for a socket that has begun to close, which is no fault."""
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def connect(self) -> None:
        self.table_id: UUID = self.scope["url_route"]["kwargs"]["table_id"]
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        await self.hub.link.open()
        try:
            patience = _PAGES_PATIENCE if "takes-parts" in query else None
            async with asyncio.timeout(patience), self.hub.turns.to_admit():
                # Only in a crowd. Otherwise the speed of the answer would date a hidden change.
                heard_at = query.get("heard-at", "") if self.hub.turns.is_crowded else ""
                admitted_at, seat = self.hub.seat_changes, await self._find_seat(heard_at)
        except TimeoutError:
            # Its page has given up and queued again. Serving both could go on for ever.
            await self.close()
            return
        if not seat:
            # A browser keeps from its page why a handshake failed, but passes on a close code.
            if "takes-parts" in query:
                await self.accept()
            await self.close(NO_SEAT)
            return
        await self.accept()
        if seat.has_too_many_sockets or (not seat.member and self._has_too_many_shared_screens()):
            await self.close(TOO_MANY_SOCKETS)
            return
        self.user_id = seat.member.user_id if seat.member else None
        self.screen = Screen(
            self,
            seat.key,
            seat.viewer,
            shown=query,
            takes_parts="takes-parts" in query,
            is_side_page="side-page" in query,
            missed_nothing=seat.missed_nothing,
        )
        await self._tell(now=clock.now(), role=seat.member.role if seat.member else "shared-screen")
        if seat.missed_nothing:
            await self.screen.tell_it_is_current()
        self.room = await self.hub.join(self.table_id, self.screen, admitted_at=admitted_at)
        if seat.member:
            self.presence_id = await self.attendance.arrive(seat.member)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.room or self.screen not in self.room.screens:
            return
        match frame := frames.parse(text_data):
            case {"ack": int(count)} if "press" not in frame:
                self.screen.acknowledge(count)
                await self.screen.send_more_pieces()
                self.room.wake()
            case _ if self.screen.is_deaf:
                self.hub.leave(self.room, self.screen)
                await self.close(NOT_READING)
            case {"press": _}:
                data = frames.form_data(frame)
                await self._tell(ref=data.get("ref", "")[:40], **asdict(await self._press(data)))
            case {"ping": _}:
                await self._tell(now=clock.now())
            case {"resync": _}:
                await self._tell(now=clock.now())
                if self.pacer.allows("resync", RESYNCS, time.monotonic()):
                    self.room.resync(self.screen)
            case _:
                await self._tell(**asdict(Reply(False, "The server could not read that.")))

    async def _find_seat(self, heard_at: str) -> admission.Seat | None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if not admission.is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            return None
        key = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        token = self.scope["url_route"]["kwargs"].get("token")

        is_crowded = self.hub.turns.is_crowded

        def find() -> admission.Seat | None:
            if is_crowded:
                # A press lets go of the GIL at every statement, and would queue for it behind this.
                threads.writing.give_way(only_to=dispatch)
            if token:
                seat = admission.find_shared_screen(self.table_id, token)
            else:
                seat = admission.find_seat(self.table_id, key)
            if seat and admission.is_unchanged_since(self.table_id, heard_at):
                return replace(seat, missed_nothing=True)
            return seat

        try:
            return await threads.reading.run(find)
        except DatabaseError as error:
            logger.warning("A socket was turned away: %s", error)
            return None

    def _has_too_many_shared_screens(self) -> bool:
        screens = room.screens if (room := self.hub.rooms.get(self.table_id)) else ()
        return sum(screen.viewer.is_shared_screen for screen in screens) >= admission.MOST_SOCKETS

    async def _press(self, data: QueryDict) -> Reply:
        if self.user_id is None:
            return Reply(False, "A shared screen takes no presses.")
        press = tools.presses().get(data.get("press", ""))
        key, pace = (press.name, press.pace) if press and press.pace else ("", pacing.USUAL)
        if (kind := data.get("kind", "")) in pace.kinds:
            key = f"{key} {kind}"
        if not self.pacer.allows(key, pace, time.monotonic()):
            return TOO_FAST
        return await threads.writing.run(dispatch, self.table_id, self.user_id, data)

    async def _tell(self, **frame: object) -> None:
        await self.screen.send(json.dumps(frame))
