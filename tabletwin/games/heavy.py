"""Runs work on a stranger's model in a child process, where it can be stopped and starves nobody.

The function must be at the top of a module that does not need Django.
"""

import atexit
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

MOST_BYTES = 2**30


class TooHeavy(Exception):
    """The work ran past its time or its memory."""


class Cancelled(Exception):
    pass


class Children:
    """The processes start with the first piece of work, and stay for the next."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._starting = threading.Lock()

    def run(
        self,
        work: Callable[..., T],
        *args: Any,
        seconds: float,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> T:
        future = self._started().schedule(work, args, timeout=seconds)
        while not wait([future], timeout=0.5).done:
            if cancelled():
                future.cancel()  # type: ignore[no-untyped-call]
                raise Cancelled
        try:
            return future.result()
        except TimeoutError:
            raise TooHeavy(f"It takes more than {seconds:g} seconds to work out.") from None
        except (MemoryError, ProcessExpired):
            raise TooHeavy("It needs more memory than a game may use.") from None

    def stop(self) -> None:
        with self._starting:
            if self._pool:
                self._pool.stop()  # type: ignore[no-untyped-call]
                self._pool.join()

    def _started(self) -> ProcessPool:
        with self._starting:
            if not self._pool:
                # Forking would copy the server's threads' locks, its sockets and its secrets.
                self._pool = ProcessPool(
                    self.size,
                    initializer=_limit,
                    initargs=[self._niceness],
                    context=multiprocessing.get_context("spawn"),
                )
                # Or it would replace the children that Python ends on its way out.
                atexit.register(self._pool.stop)
            return self._pool


def _limit(niceness: int) -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


CHECKS = Children(size=1, niceness=5)
MOVES = Children(size=3, niceness=5)
PLAYTESTS = Children(size=1, niceness=19)


def stop_children(**_: object) -> None:
    """For a Celery worker, in which Python waits for the children before `atexit` stops them."""
    for children in (CHECKS, MOVES, PLAYTESTS):
        children.stop()
