"""Kills a server under many open pages, and times their way back. See docs/performance.md."""

import argparse
import asyncio
import json
import random
import re
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tabletwin.hosting.tuning import tune_process
from tests.benchmarks.gauges import cpu_seconds, threads_of
from tests.benchmarks.live import LONGEST_RUN, report, say, start_site

# As in static/js/table/socket.js.
PATIENCE_TO_CONNECT = 20
FIRST_WAIT, LONGEST_WAIT = 0.25, 3
ACKNOWLEDGE_EVERY = 8

SIGNAL_EVERY = 0.25
LOST_AFTER = 10
BEHIND_AT_ONE_IN = 10  # Tables, at which one page is away for a press before the kill.
DIGESTS = re.compile(r'id="panel-(\S+)" hx-swap-oob="\w+" data-digest="(.*?)"')
LINES = re.compile(r'id="line-(.*?)"')


class Page:
    """Reconnects as a browser's page does, with the digests of what it holds."""

    def __init__(self, port, table_id, session_key):
        self.host, self.table_id, self.session_key = f"127.0.0.1:{port}", table_id, session_key
        self.shown, self.socket, self.is_current = {}, None, False
        self.heard_at, self.changed_at, self.is_away = "", 0.0, False
        self.lines, self.signals = set(), asyncio.Event()
        self.chance = random.Random(session_key)

    async def stay_connected(self):
        failures = 0
        while True:
            while self.is_away:
                await asyncio.sleep(FIRST_WAIT)
            with suppress(OSError, TimeoutError, WebSocketException):
                async with self._connect() as socket:
                    failures = 0
                    await self._read(socket)
            self.socket, self.is_current = None, False
            wait = min(FIRST_WAIT * 2**failures, LONGEST_WAIT)
            failures = min(failures + 1, 10)
            await asyncio.sleep(wait * self.chance.uniform(0.5, 1))

    def _connect(self):
        query = urlencode({**self.shown, "takes-parts": "on", "heard-at": self.heard_at})
        return connect(
            f"ws://{self.host}/tables/{self.table_id}/socket/?{query}",
            origin=f"http://{self.host}",
            additional_headers={"Cookie": f"sessionid={self.session_key}"},
            ping_interval=None,
            proxy=None,
            open_timeout=PATIENCE_TO_CONNECT,
            close_timeout=0,
        )

    async def _read(self, socket):
        received, pieces = 0, []
        async for frame in socket:
            self.socket = socket
            received += 1
            if received % ACKNOWLEDGE_EVERY == 0 or frame[0] in "+=":
                await socket.send(json.dumps({"ack": received}))
            if frame[0] == "{":
                self.is_current |= "current" in json.loads(frame)
            elif frame[0] == "<":
                self._show(frame)
            else:
                pieces.append(frame[1:])
                if frame[0] == "=":
                    self._show("".join(pieces))
                    pieces = []
            if self.is_current and not pieces:
                self.heard_at = int(time.time() * 1000)

    async def leave(self):
        self.is_away = True
        await self.socket.close()

    def _show(self, html):
        # A feed that was appended to has no digest, so it is sent again. Only new lines are news.
        lines = set(LINES.findall(html)) - self.lines
        if lines or set(re.findall('id="panel-(.*?)"', html)) - {"signals", "presence", "feed"}:
            self.changed_at = time.perf_counter()
        self.lines |= lines
        self.shown.update(DIGESTS.findall(html))
        if "panel-signals" in html and "X-card" in html:
            self.signals.set()


async def time_x_card(table):
    """From one page that is back, until all of its table's that are back show it."""
    back = [page for page in table if page.socket]
    started = time.perf_counter()
    await back[0].socket.send(
        json.dumps({"press": "signal.raise", "kind": "x-card", "to_table": "on"})
    )
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(page.signals.wait() for page in back)), LOST_AFTER)
    return time.perf_counter() - started


async def until_idle(server):
    used = -1
    while (now := cpu_seconds([server.process.pid])) - used > 0.2:
        used = now
        await asyncio.sleep(1)


async def measure(server, seeds):
    tables = [[Page(server.port, s["id"], key) for key in s["sessions"]] for s in seeds]
    pages = [page for table in tables for page in table]
    staying = [asyncio.create_task(page.stay_connected()) for page in pages]
    say(f"Opening {len(pages)} pages")
    while not all(page.is_current for page in pages):
        await asyncio.sleep(SIGNAL_EVERY)

    say("Letting some miss a press")
    for table in tables[::BEHIND_AT_ONE_IN]:
        await table[-1].leave()
        await table[0].socket.send(json.dumps({"press": "feed.say", "text": "Missed"}))
    await until_idle(server)

    say("Killing the server, and starting it again")
    await asyncio.to_thread(server.stop, signal.SIGKILL)
    for page in pages:
        page.is_away = False
    await asyncio.to_thread(server.start)
    started, cpu = time.perf_counter(), cpu_seconds([server.process.pid])
    x_cards, threads, all_back = [], 0, None
    while not all(page.is_current for page in pages):
        threads = max(threads, threads_of(server.process.pid))
        if not all_back and all(page.socket for page in pages):
            all_back = time.perf_counter() - started
        if table := next((each for each in tables if any(page.socket for page in each)), None):
            tables.remove(table)
            x_cards.append(asyncio.create_task(time_x_card(table)))
        await asyncio.sleep(SIGNAL_EVERY)
    seconds, cpu = time.perf_counter() - started, cpu_seconds([server.process.pid]) - cpu
    delays = await asyncio.gather(*x_cards)
    await until_idle(server)
    checked = time.perf_counter() - started
    # A page that was told too early that it is current was so only after its last change.
    seconds = max(seconds, *(page.changed_at - started for page in pages))
    for task in staying:
        task.cancel()
    await asyncio.gather(*staying, return_exceptions=True)
    return {
        "pages": len(pages),
        "seconds_until_all_have_signals": all_back or seconds,
        "seconds_until_all_are_current": seconds,
        "seconds_until_the_server_is_idle": checked,
        "server_cpu_seconds": cpu,
        "x_cards": len(delays),
        "slowest_x_card_seconds": max(delays, default=None),
        "most_threads": threads,
    }


def main(arguments):
    parser = argparse.ArgumentParser(prog="bin/bench restart", description=__doc__)
    parser.add_argument("--tables", type=int, default=200, help="of six pages each")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(scaled=False)
    given = parser.parse_args(arguments)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        [server], _, seeds = start_site(stack, Path(folder), given)
        tune_process()
        report(asyncio.run(asyncio.wait_for(measure(server, seeds), LONGEST_RUN)), given)


if __name__ == "__main__":
    main(sys.argv[1:])
