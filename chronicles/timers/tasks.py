import logging

from celery import shared_task
from django.core.cache import cache
from django.db import OperationalError
from django.utils import timezone

from chronicles.timers import actions

logger = logging.getLogger(__name__)

LAST_TICK = "last-tick"


@shared_task
def tick() -> None:
    try:
        actions.tick()
    except OperationalError as error:
        logger.warning("A tick was skipped: %s", error)
    cache.set(LAST_TICK, timezone.now(), timeout=None)
