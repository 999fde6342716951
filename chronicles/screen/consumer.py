import json
import time
from dataclasses import asdict
from typing import Any
from uuid import UUID, uuid4

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.http.cookie import parse_cookie

from chronicles.live import clock, pacing, threads, tools
from chronicles.live.hub import Hub
from chronicles.live.rooms import Room
from chronicles.live.screens import Screen
from chronicles.people import actions as presence
from chronicles.screen import admission, frames
from chronicles.screen.dispatcher import Reply, dispatch


class TableConsumer(AsyncWebsocketConsumer):
    """One page's socket: presses come in, and replies, panels and the time go out."""

    channel_layer_alias = "none"  # The hub is this process's one subscriber.

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub
        self.room: Room | None = None
        self.presence_id = uuid4()
        self.pacer = pacing.Pacer()

    async def dispatch(self, message: Any) -> None:
        """The stock dispatch first waits for a thread that every consumer shares."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self.table_id: UUID = self.scope["url_route"]["kwargs"]["table_id"]
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if not admission.is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            return await self.close()
        key = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        if not (member := await threads.reading.run(admission.find_seat, self.table_id, key)):
            return await self.close()

        self.user_id = member.user_id
        self.screen = Screen(self, key, await threads.reading.run(member.as_viewer))
        await self.accept()
        await self._tell(now=clock.now(), role=member.role)
        self.room = await self.hub.join(self.table_id, self.screen)
        await threads.writing.run(presence.arrive, self.table_id, member.pk, self.presence_id)
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.room or self.screen not in self.room.screens:
            return
        match frame := frames.parse(text_data):
            case {"press": _}:
                data = frames.form_data(frame)
                await self._tell(ref=data.get("ref"), **asdict(await self._press(data)))
            case {"ack": int(count)}:
                self.screen.acknowledge(count)
                self.room.wake()
            case {"ping": _}:
                await self._tell(now=clock.now())
            case {"resync": _}:
                await self._tell(now=clock.now())
                self.room.resync(self.screen)
            case _:
                await self._tell(**asdict(Reply(False, "The server could not read that.")))

    async def __call__(self, *args: Any) -> None:
        """Leaves the room however the consumer ends. `disconnect` is skipped after an error."""
        try:
            await super().__call__(*args)
        finally:
            if self.room:
                self.hub.leave(self.room, self.screen)

    async def disconnect(self, code: int) -> None:
        if self.room:
            await threads.writing.run(presence.depart, self.table_id, self.presence_id)

    async def _press(self, data: QueryDict) -> Reply:
        press = tools.presses().get(data.get("press", ""))
        key, pace = (press.name, press.pace) if press and press.pace else ("", pacing.USUAL)
        if (kind := data.get("kind", "")) in pace.kinds:
            key = f"{key} {kind}"
        if not self.pacer.allows(key, pace, time.monotonic()):
            return Reply(False, "That was too many presses at once. Wait a moment.")
        return await threads.writing.run(dispatch, self.table_id, self.user_id, data)

    async def _tell(self, **frame: object) -> None:
        await self.screen.send(json.dumps(frame))
