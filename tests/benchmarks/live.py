"""Drives a real server over loopback, and a bare relay beside it. See docs/performance.md."""

import argparse
import asyncio
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from tabletwin.hosting.tuning import tune_process
from tests.benchmarks.crowd import Crowd, Load, percentile
from tests.benchmarks.gauges import cpu_seconds, resident_kb
from tests.benchmarks.mixes import MIXES
from tests.benchmarks.playtesting import playtest_running
from tests.benchmarks.relay import Relay
from tests.server import Server
from tests.services import Celery, Postgres, Redis

FEW = 50
LONGEST_RUN = 20 * 60


def options(arguments):
    parser = argparse.ArgumentParser(prog="bin/bench live", description=__doc__)
    parser.add_argument("--tables", type=int, default=500, help="of six sockets each")
    parser.add_argument("--rate", type=float, default=20, help="presses a second")
    parser.add_argument("--seconds", type=float, default=25, help="for each measurement")
    parser.add_argument("--mix", choices=MIXES, default="even", help="of presses")
    parser.add_argument("--scaled", action="store_true", help="PostgreSQL, Redis, two servers")
    parser.add_argument("--json", action="store_true")
    return parser.parse_args(arguments)


def say(text):
    sys.stderr.write(f"{text}\n")


def start_site(stack, folder, given):
    """Return the servers, every process that they need of Python, and each table's seats."""
    settings = {}
    if given.scaled:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    servers = [Server(folder / str(n), settings=settings) for n in range(1 + given.scaled)]
    for server in servers:
        server.folder.mkdir()
        server.data_folder = folder / "data"
    say(f"Laying {given.tables} tables")
    servers[0].run("migrate")
    seats = folder / "seats.json"
    arguments = (given.tables, str(seats), getattr(given, "mix", "") == "evening")
    seed = f"from tests.benchmarks.seeding import seed; seed{arguments}"
    servers[0].run("shell", "--command", seed, patience=LONGEST_RUN)
    celery = [Celery(servers[0], "worker"), Celery(servers[0], "beat")] if given.scaled else []
    pids = [stack.enter_context(each).process.pid for each in [*servers, *celery]]
    return servers, pids, json.loads(seats.read_text())


async def measure(crowd, pids, given):
    await crowd.run(
        Load(given.rate, seconds=min(3, given.seconds), mix=given.mix)
    )  # Warms the caches.
    before = cpu_seconds(pids)
    result = await crowd.run(Load(given.rate, given.seconds, mix=given.mix))
    return result, (cpu_seconds(pids) - before) * 1000 / result.presses


async def compare(servers, pids, tables, given):
    async with Crowd([server.port for server in servers]) as crowd:
        say(f"Measuring {min(FEW, len(tables))} tables")
        await crowd.seat(tables[:FEW])
        few, few_cpu = await measure(crowd, pids, given)
        memory, sockets = resident_kb(pids), crowd.sockets
        say(f"Measuring {len(tables)} tables")
        await crowd.seat(tables[FEW:])
        many, many_cpu = await measure(crowd, pids, given)
        grown, added = resident_kb(pids) - memory, crowd.sockets - sockets
        say("Measuring signals")
        signals = Load(given.rate / 2, given.seconds / 2, signals=True)
        idle = await crowd.run(signals)
        with playtest_running(servers[0], tables[0]["sessions"][0]):
            await asyncio.sleep(1)  # The sockets were not read while it started.
            busy = await crowd.run(signals)

    say("Measuring the floor")
    with Relay(frame_size=round(mean(many.frame_sizes))) as relay:
        async with Crowd([relay.port], bare=True) as crowd:
            await crowd.seat(tables)
            floor, floor_cpu = await measure(crowd, [relay.process.pid], given)

    return {
        "mode": "scaled" if given.scaled else "embedded",
        "mix": given.mix,
        "tables": len(tables),
        "presses": many.presses,
        "frame_bytes": round(mean(many.frame_sizes)),
        "p50_ms": percentile(many.latencies, 50),
        "p95_ms": percentile(many.latencies, 95),
        "p50_ms_by_kind": {k: round(percentile(v, 50), 1) for k, v in many.by_kind.items()},
        "floor_p50_ms": percentile(floor.latencies, 50),
        "floor_p95_ms": percentile(floor.latencies, 95),
        "p95_over_floor": percentile(many.latencies, 95) / percentile(floor.latencies, 95),
        "cpu_ms_per_press": many_cpu,
        "cpu_ms_per_press_at_50_tables": few_cpu,
        "floor_cpu_ms_per_press": floor_cpu,
        "cpu_growth": many_cpu / few_cpu,
        "kb_per_socket": grown / added if added else None,
        "signal_p95_ms": percentile(idle.latencies, 95),
        "signal_p95_ms_in_playtest": percentile(busy.latencies, 95),
        "signal_slowdown": percentile(busy.latencies, 95) / percentile(idle.latencies, 95),
        "lost": few.lost + many.lost + idle.lost + busy.lost,
    }


def main(arguments):
    given = options(arguments)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        site = start_site(stack, Path(folder), given)
        tune_process()
        figures = asyncio.run(asyncio.wait_for(compare(*site, given), LONGEST_RUN))
    report(figures, given)


def report(figures, given):
    figures = {k: round(v, 2) if isinstance(v, float) else v for k, v in figures.items()}
    lines = [json.dumps(figures)] if given.json else [f"{k:34}{v}" for k, v in figures.items()]
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
