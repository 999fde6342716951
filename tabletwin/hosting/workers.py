"""Whether the workers of the heavy queues are taking tasks, for `/healthz`."""

import time
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from redis import RedisError

from tabletwin.games import heavy

# Seconds for which each may take no task. One game of a playtest may last three minutes.
PATIENCE = {"moves": 45, "playtests": 240}
_CHILDREN = {"moves": heavy.MOVES, "playtests": heavy.PLAYTESTS}
_STARTED = time.monotonic()


def note_task(task: Any, **signal: Any) -> None:
    """Celery's `task_prerun`. Beat sends each queue an empty task, so an idle one is heard too."""
    queue = (task.request.delivery_info or {}).get("routing_key")
    if queue in PATIENCE and _CHILDREN[queue].can_start():
        with suppress(RedisError):
            cache.set(f"worker:{queue}", time.time(), timeout=None)


def is_working(queue: str) -> bool:
    heard: float | None = cache.get(f"worker:{queue}")
    # Until its first task, a worker has as long to start as it has between two.
    silence = time.monotonic() - _STARTED if heard is None else abs(time.time() - heard)
    return silence < PATIENCE[queue]
