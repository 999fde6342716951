"""Drives the real consumer and hub from ordinary, synchronous tests."""

import asyncio
import json
import re
from html import unescape
from threading import Thread

from asgiref.testing import ApplicationCommunicator
from bs4 import BeautifulSoup
from channels.layers import channel_layers

from chronicles.live import publishing
from chronicles.live.hub import Hub
from chronicles.live.screens import LAST_PIECE, MORE_FOLLOWS, NO_SEAT
from chronicles.screen.admission import admit
from chronicles.screen.routing import sockets
from tests.cast import as_fields

PATIENCE = 20


def panels_of(html):
    """What is inside each panel of a page or a frame. Ten times as quick as parsing it."""
    panels, depth, opened = {}, 0, None
    for tag in re.finditer(r'<div\b(?: id="(panel-[^"]+)")?[^>]*>|</div>', html):
        if tag[1]:
            opened, depth = tag, 0
        depth += -1 if tag[0] == "</div>" else 1
        if opened and not depth:
            panels[opened[1]], opened = html[opened.end() : tag.start()], None
    assert not opened, f"{opened[1]} leaves a div open"
    return panels


def apply(frame, panels):
    for name, html in panels_of(frame).items():
        appended = f'id="{name}" hx-swap-oob="append"' in frame
        panels[name] = panels[name] + html if appended else with_kept_parts(html, panels.get(name))


def with_kept_parts(html, before):
    def part(digest):
        start = before.rindex("<", 0, before.index(f' data-part="{digest}"'))
        name, depth = re.match(r"<(\w+)", before[start : start + 20])[1], 0
        for tag in re.compile(f"<(/?){name}\\b[^>]*>").finditer(before, start):
            depth += -1 if tag[1] else 1
            if not depth:
                return before[start : tag.end()]
        raise AssertionError(f"The part {digest} is not closed.")

    run = '<template data-kept="(.*?)"></template>'
    return re.sub(run, lambda found: "".join(map(part, found[1].split())), html)


def tidy(panels):
    spaced = {name: " ".join(html.split()) for name, html in panels.items()}
    return {name: re.sub(r" (<\w+ data-part=)", r"\1", html) for name, html in spaced.items()}


class Live:
    def __enter__(self):
        channel_layers.backends.clear()
        self.hub = Hub(admit)
        self.application = sockets(self.hub)
        self.tabs = []
        self.loop = asyncio.new_event_loop()
        self.thread = Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        return self

    def __exit__(self, *error):
        for tab in self.tabs:
            tab.close()
        self.settle()
        self.run(self._cancel_tasks())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def open(self, person):
        """Load the table's page and connect, as a browser does. What follows counts as news."""
        tab = self.connect(person, person.html())
        assert tab.accepted
        tab.news()
        return tab

    def connect(self, person, page=None, query="takes-parts=on", **headers):
        tab = Tab(self, person, page, headers, query)
        self.tabs.append(tab)
        return tab

    def settle(self):
        """Return once everything announced so far has reached its sockets."""
        self.run(self._settle())

    async def _settle(self):
        quiet = 0
        while quiet < 20:
            queued = any(not queue.empty() for queue in publishing.layer().channels.values())
            queued = queued or not self.hub.link.outbox.empty()
            busy = queued or any(room.is_drawing for room in self.hub.rooms.values())
            quiet = 0 if busy else quiet + 1
            await asyncio.sleep(0.001 if busy else 0)

    async def _cancel_tasks(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


class Tab:
    """A page and its socket. It applies frames to its panels as the browser would."""

    def __init__(self, live, person, page, headers, query):
        self.live, self.person = live, person
        self.panels = panels_of(page) if page else {}
        self.acknowledges = True
        self.close_code = None
        self._received = 0
        self._news = []
        self._pieces = []
        self.sizes = []  # Of every frame, in bytes.
        headers = {
            "host": "localhost:8000",
            "origin": "http://localhost:8000",
            "cookie": f"sessionid={person.client.cookies['sessionid'].value}",
            **headers,
        }
        path = headers.pop("path", f"/tables/{person.table.pk}/socket/")
        shown = unescape(re.search(r'data-shown="(.*?)"', page)[1]) if page else ""
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": f"{shown}&{query}".encode(),
            "headers": [(k.encode(), v.encode()) for k, v in headers.items() if v is not None],
        }
        self.socket = ApplicationCommunicator(live.application, scope)
        live.run(self.socket.send_input({"type": "websocket.connect"}))
        self.accepted = self._next()["type"] == "websocket.accept"
        if self.accepted:
            self._take(self._next())
            self.accepted = self.close_code != NO_SEAT
        if self.accepted and not self.close_code:
            self.ask({"ping": True}, "now")  # Answered only once connecting is over.

    def send(self, frame):
        text = frame if isinstance(frame, str) else json.dumps(frame)
        self.live.run(self.socket.send_input({"type": "websocket.receive", "text": text}))

    def ask(self, frame, key):
        self.send(frame)
        return self.answer(key)

    def answer(self, key="ok"):
        while True:
            text = self._take(self._next())
            if text.startswith("{") and key in json.loads(text):
                self._news.pop()
                return json.loads(text)

    def press(self, press, /, **data):
        return self.ask({"press": press, "ref": "1", **as_fields(data)}, "ok")

    def news(self):
        """Every frame since the last call, apart from replies to this tab's own presses."""
        self.live.settle()
        while not self.socket.output_queue.empty() or (self._pieces and self.acknowledges):
            self._take(self._next())
            self.live.settle()
        news, self._news = self._news, []
        return news

    def wait_for(self, text):
        while text not in self._take(self._next()):
            pass

    def shows(self, panel):
        self.news()
        text = BeautifulSoup(self.panels[f"panel-{panel}"], "html.parser").get_text(" ")
        return " ".join(text.split())

    def assert_is_current(self):
        self.news()
        assert tidy(self.panels) == tidy(panels_of(self.person.html()))

    def acknowledge(self):
        self.send({"ack": self._received})

    def close(self):
        if not self.socket.future.done():
            self.live.run(self.socket.send_input({"type": "websocket.disconnect", "code": 1000}))
            self.live.run(self.socket.wait(PATIENCE))

    def _next(self):
        return self.live.run(self.socket.receive_output(PATIENCE))

    def _take(self, message):
        if message["type"] == "websocket.close":
            self.close_code = message["code"]
            return ""
        text = message["text"]
        self._received += 1
        self.sizes.append(len(text.encode()))
        if self.acknowledges:
            self.acknowledge()
        if text[0] in (MORE_FOLLOWS, LAST_PIECE):
            self._pieces.append(text[1:])
            if text[0] == MORE_FOLLOWS:
                return ""
            text, self._pieces = "".join(self._pieces), []
        self._news.append(text)
        apply(text, self.panels)
        return text
