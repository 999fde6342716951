"""The site's housekeeping."""

import logging

from celery import shared_task
from django.core.management import call_command
from django.db import OperationalError

from chronicles.members import discarding

logger = logging.getLogger(__name__)


@shared_task
def call_worker() -> None:
    """Being taken from its queue is all that it is for: see hosting/workers.py."""


@shared_task
def clear_sessions() -> None:
    call_command("clearsessions")


@shared_task
def clear_discarded() -> None:
    try:
        discarding.clear_some()
    except OperationalError as error:
        logger.warning("Deleted chronicles were not cleared this time: %s", error)
