from celery import shared_task

from chronicles.receipts import actions


@shared_task
def purge_receipts() -> None:
    actions.purge()
