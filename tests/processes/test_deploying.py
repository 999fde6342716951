import pytest

from tests.processes.visitors import health
from tests.server import tabletwin
from tests.services import eventually

pytestmark = pytest.mark.thorough


def test_behind_https_the_deployment_checks_are_clean(tmp_path):
    settings = {"TABLETWIN_PUBLIC_URL": "https://table.example"}

    result = tabletwin(tmp_path, "check", "--deploy", "--fail-level", "WARNING", settings=settings)

    assert result.stdout == "System check identified no issues (0 silenced).\n"


def test_health_reports_the_database_the_layer_and_the_last_tick(server):
    report = eventually(lambda: (found := health(server))["last_tick"] and found)

    assert report | {"last_tick": ""} == {
        "status": 200,
        "database": "ok",
        "layer": "ok",
        "beat": "ok",
        "moves": "ok",
        "playtests": "ok",
        "disk": "ok",
        "last_tick": "",
    }


def test_embedded_ticks_keep_coming(server):
    first = eventually(lambda: health(server)["last_tick"])

    assert eventually(lambda: health(server)["last_tick"] > first)


def test_a_second_embedded_server_on_the_same_folder_is_refused(server):
    result = tabletwin(server.data_folder, "serve", "--port", 0)

    assert result.stderr.startswith("Another Tabletwin is using")
