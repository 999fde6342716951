import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest

from tabletwin.hosting.network import lan_addresses
from tests.server import ROOT, Server, tabletwin


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


@pytest.fixture
def new_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def test_the_first_start_makes_a_key_and_an_admin_link_and_ctrl_c_ends_it_cleanly(new_server):
    key = new_server.data_folder / "secret-key"
    assert key.stat().st_mode & 0o777 == 0o600
    first_key = key.read_text()
    assert (
        "Make the admin"
        in get(new_server, re.search(r"/first-admin/\S+", new_server.output)[0]).text
    )
    assert "DEBUG" not in get(new_server, "/nowhere/").text
    assert get(new_server, "/", Host="elsewhere.example").status == 400

    assert new_server.stop() == 0
    assert new_server.output.endswith("Tabletwin has stopped.\n")
    assert "Traceback" not in new_server.output

    new_server.start()
    assert key.read_text() == first_key
    assert f"{new_server.url}/seats/" in new_server.run("demo")


def test_a_taken_port_gets_one_clear_line(server, tmp_path):
    result = tabletwin(tmp_path, "serve", "--port", server.port)

    assert result.returncode == 1
    assert result.stderr == f"Port {server.port} is already in use. Choose another with --port.\n"


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()

    result = tabletwin(tmp_path / "file" / "data", "serve")

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith(f"Cannot write to the data folder {tmp_path}/file/data")


def test_lan_and_public_url_let_their_addresses_in(tmp_path):
    with Server(tmp_path, "--lan", "--public-url", "https://table.example") as server:
        tunnelled = get(server, "/sign-in/", Host="table.example", X_Forwarded_Proto="https")
        assert "Secure" in tunnelled.headers["Set-Cookie"]
        assert "Secure" not in get(server, "/sign-in/").headers["Set-Cookie"]
        for address in lan_addresses()[:1]:
            assert f"http://{address}:{server.port}/" in server.output
            assert "█" in server.output
            assert get(server, "/", Host=f"{address}:{server.port}").status == 200


@pytest.mark.thorough
def test_a_built_wheel_serves_pages_and_static_files_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    start = "import sys; sys.path.insert(0, %r); import tabletwin.cli; tabletwin.cli.main()"
    start %= str(tmp_path / "installed")

    with Server(tmp_path, command=(sys.executable, "-c", start)) as server:
        where = "from django.conf import settings; print(settings.ASSETS_DIR)"
        assert str(tmp_path / "installed") in server.run("shell", "--command", where)
        stylesheet = re.search(r'href="(/static/[^"]+\.css)"', get(server, "/").text)[1]
        with urlopen(server.url + stylesheet) as response:
            assert "immutable" in response.headers["Cache-Control"]
