"""The order in which a crowd that comes back after a restart is served."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field

_A_CROWD = 10
# Letting one in takes a few rounds of the event loop, and a flood of handshakes makes each round
# long. One at a time, the pages would give up and come again faster than they were let in.
# With many more, a signal would wait behind them for a thread.
_ADMITTED_AT_ONCE = 12


@dataclass(eq=False)
class _Waiter:
    is_pressing: Callable[[], bool]
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Sockets are let in first, since that gives them signals. Then rooms are drawn, one at a
    time: those that have a screen which is behind, and last those that are only to be checked.
    """

    def __init__(self) -> None:
        self._sockets: list[_Waiter] = []
        self._rooms: list[_Waiter] = []
        self._served: set[_Waiter] = set()

    @property
    def is_crowded(self) -> bool:
        return len(self._sockets) + len(self._rooms) + len(self._served) > _A_CROWD

    def to_admit(self) -> AbstractAsyncContextManager[None]:
        return self._turn(self._sockets, _Waiter(lambda: True))

    def to_draw(self, is_pressing: Callable[[], bool]) -> AbstractAsyncContextManager[None]:
        return self._turn(self._rooms, _Waiter(is_pressing))

    @asynccontextmanager
    async def _turn(self, queue: list[_Waiter], waiter: _Waiter) -> AsyncIterator[None]:
        queue.append(waiter)
        try:
            self._call_next()
            await waiter.called.wait()
            yield
        finally:
            if waiter in self._served:
                self._served.remove(waiter)
                self._call_next()
            else:
                queue.remove(waiter)

    def _call_next(self) -> None:
        # The newest first: when not all can be served, the oldest are about to give up.
        while self._sockets and len(self._served) < _ADMITTED_AT_ONCE:
            self._call(self._sockets, self._sockets[-1])
        if self._rooms and not self._served:
            behind = (each for each in self._rooms if each.is_pressing())
            self._call(self._rooms, next(behind, self._rooms[0]))

    def _call(self, queue: list[_Waiter], waiter: _Waiter) -> None:
        queue.remove(waiter)
        self._served.add(waiter)
        waiter.called.set()
