from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from chronicles.live.hub import Hub
from chronicles.screen.admission import admit
from chronicles.screen.attendance import Attendance
from chronicles.screen.consumer import TableConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def sockets(hub: Hub | None = None) -> URLRouter:
    table: Any = TableConsumer.as_asgi(hub=hub or Hub(admit), attendance=Attendance())
    nothing: Any = NoSuchSocket.as_asgi()
    routes: Any = [
        path("tables/<uuid:table_id>/socket/", table),
        path("screens/<uuid:table_id>/<str:token>/socket/", table),
        re_path("", nothing),
    ]
    return URLRouter(routes)
