"""The order in which a crowd that comes back after a restart is served, one at a time."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field

_A_CROWD = 10


@dataclass(eq=False)
class _Waiter:
    is_pressing: Callable[[], bool]
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Sockets are let in first, since that gives them signals. Then come the rooms that have a
    screen which is behind, and last those whose screens are only to be checked.
    """

    def __init__(self) -> None:
        self._sockets: deque[_Waiter] = deque()
        self._rooms: deque[_Waiter] = deque()
        self._served: _Waiter | None = None

    @property
    def is_crowded(self) -> bool:
        return len(self._sockets) + len(self._rooms) >= _A_CROWD

    def to_admit(self) -> AbstractAsyncContextManager[None]:
        return self._turn(self._sockets, _Waiter(lambda: True))

    def to_draw(self, is_pressing: Callable[[], bool]) -> AbstractAsyncContextManager[None]:
        return self._turn(self._rooms, _Waiter(is_pressing))

    @asynccontextmanager
    async def _turn(self, queue: deque[_Waiter], waiter: _Waiter) -> AsyncIterator[None]:
        queue.append(waiter)
        try:
            self._call_next()
            await waiter.called.wait()
            yield
        finally:
            if self._served is waiter:
                self._served = None
                self._call_next()
            else:
                queue.remove(waiter)

    def _call_next(self) -> None:
        if self._served or not (queue := self._sockets or self._rooms):
            return
        self._served = next((each for each in queue if each.is_pressing()), queue[0])
        queue.remove(self._served)
        self._served.called.set()
