"""A real server whose wall clock jumps, as when its host has slept or its time was set."""

import shutil
import signal
import sys

import pytest

from tests.processes.visitors import health
from tests.server import Server
from tests.services import eventually

pytestmark = pytest.mark.thorough


JUMPING_SERVER = """
import signal, time, time_machine
from tabletwin.cli import main

clock = time_machine.travel(time.time()).start()
signal.signal(signal.SIGUSR1, lambda *_: clock.shift({seconds}))
main()
"""


@pytest.fixture(params=[2 * 24 * 3600, -3600], ids=["asleep for two days", "set back an hour"])
def site(request, tmp_path, migrated):
    shutil.copytree(migrated, tmp_path / "data")
    command = (sys.executable, "-c", JUMPING_SERVER.format(seconds=request.param))
    with Server(tmp_path, command=command) as running:
        yield running


def test_signals_and_ticks_go_on_after_the_clock_jumps(site, visitors):
    seats = site.demo()
    storyteller, player = (
        visitors.sit(site, s) for s in (seats["storyteller"], seats["players"][0])
    )
    before = eventually(lambda: health(site)["last_tick"])

    site.process.send_signal(signal.SIGUSR1)

    after = eventually(lambda: (tick := health(site)["last_tick"])[:13] != before[:13] and tick)
    assert eventually(lambda: health(site)["last_tick"] > after)
    assert player.press("signal.raise", kind="x-card", to_table="on")["ok"]
    storyteller.sees("signals", "X-card")
    assert eventually(lambda: health(site)["status"] == 200)  # The workers report every 10 s.
