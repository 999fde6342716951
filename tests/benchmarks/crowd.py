"""Signed-in sockets at many tables, and a steady stream of presses from them."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from itertools import count, cycle
from uuid import uuid4

from websockets.asyncio.client import connect

PATIENCE = 10  # Seconds, after which an update counts as lost.
AT_ONCE = 8  # Tables that are seated at the same time.


@dataclass(frozen=True)
class Load:
    rate: float
    seconds: float
    signals: bool = False


@dataclass
class Result:
    presses: int = 0
    lost: int = 0
    latencies: list = field(default_factory=list)
    frame_sizes: list = field(default_factory=list)


def percentile(values, rank):
    return sorted(values)[min(len(values) * rank // 100, len(values) - 1)]


class Seat:
    """Reads and acknowledges as a browser does."""

    def __init__(self, socket):
        self.socket = socket
        self.turn = ""
        self.awaited = None
        self.replies = asyncio.Queue()
        self.is_current = asyncio.Event()

    def expect(self, text):
        """A future for when, and in how large a frame, a panel with this text arrives."""
        self.awaited = (text, asyncio.get_running_loop().create_future())
        return self.awaited[1]

    async def read(self):
        received = 0
        async for frame in self.socket:
            now = time.perf_counter()
            received += 1
            if frame[0] != "{":
                self._take(frame, now)
            elif '"ok"' in frame:
                self.replies.put_nowait(json.loads(frame))
            elif '"current"' in frame:
                self.is_current.set()
            if received % 8 == 0 or frame[0] in "+=":
                await self.socket.send(json.dumps({"ack": received}))

    def _take(self, frame, now):
        if turn := re.search(r'name="turn" value="([^"]+)"', frame):
            self.turn = turn[1]
        if self.awaited and not self.awaited[1].done() and self.awaited[0] in frame:
            self.awaited[1].set_result((now, len(frame)))

    async def press(self, press, **data):
        await self.socket.send(json.dumps({"press": press, "once": uuid4().hex, **data}))
        reply = await self.replies.get()
        assert reply["ok"], (press, reply)


class Table:
    def __init__(self, seed, seats, bare):
        self.seed, self.seats, self.bare = seed, seats, bare
        self.storyteller, self.player = seats[0], seats[1]
        self.steps = cycle([(1, "3 of 5"), (-1, "2 of 5")])
        self.busy = asyncio.Lock()

    async def begin(self):
        """A running turn order and a running timer."""
        await self.storyteller.press("order.add-from-session", characters=self.seed["characters"])
        await self.storyteller.press("order.start")
        shown = [seat.expect("Fuse") for seat in self.seats]
        await self.storyteller.press("timer.start", counts="down", minutes=120, label="Fuse")
        await asyncio.gather(*shown)

    def choose(self, kind):
        """Who presses what, and the text that each screen must then be sent."""
        if kind == "turn":
            return self.storyteller, {"press": "order.next", "turn": self.storyteller.turn}, "Up: "
        if kind == "counter":
            by, shown = next(self.steps)
            counter = self.seed["counter"]
            return self.player, {"press": "counter.step", "counter": counter, "by": by}, shown
        if kind == "roll":
            return self.player, {"press": "feed.say", "text": "/roll 6d10>=6"}, "6d10"
        signal = {"press": "signal.raise", "kind": "x-card", "to_table": "on"}
        return self.player, signal, "X-card"

    async def play(self, kind, result):
        async with self.busy:
            presser, data, shown = self.choose(kind)
            arrivals = [seat.expect("<" if self.bare else shown) for seat in self.seats]
            started = time.perf_counter()
            await presser.press(**data)
            arrived, missing = await asyncio.wait(arrivals, timeout=PATIENCE)
        result.presses += 1
        result.lost += len(missing)
        times = [each.result()[0] for each in arrived]
        result.latencies.append(1000 * (PATIENCE if missing else max(times) - started))
        result.frame_sizes += [each.result()[1] for each in arrived]


class Crowd:
    def __init__(self, ports, *, bare=False):
        self.ports, self.bare = cycle(ports), bare
        self.tables, self.readers = [], []
        self.chance = random.Random(0)
        self.turns = count()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for table in self.tables:
            for seat in table.seats:
                seat.socket.transport.abort()
        await asyncio.gather(*self.readers, return_exceptions=True)

    @property
    def sockets(self):
        return len(self.readers)

    async def seat(self, seeds):
        waiting = iter(seeds)

        async def usher():
            for seed in waiting:
                arriving = (self._connect(seed["id"], key) for key in seed["sessions"])
                seats = await asyncio.gather(*arriving)
                self.tables.append(table := Table(seed, seats, self.bare))
                if not self.bare:
                    await table.begin()

        await asyncio.gather(*(usher() for _ in range(AT_ONCE)))

    async def _connect(self, table_id, session_key):
        host = f"127.0.0.1:{next(self.ports)}"
        socket = await connect(
            f"ws://{host}/tables/{table_id}/socket/?takes-parts=on",
            origin=f"http://{host}",
            additional_headers={"Cookie": f"sessionid={session_key}"},
            compression=None,
            ping_interval=None,
            proxy=None,
            open_timeout=60,
        )
        seat = Seat(socket)
        drawn = seat.expect("<")
        self.readers.append(asyncio.create_task(seat.read()))
        await (drawn if self.bare else seat.is_current.wait())
        return seat

    async def run(self, load):
        """Presses start on schedule, however slowly the earlier ones are answered."""
        result, began, presses = Result(), time.perf_counter(), []
        for number in range(round(load.rate * load.seconds)):
            await asyncio.sleep(began + number / load.rate - time.perf_counter())
            table = self.tables[next(self.turns) % len(self.tables)]
            kind = "signal" if load.signals else self.chance.choice(["turn", "counter", "roll"])
            presses.append(asyncio.create_task(table.play(kind, result)))
        await asyncio.gather(*presses)
        return result
