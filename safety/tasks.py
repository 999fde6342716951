from celery import shared_task

from safety.signals import actions


@shared_task
def purge_signals() -> None:
    actions.purge()
