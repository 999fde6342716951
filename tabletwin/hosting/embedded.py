"""Celery beat and its workers, as threads of the server's own process."""

from threading import Thread

from celery import beat
from celery.worker import state
from django.conf import settings

from tabletwin.celery import Scheduler, app, make_app
from tabletwin.games import heavy

# They only wait for child processes, so one table's computer does not hold up the next.
WORKERS = {"moves": heavy.MOVES.size}


def start_celery() -> None:
    """The threads end with the process: a task is one transaction, and beat keeps no state."""
    for queue in settings.CELERY_TASK_QUEUES:
        for number in range(WORKERS.get(queue, 1)):
            _start_worker(queue, name=f"{queue}-{number}")
    scheduler = beat.Service(app, scheduler_cls=Scheduler)
    Thread(target=scheduler.start, name="beat", daemon=True).start()


def stop_celery() -> None:
    """Have the workers take nothing new while the process ends."""
    state.should_stop = True  # type: ignore[assignment]


def _start_worker(queue: str, name: str) -> None:
    # An app keeps one choice of queues, so workers that shared one would all take the last.
    worker = make_app().WorkController(
        hostname=f"{name}@embedded",
        queues=[queue],
        pool="solo",
        concurrency=1,
        prefetch_multiplier=0,  # A solo worker fetches nothing while it works, so needs no limit.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    Thread(target=worker.start, name=f"worker-{name}", daemon=True).start()
