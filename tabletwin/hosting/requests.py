"""Keeps Daphne from holding a request's body, or a response's, in memory.

Left alone, Twisted takes a body of any size and parses it as a form, and Daphne then queues all
of it, before Django has seen the request. A response is buffered as fast as it is made.
"""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import parse_cookie
from twisted.web.http import HTTPChannel

from chronicles.live import threads
from tabletwin.hosting import body_limits
from tabletwin.hosting.crowding import Handshakes

REQUEST = "tabletwin.request"  # The key under which the server puts it in the ASGI scope.
_CHUNK = 2**16
# A browser reads no answer until it has sent all, and shows none if the connection is cut first.
_LINGER_SECONDS = 30

_handshakes = Handshakes()

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


class _Request(WebRequest):  # type: ignore[misc]
    def __init__(self, channel: "Channel", *args: Any) -> None:
        super().__init__(channel, *args, parsePOSTFormSubmission=False)
        self.first_line = b""
        self.has_room = channel.has_room
        self.large_body: IO[bytes] | None = None
        self._received = 0
        self._is_gone = False
        self._most: int | None = None
        self._checking: asyncio.Task[None] | None = None

    def is_allowed(self, length: int) -> bool:
        """Refuses the request if it is not. A small one, as nearly all are, needs no look."""
        if length <= body_limits.ANYBODY:
            return True
        if self._most is None:
            target = self.first_line.decode("latin-1").split(" ")[1]
            self._most = body_limits.at(unquote(target.partition("?")[0]))
            self._checking = asyncio.create_task(self._refuse_strangers())
        if length > self._most:
            self.channel.refuse(body_limits.refusal(self._most))
        return not self.channel.has_refused

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self.is_allowed(self._received):
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.channel.has_refused:
            return
        if self._checking:
            self._checking.cancel()  # It has all arrived, and is Django's to answer.
            self.large_body, self.content = self.content, BytesIO()  # type: ignore[has-type]
        if self.requestHeaders.hasHeader("Upgrade"):
            _handshakes.add(self._shake_hands)
        else:
            super().process()

    def _shake_hands(self) -> None:
        if not self._is_gone:
            super().process()

    def connectionLost(self, reason: Any) -> None:
        self._is_gone = True
        if self._checking:
            self._checking.cancel()
        super().connectionLost(reason)

    async def _refuse_strangers(self) -> None:
        cookies = parse_cookie(self.getHeader("Cookie") or "")
        store = import_module(settings.SESSION_ENGINE).SessionStore
        session = store(cookies.get(settings.SESSION_COOKIE_NAME))
        if not await threads.reading.run(session.get, SESSION_KEY):
            self.channel.refuse(body_limits.SIGN_IN_FIRST)


class Channel(HTTPChannel):
    """One HTTP connection."""

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.requestFactory = _Request  # type: ignore[assignment]
        self.has_refused = False
        self.has_room = asyncio.Event()  # For more of a response.
        self.has_room.set()

    def lineReceived(self, line: bytes) -> None:
        known = len(self.requests)
        super().lineReceived(line)  # type: ignore[no-untyped-call]
        if len(self.requests) > known:
            self.requests[-1].first_line = line

    def allHeadersReceived(self) -> None:
        if self.requests[-1].is_allowed(self.length or 0):
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if not self.has_refused:
            super().rawDataReceived(data)

    def refuse(self, reason: str) -> None:
        """Answers at once. What the client still sends is dropped as it comes."""
        if self.has_refused:
            return
        self.has_refused = True
        response = body_limits.answer(reason, self.requests[-1].getHeader("Accept") or "")
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        status = b"HTTP/1.1 413 Content Too Large\r\n"
        self.write(status + response.serialize())  # type: ignore[no-untyped-call]
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.loseConnection)

    def pauseProducing(self) -> None:
        self.has_room.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self.has_room.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.has_room.set()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]


def in_bounded_memory(application: Application) -> Application:
    """Hands over a large body from its file as it is asked for, and a response as it is taken."""

    async def serve(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if (request := scope.pop(REQUEST, None)) is None:
            return await application(scope, receive, send)
        has_room, body = request.has_room, request.large_body

        async def receive_from_file() -> Message:
            if body.closed:
                return await receive()
            if chunk := await asyncio.to_thread(body.read, _CHUNK):
                return {"type": "http.request", "body": chunk, "more_body": True}
            body.close()
            return await receive()  # Daphne's own message, which is empty and ends the body.

        async def send_in_time(message: Message) -> None:
            await send(message)
            if message.get("more_body"):
                await has_room.wait()

        if not body:
            return await application(scope, receive, send_in_time)
        with body:
            body.seek(0)
            return await application(scope, receive_from_file, send_in_time)

    return serve
