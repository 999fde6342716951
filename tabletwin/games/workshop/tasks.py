from uuid import UUID

from celery import shared_task

from tabletwin.games.workshop import playtests


@shared_task
def run_playtest(playtest_id: str) -> None:
    if playtests.play_a_batch(UUID(playtest_id)):
        run_playtest.delay(playtest_id)
