import logging
from uuid import UUID

from celery import shared_task
from django.db import OperationalError

from tabletwin.games.workshop import playtests

logger = logging.getLogger(__name__)


@shared_task
def run_playtest(playtest_id: str, played: int | None = None) -> None:
    """A task for a playtest that has since gone past `played` games is a spare one, and ends."""
    pk = UUID(playtest_id)
    if played in (None, playtests.played(pk)) and playtests.play_a_batch(pk):
        run_playtest.delay(playtest_id, playtests.played(pk))


@shared_task
def resume_playtests() -> None:
    try:
        for playtest_id, played in playtests.stalled():
            run_playtest.delay(str(playtest_id), played)
    except OperationalError as error:
        logger.warning("Playtests were not resumed this time: %s", error)
