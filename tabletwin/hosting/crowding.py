"""Lets a crowd in a few at a time, so that those who are in already are served meanwhile."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

REQUESTS_AT_ONCE = 64  # Django gives each a thread of its own.
_HANDSHAKES_A_ROUND = 3


def a_few_at_a_time(application: Any) -> Any:
    """The others wait their turn. A slow download gives up its place as its response starts."""
    places = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as place:

            async def send_and_make_room(message: Any) -> None:
                await place.aclose()
                await send(message)

            await place.enter_async_context(places)
            await application(scope, receive, send_and_make_room)

    return serve


class Handshakes:
    """A socket's handshake takes milliseconds of the event loop, and a signal needs about ten
    rounds of the loop. After a restart, a round would otherwise hold hundreds of handshakes.
    """

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []

    def add(self, shake_hands: Callable[[], None]) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._serve_a_few)
        self._waiting.append(shake_hands)

    def _serve_a_few(self) -> None:
        """The newest first: when not all can be served, the oldest are about to give up."""
        newest = self._waiting[-_HANDSHAKES_A_ROUND:]
        del self._waiting[-_HANDSHAKES_A_ROUND:]
        loop = asyncio.get_running_loop()
        for shake_hands in newest:
            loop.call_soon(shake_hands)
        if self._waiting:
            loop.call_soon(self._serve_a_few)
