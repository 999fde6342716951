"""Threads for database work, apart from the one that all of Channels' consumers share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, ParamSpec, TypeVar

from django import db

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_GIVING_WAY = 0.2  # Seconds.


class Threads:
    """A thread keeps its SQLite connection until an error, and hands a pooled one straight back."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)
        self._unfinished: dict[Future[Any], object] = {}  # With the work that each does.

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def job() -> T:
            try:
                return work(*args, **kwargs)
            finally:
                if db.connection.errors_occurred or getattr(db.connection, "pool", None):
                    db.connection.close()

        future = self._executor.submit(job)
        self._unfinished[future] = work
        future.add_done_callback(self._unfinished.pop)
        return await asyncio.wrap_future(future)

    def give_way(self, *, only_to: object = None) -> None:
        """For long work on another thread: lets what is waiting or running here finish first."""
        ahead = [f for f, work in self._unfinished.copy().items() if only_to in (None, work)]
        wait(ahead, timeout=_LONGEST_GIVING_WAY)


# SQLite takes one writer at a time, and a second would sleep and retry instead of queueing.
writing = Threads("writing", 1 if db.connection.vendor == "sqlite" else 4)
# Apart, so that screens stay current while presses wait for a lock.
reading = Threads("reading", 2)


def are_busy() -> bool:
    """Whether a press is being carried out or a table drawn."""
    return bool(writing._unfinished or reading._unfinished)
