"""A chronicle with a long feed on a real server, to export, import and delete."""

import re
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import chain
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request

from tests.processes.visitors import Visitor

# Copies the example's message and a roll, in turn.
FILL = """
from uuid import uuid4
from chronicles.feed.models import Line
lines = Line.objects.filter(table="{table}")
samples, last = list(lines.filter(kind__in=["message", "roll"]).values()), lines.first().number
for start in range(0, {lines}, 1000):
    Line.objects.bulk_create(
        Line(**samples[n % len(samples)] | dict(id=uuid4(), number=last + 1 + n))
        for n in range(start, start + 1000)
    )
"""


class Campaign:
    def __init__(self, visitors, server, lines):
        self.server = server
        self.storyteller: Visitor = visitors.sit(server, server.demo()["storyteller"])
        assert self.storyteller.press("feed.say", text="/roll Mara: wits + awareness")["ok"]
        self.storyteller.socket.close()
        table = self.storyteller.path.split("/")[2]
        server.run("shell", "--command", FILL.format(table=table, lines=lines))

    def export(self, file, *, stalls_for=0):
        url = f"{self.server.url}{self.storyteller.path}export/"
        with self.storyteller.http.open(url) as response, file.open("wb") as saved:
            time.sleep(stalls_for)
            shutil.copyfileobj(response, saved)

    def upload(self, file):
        """The page that follows."""
        path = "/chronicles/import/"
        part = "--edge\r\nContent-Disposition: form-data; name="
        before = f'{part}"csrfmiddlewaretoken"\r\n\r\n{self._token(path)}\r\n'
        before += f'{part}"file"; filename="chronicle.json"\r\n\r\n'
        after = "\r\n--edge--\r\n"
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": len(before) + file.stat().st_size + len(after),
        }
        with file.open("rb") as source:
            body = chain([before.encode()], iter(lambda: source.read(2**16), b""), [after.encode()])
            with self.storyteller.http.open(Request(self.server.url + path, body, headers)) as page:
                return page.read().decode()

    def delete(self):
        path = f"{self.storyteller.path}delete/"
        form = {"csrfmiddlewaretoken": self._token(path), "confirmation": "Ashes over the Harbour"}
        self.storyteller.http.open(self.server.url + path, urlencode(form).encode()).close()

    def _token(self, path):
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.storyteller.get(path))[1]


def query(server, statement):
    """The first value of a statement on an embedded server's database."""
    database = server.data_folder / "tabletwin.sqlite3"
    with closing(sqlite3.connect(database, timeout=20)) as connection, connection:
        return (connection.execute(statement).fetchone() or [None])[0]


def is_cleared(server):
    return not query(server, "SELECT 1 FROM chronicles_chronicle WHERE discard_after NOT NULL")


def memory_growth(server, work):
    """By how many megabytes the server's memory rose, at its highest, while `work` ran."""
    process = Path(f"/proc/{server.process.pid}")

    def peak():
        return int(re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())[1]) / 1024

    (process / "clear_refs").write_text("5")  # Sets the peak to what is in use now.
    before = peak()
    work()
    return peak() - before
