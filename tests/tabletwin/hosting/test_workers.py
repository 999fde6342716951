import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from tabletwin.celery import app
from tabletwin.games import heavy
from tabletwin.hosting import health, workers
from tabletwin.tasks import call_worker


@pytest.fixture
def children():
    children = heavy.Children(size=2, niceness=0)
    yield children
    children.stop()


@pytest.mark.parametrize("noticed_after", [0, 0.3])
def test_work_goes_on_after_an_idle_child_is_killed(children, noticed_after):
    killed = children.run(os.getpid, seconds=30)

    os.kill(killed, signal.SIGKILL)
    time.sleep(noticed_after)

    assert children.run(os.getpid, seconds=30) != killed


def test_killing_an_idle_child_spares_the_work_of_another(children):
    with ThreadPoolExecutor() as threads:
        busy = threads.submit(children.run, time.sleep, 1.5, seconds=30)
        time.sleep(0.1)
        os.kill(children.run(os.getpid, seconds=30), signal.SIGKILL)

        assert children.run(int, "7", seconds=30) == 7
        assert busy.result() is None


def test_children_that_cannot_start_say_so_until_they_can(children, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(heavy, "_limit", os._exit)
        broken.setattr(children._all[-1], "_niceness", 1)
        with pytest.raises(heavy.TooHeavy, match="could not start"):
            children.run(int, seconds=30)
        assert not children.can_start()

    assert children.can_start()


@pytest.mark.parametrize("queue", workers.PATIENCE)
def test_a_worker_that_takes_no_task_is_down(db, client, clock, settings, queue):
    options = settings.CELERY_BEAT_SCHEDULE[f"call-{queue}"]["options"]
    app.tasks[call_worker.name].apply(routing_key=options["queue"])
    assert client.get("/healthz").json()[queue] == "ok"

    clock.shift(workers.PATIENCE[queue] + 1)

    assert cache.get(f"worker:{queue}")
    assert client.get("/healthz").json()[queue] == "down"


def test_a_worker_that_never_started_is_down(db, client, monkeypatch):
    cache.clear()
    monkeypatch.setattr(workers, "_STARTED", time.monotonic() - 60)

    assert client.get("/healthz").json()["moves"] == "down"


def test_a_disk_that_is_nearly_full_is_down(db, client, monkeypatch):
    monkeypatch.setattr(health.shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))

    assert client.get("/healthz").json()["disk"] == "down"
