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
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from queue import Empty, LifoQueue
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

MOST_BYTES = 2**30
_LOOK_EVERY = 0.5  # Seconds between two looks at whether to go on waiting.


class TooHeavy(Exception):
    """The work ran past its time or its memory."""


class Cancelled(Exception):
    pass


class _Child:
    """One process, in a pool of its own.

    The children of a Pebble pool share a lock, which one that is killed while idle never gives
    back. Its pool is then of no more use, and is replaced.
    """

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._changing = threading.Lock()
        self._is_stopped = False

    def run(
        self, work: Callable[..., T], args: Any, seconds: float, cancelled: Callable[[], bool]
    ) -> T:
        pool = self._started()
        try:
            future = pool.schedule(work, args, timeout=seconds)
        except RuntimeError as error:
            raise BrokenProcessPool from error
        while not wait([future], timeout=_LOOK_EVERY).done:
            if cancelled():
                future.cancel()  # type: ignore[no-untyped-call]
                raise Cancelled
            if not pool.active:
                raise BrokenProcessPool
        return future.result()

    def stop(self) -> None:
        with self._changing:
            self._is_stopped = True
            self._end_pool()

    def _started(self) -> ProcessPool:
        with self._changing:
            if self._is_stopped:
                raise RuntimeError("The children were stopped.")
            if not (self._pool and self._pool.active):
                self._end_pool()
                # Forking would copy the server's threads' locks, its sockets and its secrets.
                self._pool = ProcessPool(
                    1,
                    initializer=_limit,
                    initargs=[self._niceness],
                    context=multiprocessing.get_context("spawn"),
                )
                # Or it would replace the child that Python ends on its way out.
                atexit.register(self._pool.stop)
            return self._pool

    def _end_pool(self) -> None:
        if pool := self._pool:
            self._pool = None
            atexit.unregister(pool.stop)
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


class Children:
    """A process starts when work finds no other free, and stays for the next."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self._all = [_Child(niceness) for _ in range(size)]
        self._free: LifoQueue[_Child] = LifoQueue()
        for child in self._all:
            self._free.put(child)
        self._failed_to_start = False

    def run(
        self,
        work: Callable[..., T],
        *args: Any,
        seconds: float,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> T:
        child = self._wait_for_one(cancelled)
        self._failed_to_start = False
        try:
            with suppress(BrokenProcessPool):  # It died before it took the work: try a new one.
                return child.run(work, args, seconds, cancelled)
            return child.run(work, args, seconds, cancelled)
        except BrokenProcessPool:
            self._failed_to_start = True
            raise TooHeavy("The server could not start a process for it.") from None
        except TimeoutError:
            raise TooHeavy(f"It takes more than {seconds:g} seconds to work out.") from None
        except (MemoryError, ProcessExpired):
            raise TooHeavy("It needs more memory than a game may use.") from None
        finally:
            self._free.put(child)

    def can_start(self) -> bool:
        """Tries again if the last piece of work found no process."""
        if self._failed_to_start:
            with suppress(TooHeavy):
                self.run(int, seconds=10)
        return not self._failed_to_start

    def stop(self) -> None:
        for child in self._all:
            child.stop()

    def _wait_for_one(self, cancelled: Callable[[], bool]) -> _Child:
        while True:
            with suppress(Empty):
                return self._free.get(timeout=_LOOK_EVERY)
            if cancelled():
                raise Cancelled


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
