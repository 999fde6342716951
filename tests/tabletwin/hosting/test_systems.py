"""What differs on Windows and macOS, as far as Linux can show it."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from autobahn.websocket.compress import PerMessageDeflateOffer
from django.contrib.staticfiles.utils import matches_patterns
from packaging.requirements import Requirement

from tabletwin.hosting import compression, static_files
from tests.server import ROOT, Server, tabletwin

CP1252 = {"PYTHONIOENCODING": "cp1252"}


def tabletwin_after(script):
    return (sys.executable, "-c", f"{script}\nfrom tabletwin.cli import main\nmain()")


@pytest.fixture
def data(migrated, tmp_path):
    return shutil.copytree(migrated, tmp_path / "data")


def test_a_command_writes_a_letter_that_its_output_lacks_as_an_escape(tmp_path):
    script = "print('Łucja')"

    result = tabletwin(tmp_path, "shell", "--verbosity", 0, "--command", script, settings=CP1252)

    assert result.stdout == "\\u0141ucja\n"


@pytest.mark.thorough
def test_lan_prints_its_addresses_and_code_in_cp1252_and_needs_no_psycopg(data):
    command = tabletwin_after(
        "import sys; sys.modules['psycopg'] = None\n"
        "from tabletwin.hosting import network\n"
        "network.lan_addresses = lambda: ['192.168.1.5', '172.20.16.1']"
    )
    options = ["--lan", "--bind", "127.0.0.1"]

    with Server(data.parent, *options, command=command, settings=CP1252) as server:
        assert f"Phones on this network use http://192.168.1.5:{server.port}/" in server.output
        assert f"try http://172.20.16.1:{server.port}/" in server.output
        assert "\x1b[7m" in server.output
        assert "/first-admin/" in server.output


@pytest.mark.thorough
def test_an_error_once_the_server_runs_is_shown_and_ends_it(data):
    command = tabletwin_after(
        "from tabletwin.hosting import tuning\ntuning.tune_process = lambda: 1 / 0"
    )

    result = tabletwin(data, "serve", "--port", 0, command=command)

    assert result.returncode == 1
    assert result.stderr.endswith("ZeroDivisionError: division by zero\n")


@pytest.mark.thorough
def test_a_port_that_is_taken_during_the_start_is_a_failure(server, data):
    command = tabletwin_after(
        "from tabletwin.hosting import network\nnetwork.free_port = lambda _, port: port"
    )

    result = tabletwin(data, "serve", "--port", server.port, command=command)

    assert result.returncode == 1
    assert re.fullmatch(rf".*:{server.port}: .* already in use\.\n", result.stderr)


@pytest.mark.parametrize("name", ["js/table/morph.js", r"js\table\morph.js"])
def test_a_scripts_imports_are_hashed_whichever_way_its_slashes_lean(name):
    pattern, _ = static_files.Storage.patterns[-1]

    assert matches_patterns(name, [pattern])


@pytest.mark.parametrize(("version", "is_compressed"), [("24.4.2", False), ("26.11.2", True)])
def test_sockets_are_compressed_only_where_autobahn_limits_inflating(
    monkeypatch, version, is_compressed
):
    monkeypatch.setattr(compression, "_AUTOBAHN", version)

    assert bool(compression.accept_deflate([PerMessageDeflateOffer()])) == is_compressed


@pytest.mark.parametrize(
    ("system", "processor", "has_driver"),
    [("linux", "aarch64", True), ("win32", "AMD64", True), ("win32", "ARM64", False)],
)
def test_postgresqls_driver_is_installed_wherever_it_has_a_wheel(system, processor, has_driver):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    [driver] = [
        each for each in map(Requirement, project["dependencies"]) if "binary" in each.extras
    ]

    assert (
        driver.marker.evaluate({"sys_platform": system, "platform_machine": processor})
        == has_driver
    )


@pytest.mark.parametrize(
    ("lack", "advice"),
    [
        ("sys.modules['ensurepip'] = None", "sudo apt install python3-venv"),
        ("sys.version_info = (3, 9)", "needs Python 3.11 or later"),
    ],
)
def test_a_python_that_cannot_install_is_told_what_it_needs(tmp_path, lack, advice):
    for folder in ("bin", "deploy"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    script = f"import sys, install; {lack}; install.install()"

    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path / "bin", capture_output=True, text=True
    )

    [line] = result.stderr.splitlines()
    assert (result.returncode, advice in line) == (1, True)
    assert not (tmp_path / ".venv").exists()
