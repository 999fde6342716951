"""How long other tables' X-cards take while a large chronicle is exported, imported and deleted."""

import argparse
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()  # The visitors read frames with the socket tests' helpers, which import the apps.

from tests.processes import large  # noqa: E402
from tests.processes.visitors import Visitors  # noqa: E402
from tests.server import Server  # noqa: E402

TABLES = 8  # They take turns, since one table may raise only one X-card a second.


def x_card(storyteller, player):
    """Milliseconds from the press until the storyteller's socket has the banner."""
    started = time.perf_counter()
    player.send("signal.raise", kind="x-card", to_table="on")
    storyteller.sees("signals", "X-card")
    took = (time.perf_counter() - started) * 1000
    assert player.reply()["ok"]
    assert storyteller.press("signal.mark-seen", signal=storyteller.field("signals", "signal"))[
        "ok"
    ]
    while "X-card" in storyteller.panels["panel-signals"]:
        storyteller.next_frame()
    return took


def measure(server, tables, work):
    started, delays = time.perf_counter(), []
    with ThreadPoolExecutor() as threads:
        working = threads.submit(large.memory_growth, server, work)
        while not working.done():
            delays.append(x_card(*next(tables)))
            time.sleep(1 / TABLES)
    return {
        "seconds": round(time.perf_counter() - started, 1),
        "memory_mb": round(working.result()),
        "x_cards": len(delays),
        "median_ms": round(median(delays)),
        "worst_ms": round(max(delays)),
    }


def run(folder, lines):
    with Server(folder) as server, Visitors() as visitors:
        campaign, file = large.Campaign(visitors, server, lines), folder / "chronicle.json"
        tables = cycle(
            [
                [visitors.sit(server, link) for link in (seats["storyteller"], seats["players"][0])]
                for seats in islice(server.demos(), TABLES)
            ]
        )

        def upload():
            assert "is imported" in campaign.upload(file)

        def delete():
            campaign.delete()
            while not large.is_cleared(server):
                time.sleep(0.5)

        works = {
            "nothing": lambda: time.sleep(5),
            "export": lambda: campaign.export(file),
            "import": upload,
            "delete": delete,
        }
        results = {name: measure(server, tables, work) for name, work in works.items()}
        return results | {"file_mb": round(file.stat().st_size / 2**20)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bin/bench neighbours", description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000, help="In the large chronicle's feed.")
    with TemporaryDirectory() as temporary:
        print(json.dumps(run(Path(temporary), parser.parse_args().lines), indent=2))  # noqa: T201
