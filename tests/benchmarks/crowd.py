"""Signed-in sockets at many tables, and a steady stream of presses from them."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from itertools import cycle
from uuid import uuid4

from websockets.asyncio.client import connect

from tests.benchmarks.mixes import MIXES, Presses

PATIENCE = 10  # Seconds, after which an update counts as lost.
PANEL = re.compile(r'<div id="panel-(\S+)" hx-swap-oob')
AT_ONCE = 8  # Tables that are seated at the same time.


@dataclass(frozen=True)
class Load:
    rate: float
    seconds: float
    signals: bool = False
    mix: str = "even"


@dataclass
class Result:
    presses: int = 0
    lost: int = 0
    latencies: list = field(default_factory=list)
    by_kind: dict = field(default_factory=dict)
    frame_sizes: list = field(default_factory=list)


def percentile(values, rank):
    return sorted(values)[min(len(values) * rank // 100, len(values) - 1)]


class Seat:
    """Reads and acknowledges as a browser does."""

    def __init__(self, socket, *, keeps_updates):
        self.socket, self.keeps_updates = socket, keeps_updates
        self.updates, self.pieces = {}, []  # The last of each panel, for the forms in it.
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
            if frame[0] == "<":
                self._take(frame, now)
            elif frame[0] == "+":
                self.pieces.append(frame[1:])
            elif frame[0] == "=":
                self._take("".join([*self.pieces, frame[1:]]), now)
                self.pieces = []
            elif '"ok"' in frame:
                self.replies.put_nowait(json.loads(frame))
            elif '"current"' in frame:
                self.is_current.set()
            if received % 8 == 0 or frame[0] in "+=":
                await self.socket.send(json.dumps({"ack": received}))

    def _take(self, frame, now):
        if self.keeps_updates:
            _, *named = PANEL.split(frame)
            for panel, update in zip(named[::2], named[1::2], strict=True):
                # A condition redraws a fighter's row, and leaves the turn's forms as they were.
                if panel != "fechtboard" or 'data-key="now"' in update:
                    self.updates[panel] = update
        if self.awaited and not self.awaited[1].done() and self.awaited[0] in frame:
            self.awaited[1].set_result((now, len(frame)))

    async def press(self, press, **data):
        await self.socket.send(json.dumps({"press": press, "once": uuid4().hex, **data}))
        reply = await self.replies.get()
        assert reply["ok"], (press, reply)


class Table:
    def __init__(self, seed, seats, bare):
        self.seed, self.seats, self.bare = seed, seats, bare
        self.storyteller, self.presses = seats[0], Presses(seed, seats)
        self.busy = asyncio.Lock()

    async def begin(self):
        """A running turn order, a running timer and, at some, a fecht that is under way."""
        await self.storyteller.press("order.add-from-session", characters=self.seed["characters"])
        await self.storyteller.press("order.start")
        shown = [seat.expect("Fuse") for seat in self.seats]
        await self.storyteller.press("timer.start", counts="down", minutes=120, label="Fuse")
        await asyncio.gather(*shown)
        for _ in range(self.seed.get("fecht_presses_made", 0)):
            await self.play("fecht", Result())

    async def play(self, kind, result):
        async with self.busy:
            presser, data, shown = (
                (self.storyteller, {"press": kind}, "<")
                if self.bare
                else getattr(self.presses, kind)()
            )
            arrivals = [seat.expect(shown) for seat in self.seats]
            started = time.perf_counter()
            await presser.press(**data)
            arrived, missing = await asyncio.wait(arrivals, timeout=PATIENCE)
        result.presses += 1
        result.lost += len(missing)
        times = [each.result()[0] for each in arrived]
        result.latencies.append(1000 * (PATIENCE if missing else max(times) - started))
        result.by_kind.setdefault(kind, []).append(result.latencies[-1])
        result.frame_sizes += [each.result()[1] for each in arrived]


class Crowd:
    def __init__(self, ports, *, bare=False):
        self.ports, self.bare = cycle(ports), bare
        self.tables, self.readers = [], []
        self.contesting = None
        self.chance = random.Random(0)
        self.waiting = []  # The tables, by how long ago they pressed.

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
                keys = seed["sessions"]
                arriving = (self._connect(seed["id"], key, key == keys[0]) for key in keys)
                seats = await asyncio.gather(*arriving)
                self.tables.append(table := Table(seed, seats, self.bare))
                self.waiting.insert(0, table)
                if not self.bare:
                    await table.begin()

        await asyncio.gather(*(usher() for _ in range(AT_ONCE)))

    async def _connect(self, table_id, session_key, is_storyteller):
        host = f"127.0.0.1:{next(self.ports)}"
        socket = await connect(
            f"ws://{host}/tables/{table_id}/socket/?takes-parts=on",
            origin=f"http://{host}",
            additional_headers={"Cookie": f"sessionid={session_key}"},
            ping_interval=None,
            proxy=None,
            open_timeout=60,
        )
        seat = Seat(socket, keeps_updates=is_storyteller)
        drawn = seat.expect("<")
        self.readers.append(asyncio.create_task(seat.read()))
        await (drawn if self.bare else seat.is_current.wait())
        return seat

    async def run(self, load):
        """Presses start on schedule, however slowly the earlier ones are answered."""
        result, began, presses = Result(), time.perf_counter(), []
        for number in range(round(load.rate * load.seconds)):
            await asyncio.sleep(began + number / load.rate - time.perf_counter())
            table, kind = self._next({"signal": 1} if load.signals else MIXES[load.mix])
            presses.append(asyncio.create_task(table.play(kind, result)))
        await asyncio.gather(*presses)
        return result

    def _next(self, mix):
        """A kind by its share, at the table that has waited longest of those that can take it."""
        able = []
        while not able:
            [kind] = self.chance.choices(list(mix), list(mix.values()))
            able = [table for table in self.waiting if table.presses.takes(kind)]
        table = self.contesting if kind == "contest" and self._is_contesting() else able[0]
        if kind == "contest":
            self.contesting = table
        self.waiting.remove(table)
        self.waiting.append(table)
        return table, kind

    def _is_contesting(self):
        table = self.contesting
        return table and (table.busy.locked() or table.presses.is_in_a_contest)
