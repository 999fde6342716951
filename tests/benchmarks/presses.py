"""Every press, at a usual table and at one ten times as large. See docs/performance.md."""

import argparse
import asyncio
import gc
import json
import os
import sys
import time
import zlib
from copy import copy
from fnmatch import fnmatch
from functools import cache
from operator import itemgetter

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "true"}
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from chronicles.counters.models import Counter  # noqa: E402
from chronicles.live import publishing, tools  # noqa: E402
from chronicles.live.remembered_rows import RememberedRows  # noqa: E402
from chronicles.live.rooms import Room  # noqa: E402
from chronicles.live.screens import Screen  # noqa: E402
from chronicles.members.models import Member  # noqa: E402
from chronicles.sheets import models as sheet_models  # noqa: E402
from chronicles.sheets.models import Character  # noqa: E402
from chronicles.templatetags import parts  # noqa: E402
from fecht.fighters.models import Fighter  # noqa: E402
from initiative import panels as order_panels  # noqa: E402
from initiative.models import Entry  # noqa: E402
from tabletwin.hosting.compression import MEMORY_LEVEL, WINDOW_BITS  # noqa: E402
from tabletwin.hosting.tuning import tune_process  # noqa: E402
from tests.cast import Cast  # noqa: E402
from tests.crowding import USUAL, crowd  # noqa: E402
from tests.examples import data_for, example_of, furnish  # noqa: E402

LISTS = (Character, Counter, Entry, Fighter)
FACTOR = 10


class Socket:
    """Reads at once, and counts."""

    def __init__(self):
        self.frames = []

    async def send(self, text_data):
        self.frames.append(text_data.encode())
        self.screen.acknowledge(sys.maxsize)

    async def close(self, code):
        pass


def admit(table_id, member_id):
    member = Member.objects.filter(pk=member_id).first()
    return member and member.as_viewer()


class Table:
    """A furnished table, and six screens in its room."""

    def __init__(self, size):
        publishing.publish_through(lambda message: None)
        self.cast = crowd(furnish(Cast()), size)
        for name in ["Cleo", "Dev", "Emil"]:
            self.cast.seat(name)
        self.room = Room(self.cast.table.pk, admit)
        for member in self.cast.chronicle.members.all():
            screen = Screen(Socket(), member.pk, member.as_viewer(), {}, takes_parts=True)
            screen.socket.screen = screen
            self.room.screens.add(screen)

    def listen(self):
        publishing.publish_through(lambda message: self.room.changed(set(message["topics"])))

    async def settle(self):
        self.room.wake()
        while self.room.is_drawing:
            await (self.room._queueing or self.room._task)
            for screen in self.room.screens:
                while screen._pieces:
                    await screen.send_more_pieces()
            self.room.wake()

    async def prepare(self, press):
        self.listen()
        example = example_of(press)
        example.prepare(self.cast)
        await self.settle()
        self.person, self.data = getattr(self.cast, example.roles[0]), data_for(press, self.cast)

    async def measure(self, press):
        self.listen()
        sockets, before = [screen.socket for screen in self.room.screens], listed_rows()
        for socket in sockets:
            socket.frames = []
        started = time.process_time()
        reply = self.person.tries(press, **self.data, once="key")
        await self.settle()
        spent = time.process_time() - started
        assert reply.ok, (press, reply)
        after, sent = listed_rows(), [sum(map(deflated, socket.frames)) for socket in sockets]
        html = [sum(map(len, socket.frames)) for socket in sockets]
        return {
            "cpu_ms": round(1000 * spent, 1),
            "kb": round(sum(sent) / 1000, 1),
            "most_kb_to_a_screen": round(max(sent) / 1000, 1),
            "most_kb_of_html_to_a_screen": round(max(html) / 1000, 1),
            "rows": sum(before.get(pk) != after.get(pk) for pk in before.keys() | after.keys()),
        }


def remember(rooms, stored):
    """Returns a function that undoes everything since, in the caches too."""
    tables, execute = connection.introspection.table_names(), connection.connection.execute
    for table in tables:
        execute(f"DROP TABLE IF EXISTS temp.{stored}_{table}")
        execute(f"CREATE TEMP TABLE {stored}_{table} AS SELECT * FROM {table}")
    known = [(each, dict(each)) for each in caches()]
    seated = {room: {screen: copy_of(vars(screen)) for screen in room.screens} for room in rooms}

    def restore():
        """Row by row: after a whole database, SQLite would prepare every statement anew."""
        with connection.constraint_checks_disabled():
            for table in tables:
                execute(f"DELETE FROM {table}")
                execute(f"INSERT INTO {table} SELECT * FROM {stored}_{table}")
        for remembered, before in known:
            for key in remembered.keys() - before.keys():
                del remembered[key]
            remembered.update(
                {key: value for key, value in before.items() if remembered.get(key) is not value}
            )
        sheet_models._read.cache_clear()
        sheet_models._lay_out.cache_clear()
        for room, screens in seated.items():
            room.screens = set(screens)
            for screen, state in screens.items():
                vars(screen).update(copy_of(state), socket=screen.socket)

    return restore


@cache
def caches():
    loaders = [each for each in gc.get_objects() if type(each) is RememberedRows]
    return [parts._drawn, order_panels._health.cache, *(loader._known for loader in loaders)]


def deflated(frame):
    """Its size as the server sends it."""
    compressor = zlib.compressobj(wbits=-WINDOW_BITS, memLevel=MEMORY_LEVEL)
    return len(compressor.compress(frame) + compressor.flush(zlib.Z_SYNC_FLUSH))


def copy_of(state):
    return {name: copy(value) for name, value in state.items()}


def listed_rows():
    return {row["id"]: row for model in LISTS for row in model.objects.values()}


async def measure(tables, press, repeats):
    """The tables take turns, so that both meet the machine at much the same speed."""
    rooms = [table.room for table in tables]
    undo_all = remember(rooms, "before_preparing")
    for table in tables:
        await table.prepare(press)
    undo_press, tries = remember(rooms, "before_pressing"), {table: [] for table in tables}
    for table in tables * repeats:
        tries[table].append(await table.measure(press))
        undo_press()
    undo_all()
    return [min(each, key=itemgetter("cpu_ms")) for each in tries.values()]


async def measure_all(presses, repeats):
    tables = [Table(size) for size in (USUAL, USUAL.times(FACTOR))]
    for table in tables:
        await table.settle()
    return [await measure(tables, press, repeats) for press in presses]


def options(arguments):
    parser = argparse.ArgumentParser(prog="bin/bench presses", description=__doc__)
    parser.add_argument("--only", nargs="+", default=["*"], help="patterns such as 'order.*'")
    parser.add_argument("--repeats", type=int, default=5, help="of which the fastest counts")
    parser.add_argument("--json", action="store_true")
    return parser.parse_args(arguments)


def main(arguments):
    given = options(arguments)
    presses = [p for p in sorted(tools.presses()) if any(fnmatch(p, only) for only in given.only)]
    call_command("migrate", verbosity=0)
    tune_process()
    measured = asyncio.run(measure_all(presses, given.repeats))
    rows = [
        {
            "press": press,
            "usual": few,
            "large": many,
            "one_row": many["rows"] <= 1,
            "growth": round(many["cpu_ms"] / few["cpu_ms"], 2),
        }
        for press, (few, many) in zip(presses, measured, strict=True)
    ]
    one_row = [row for row in rows if row["one_row"]]
    worst = {
        "worst_growth": max((row["growth"] for row in one_row), default=None),
        "worst_kb_to_a_screen": max(
            (r["large"]["most_kb_to_a_screen"] for r in one_row), default=None
        ),
    }
    lines = [json.dumps({"presses": rows, **worst})] if given.json else in_columns(rows, worst)
    sys.stdout.write("\n".join(lines) + "\n")


def in_columns(rows, worst):
    yield " " * 28 + " usual: ms     KB  large: ms     KB  a screen  as HTML  rows  growth"
    for row in rows:
        few, many = row["usual"], row["large"]
        yield (
            f"{row['press']:28}{few['cpu_ms']:10}{few['kb']:7}{many['cpu_ms']:11}{many['kb']:7}"
            f"{many['most_kb_to_a_screen']:10}{many['most_kb_of_html_to_a_screen']:9}"
            f"{many['rows']:6}{row['growth']:8}"
        )
    yield from (f"{name:28}{figure:10}" for name, figure in worst.items())


if __name__ == "__main__":
    main(sys.argv[1:])
