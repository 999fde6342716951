"""Django gives every request a thread of its own, however many arrive together."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

REQUESTS_AT_ONCE = 64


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
