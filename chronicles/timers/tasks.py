from celery import shared_task

from chronicles.timers import actions


@shared_task
def tick() -> None:
    actions.tick()
