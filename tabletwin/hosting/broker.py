"""Celery's broker inside one process.

Kombu's `memory://` polls its queues, which either delays each task or keeps an idle server busy.
A worker here has one queue, so it can wait on that instead.
"""

from typing import Any

from kombu.transport import memory

WAIT_SECONDS = 1  # After which a worker looks whether it should stop.


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
