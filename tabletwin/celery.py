import os
from typing import Any

from celery import Celery, beat, signals

from tabletwin.games import heavy
from tabletwin.hosting import workers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletwin.settings")

_LONGEST_SLEEP = 1  # Seconds.


class Scheduler(beat.Scheduler):
    """Keeps no file, since every task is safe to repeat."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms early and spins until the task is due, with the GIL held."""
        return n

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """After the clock is set back, Celery's own would wait until it had caught up."""
        now = self.app.now()
        entries = self.schedule.values()
        if ahead := [each for each in entries if each.last_run_at and each.last_run_at > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return min(super().tick(*args, **kwargs), _LONGEST_SLEEP)


def make_app() -> Celery:
    made = Celery("tabletwin", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()
signals.worker_shutdown.connect(heavy.stop_children)
signals.task_prerun.connect(workers.note_task)
