"""A request that is too large is refused before it is read, and none is held in memory."""

from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from django.urls import get_resolver

from tabletwin.hosting import body_limits
from tests.processes.large import memory_growth
from tests.processes.visitors import Visitor

MB = 2**20
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def signed_in(server):
    visitor = Visitor(None, server, server.demo()["storyteller"])
    return {"Cookie": "; ".join(f"{each.name}={each.value}" for each in visitor.cookies)}


def post(server, path, headers, body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        with suppress(ConnectionError):
            connection.request("POST", path, body, FORM | headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("path", "length", "limit"),
    [
        ("/sign-in/", MB, "64 KB"),
        ("/nowhere/", MB, "64 KB"),
        ("/chronicles/new/?next=/workshop/", 3 * MB, "2.5 MB"),
        ("/workshop/", 51 * MB, "50 MB"),
        ("/chronicles/import/", 2049 * MB, "2 GB"),
    ],
)
def test_a_declared_length_is_refused_before_any_of_the_body_is_sent(
    server, signed_in, path, length, limit
):
    status, text = post(server, path, signed_in | {"Content-Length": str(length)})

    assert (status, limit in text) == (413, True)


def test_a_browser_is_refused_with_a_page(server):
    _, page = post(server, "/sign-in/", {"Accept": "text/html", "Content-Length": str(MB)})

    assert "<h1>That is too large</h1>" in page


@pytest.mark.parametrize("cookie", [{}, {"Cookie": "sessionid=" + "x" * 32}])
def test_a_stranger_can_send_no_file(server, cookie):
    status, text = post(server, "/chronicles/import/", cookie | {"Content-Length": str(MB)})

    assert (status, text) == (413, body_limits.SIGN_IN_FIRST)


@pytest.mark.parametrize("declared", [{"Content-Length": str(100 * MB)}, {}], ids=["so", "chunked"])
def test_a_hundred_megabytes_that_are_sent_anyway_take_no_memory(server, declared):
    answers = []

    def send():
        answers.append(post(server, "/sign-in/", declared, [b"a=b&" * (MB // 4)] * 100))

    assert memory_growth(server, send) < 20
    assert answers == [(413, body_limits.refusal(body_limits.ANYBODY))]


def test_a_large_form_within_its_limit_arrives_whole(server, signed_in):
    token = "t" * 32
    cookie = {"Cookie": f"{signed_in['Cookie']}; csrftoken={token}"}
    body = f"filler={'x' * MB}&name=&csrfmiddlewaretoken={token}"

    status, text = post(server, "/chronicles/new/", cookie, body)

    assert (status, "Fill this in first." in text) == (200, True)


def test_every_route_that_is_said_to_take_a_file_exists():
    assert body_limits.TAKE_FILES.keys() <= get_resolver().reverse_dict.keys()
