"""The search at a table of 100,000 lines. See docs/performance.md."""

import argparse
import json
import os
import random
import sys
import time
from contextlib import ExitStack
from statistics import median

import django
from django.test.utils import setup_test_environment

from tests.services import Postgres

REPEATS = 20
SENTENCE = "the Prince never owes you a night of blood or rain at the Élysée door"
WANTED = {"nowhere": "marguerite", "everywhere": "prince", "three words": "blood elysee zebra"}


def measure(lines):
    from django.core.management import call_command
    from django.db import connection

    from chronicles.feed.models import Line
    from tests.cast import Cast
    from tests.safety.scenes import get

    call_command("migrate", verbosity=0)
    cast, chance = Cast(), random.Random(0)
    said = (" ".join(chance.choices(SENTENCE.split(), k=20)) for _ in range(lines))
    rows = (Line(table=cast.table, number=n, kind="message", text=t) for n, t in enumerate(said))
    Line.objects.bulk_create(rows, batch_size=1000)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
        connection.cursor().execute("SET max_parallel_workers_per_gather = 0")  # One core's time.
    figures = {}
    for name, wanted in WANTED.items():
        times = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            assert get(cast.player, "search", q=wanted).status_code == 200
            times.append(1000 * (time.perf_counter() - started))
        figures[name] = round(median(times), 1)
    return {"database": connection.vendor, "lines": lines, "ms": figures}


def main(arguments):
    parser = argparse.ArgumentParser(prog="bin/bench search", description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true")
    given = parser.parse_args(arguments)
    with ExitStack() as stack:
        if given.postgres:
            os.environ["TABLETWIN_TEST_DATABASE_URL"] = stack.enter_context(
                Postgres()
            ).new_database()
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        setup_test_environment()
        sys.stdout.write(json.dumps(measure(given.lines)) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
