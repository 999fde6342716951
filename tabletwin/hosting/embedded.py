"""Celery beat and a worker for each queue, as threads of the server's own process."""

from threading import Thread

from celery import beat
from django.conf import settings

from tabletwin.celery import app


def start_celery() -> None:
    """The threads end with the process: a task is one transaction, and beat keeps no state."""
    for queue in settings.CELERY_TASK_QUEUES:
        # Twisted's loop owns the main thread, and a solo pool needs no child process.
        worker = app.WorkController(
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool="solo",
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    scheduler = beat.Service(app, scheduler_cls=beat.Scheduler)
    Thread(target=scheduler.start, name="beat", daemon=True).start()
