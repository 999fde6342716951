"""People at a real server's table, without the weight of a browser."""

import json
import re
from contextlib import ExitStack
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup
from websockets.sync.client import connect

from tests.server import PATIENCE
from tests.sockets import apply


def health(server, browser=None):
    try:
        response = (browser or build_opener(ProxyHandler({}))).open(f"{server.url}/healthz")
    except HTTPError as error:
        response = error
    with response:
        return {"status": response.status, **json.load(response)}


class Visitors(ExitStack):
    def sit(self, server, seat_link):
        visitor = Visitor(self, server, seat_link)
        visitor.connect()
        return visitor


class Visitor:
    def __init__(self, stack, server, seat_link):
        self.stack, self.server = stack, server
        self.cookies = CookieJar()
        self.http = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(seat_link))[1]
        form = urlencode({"csrfmiddlewaretoken": token}).encode()
        with self.http.open(server.url + seat_link, form) as response:
            self.path = response.url.removeprefix(server.url)

    def get(self, path):
        with self.http.open(self.server.url + path) as response:
            return response.read().decode()

    def connect(self):
        self.panels, self.received = {}, 0
        cookie = "; ".join(f"{each.name}={each.value}" for each in self.cookies)
        self.socket = self.stack.enter_context(
            connect(
                f"ws://127.0.0.1:{self.server.port}{self.path}socket/",
                origin=self.server.url,
                additional_headers={"Cookie": cookie},
                proxy=None,
                close_timeout=1,
            )
        )
        self.sees("title", "")

    def send(self, press, /, **data):
        self.socket.send(json.dumps({"press": press, **data}))

    def press(self, press, /, **data):
        self.send(press, **data)
        return self.reply()

    def reply(self):
        while "ok" not in (frame := self.next_frame()):
            pass
        return frame

    def next_frame(self):
        text = self.socket.recv(PATIENCE)
        self.received += 1
        self.socket.send(json.dumps({"ack": self.received}))
        apply(text, self.panels)
        return json.loads(text) if text.startswith("{") else {}

    def sees(self, panel, text):
        """Wait until a panel's HTML holds this."""
        while f"panel-{panel}" not in self.panels or text not in self.panels[f"panel-{panel}"]:
            self.next_frame()

    def field(self, panel, name):
        html = BeautifulSoup(self.panels[f"panel-{panel}"], "html.parser")
        return html.select(f"[name={name}]")[-1]["value"]
