"""`/healthz`, for whatever watches the site."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.urls import ResolverMatch
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from chronicles.live import link, publishing
from chronicles.tables.models import Table
from chronicles.timers.tasks import LAST_TICK
from tabletwin.hosting import workers

STALE_AFTER = timedelta(seconds=10)
_LEAST_FREE_BYTES = 100 * 2**20


class HealthMiddleware(MiddlewareMixin):
    """Answers before the host, HTTPS and the session are checked: the last needs the database."""

    def process_request(self, request: HttpRequest) -> JsonResponse | None:
        if request.path != "/healthz":
            return None
        request.resolver_match = ResolverMatch(healthz, (), {}, route="healthz")  # For the log.
        return healthz(request)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    last_tick = _last_tick()
    ticking = last_tick and abs(timezone.now() - last_tick) < STALE_AFTER
    parts = {
        "database": _state(_answers),
        "layer": _state(async_to_sync(_carries_messages)),
        "beat": "ok" if ticking else "down",
        **{queue: _state(partial(workers.is_working, queue)) for queue in workers.PATIENCE},
        "disk": _state(_has_room),
    }
    well = set(parts.values()) == {"ok"}
    return JsonResponse({**parts, "last_tick": last_tick}, status=200 if well else 503)


def _state(probe: Callable[[], bool]) -> str:
    try:
        return "ok" if probe() else "down"
    except Exception:
        return "down"


def _answers() -> bool:
    Table.objects.exists()
    return True


async def _carries_messages() -> bool:
    await asyncio.wait_for(publishing.layer().group_send("health", {"type": "probe"}), timeout=2)
    return link.is_hearing()


def _has_room() -> bool:
    """Free space says nothing of a quota, or of a disk that has turned read-only."""
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        file.write(bytes(1024))
    return shutil.disk_usage(settings.DATA_DIR).free >= _LEAST_FREE_BYTES


def _last_tick() -> datetime | None:
    try:
        tick: datetime | None = cache.get(LAST_TICK)
    except Exception:
        return None
    return tick
