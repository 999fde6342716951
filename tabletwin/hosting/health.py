"""`/healthz`, for whatever watches the site."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from chronicles.live import publishing
from chronicles.tables.models import Table
from chronicles.timers.tasks import LAST_TICK

STALE_AFTER = timedelta(seconds=10)


class HealthMiddleware(MiddlewareMixin):
    """Answers before the host, HTTPS and the session are checked: the last needs the database."""

    def process_request(self, request: HttpRequest) -> JsonResponse | None:
        return healthz(request) if request.path == "/healthz" else None


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    last_tick = _last_tick()
    ticking = last_tick and timezone.now() - last_tick < STALE_AFTER
    parts = {
        "database": _state(Table.objects.exists),
        "layer": _state(async_to_sync(_publish)),
        "beat": "ok" if ticking else "down",
    }
    well = set(parts.values()) == {"ok"}
    return JsonResponse({**parts, "last_tick": last_tick}, status=200 if well else 503)


def _state(probe: Callable[[], object]) -> str:
    try:
        probe()
    except Exception:
        return "down"
    return "ok"


async def _publish() -> None:
    await asyncio.wait_for(publishing.layer().group_send("health", {"type": "probe"}), timeout=2)


def _last_tick() -> datetime | None:
    try:
        tick: datetime | None = cache.get(LAST_TICK)
    except Exception:
        return None
    return tick
