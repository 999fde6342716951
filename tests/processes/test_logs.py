"""No log holds an address or a link's path, whatever goes wrong."""

import logging
import os
import shutil
import subprocess
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from django.test import Client
from django.urls import reverse

from chronicles.members import seats
from tabletwin.hosting import health
from tests.server import ROOT
from tests.services import eventually, free_port

TOKEN = "a-secret-token"


def test_caddy_logs_that_the_site_is_away_and_not_who_asked_for_what(tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("Install Caddy (apt install caddy).")
    site = f"http://127.0.0.1:{free_port()}"
    config = (ROOT / "deploy/Caddyfile").read_text().replace("duration 5s", "duration 10ms")
    (tmp_path / "Caddyfile").write_text(
        config.replace("admin off", "admin off\ndefault_bind 127.0.0.1")
    )
    away = {"DOMAIN": site, "WEB_HOST": "localhost", "WEB_PORT": str(free_port())}
    folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))

    def status():
        try:
            build_opener(ProxyHandler({})).open(f"{site}/screens/{TOKEN}/", b"")
        except HTTPError as error:
            with error:
                return error.status

    with subprocess.Popen(
        ["caddy", "run"], cwd=tmp_path, env=os.environ | away | folders, stderr=subprocess.PIPE
    ) as caddy:
        try:
            assert eventually(status, despite=URLError) == 502
        finally:
            caddy.terminate()
        log = caddy.stderr.read().decode()

    assert "connection refused" in log
    assert TOKEN not in log
    assert "remote_ip" not in log


@pytest.fixture
def logged(caplog):
    """What the site's own handler would write."""
    [console] = [each for each in logging.getLogger().handlers if each.name == "console"]
    caplog.handler.filters = console.filters
    yield caplog
    caplog.handler.filters = []


def test_a_crash_is_logged_with_its_route_and_not_its_path(db, logged, monkeypatch):
    monkeypatch.delattr(seats, "find_link")
    path = reverse("take-seat", args=[TOKEN])

    assert Client(raise_request_exception=False).get(path).status_code == 500

    assert "Status 500 at seats/<str:token>/" in logged.text
    assert TOKEN not in logged.text


def test_a_site_that_is_unwell_logs_the_route_of_its_health(db, logged, monkeypatch):
    monkeypatch.setattr(health, "_has_room", lambda: False)

    assert Client().get("/healthz").status_code == 503

    assert logged.messages == ["Status 503 at healthz"]


@pytest.mark.parametrize(
    ("path", "route"),
    [(f"/seats/{TOKEN}/", "seats/<str:token>/"), (f"/sets/{TOKEN}/", "an unknown route")],
)
def test_a_refusal_ahead_of_the_views_is_logged_with_its_route(db, logged, path, route):
    logged.set_level(logging.WARNING, "django.request")

    assert Client().post(path, CONTENT_LENGTH=str(2**40)).status_code == 413

    assert logged.messages == [f"Status 413 at {route}"]


def test_daphne_does_not_name_a_connection_that_it_gave_up_on(logged):
    from tabletwin.hosting import server

    class Connection:
        def __repr__(self):
            return f"<client=203.0.113.7 path=/screens/{TOKEN}/>"

        def done(self):
            return False

        def cancel(self):
            pass

    daphne, lingering = server.Server(None, "127.0.0.1", 0, started=None), Connection()
    daphne.connections = {lingering: {"disconnected": 1, "application_instance": lingering}}

    daphne.application_checker()

    assert logged.messages == ["A connection's work outlasted it, and was stopped."]
