"""Celery beat and a worker for each queue, as threads of the server's own process."""

from threading import Thread

from celery import beat
from celery.worker import state
from django.conf import settings

from tabletwin.celery import app, make_app
from tabletwin.games import heavy

# They only wait for child processes, so one table's computer does not hold up the next.
THREADS = {"moves": heavy.MOVES.size}


def start_celery() -> None:
    """The threads end with the process: a task is one transaction, and beat keeps no state."""
    for queue in settings.CELERY_TASK_QUEUES:
        threads = THREADS.get(queue, 1)
        # An app keeps one choice of queues, so workers that shared one would all take the last.
        worker = make_app().WorkController(
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool="threads" if threads > 1 else "solo",
            concurrency=threads,
            # With a limit, a full memory:// worker sleeps two seconds before it looks again.
            prefetch_multiplier=0,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    scheduler = beat.Service(app, scheduler_cls=beat.Scheduler)
    Thread(target=scheduler.start, name="beat", daemon=True).start()


def stop_celery() -> None:
    """Have the workers take nothing new while the process ends."""
    state.should_stop = True  # type: ignore[assignment]
