"""Threads for database work, apart from the one that all of Channels' consumers share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django import db

P = ParamSpec("P")
T = TypeVar("T")


class Threads:
    """A thread keeps its SQLite connection until an error, and hands a pooled one straight back."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def job() -> T:
            try:
                return work(*args, **kwargs)
            finally:
                if db.connection.errors_occurred or getattr(db.connection, "pool", None):
                    db.connection.close()

        return await asyncio.get_running_loop().run_in_executor(self._executor, job)


# SQLite takes one writer at a time, and a second would sleep and retry instead of queueing.
writing = Threads("writing", 1 if db.connection.vendor == "sqlite" else 4)
# Apart, so that screens stay current while presses wait for a lock.
reading = Threads("reading", 2)
