import os
from typing import Any

from celery import Celery, beat, signals

from tabletwin.games import heavy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletwin.settings")


class Scheduler(beat.Scheduler):
    """Keeps no file, since every task is safe to repeat."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms early and spins until the task is due, with the GIL held."""
        return n


def make_app() -> Celery:
    made = Celery("tabletwin", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()
signals.worker_shutdown.connect(heavy.stop_children)
