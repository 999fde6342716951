"""Keeps a playtest running on a site, as somebody in the workshop would."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tests.services import eventually

TOKEN = "t" * 32  # Django's CSRF check asks only that the cookie and the header agree.


@contextmanager
def playtest_running(server, session_key):
    headers = {"Cookie": f"sessionid={session_key}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}

    def fetch(url, form=None):
        data = None if form is None else urlencode(form).encode()
        with build_opener(ProxyHandler({})).open(Request(url, data, headers)) as response:
            return response.url, response.read().decode()

    def played():
        page = fetch(report)[1]
        assert "It goes on if you leave" in page, "The playtest is not running."
        return int(re.search(r'<progress max="\d+" value="(\d+)"', page)[1])

    editor, _ = fetch(f"{server.url}/games/four-in-a-row/copy/", {})
    report, _ = fetch(f"{editor}playtest/", {"games": 100_000, "first": "easy", "others": "easy"})
    before = eventually(played)
    yield
    eventually(lambda: played() > before)
    fetch(report, {})
