"""A kill at any point of a first start or an upgrade is mended by the next start."""

import shutil
import sqlite3
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import psycopg
import pytest

from tests.releases.site import unpacked
from tests.server import ROOT, tabletwin

KILLING = (sys.executable, str(ROOT / "tests/processes/killing.py"))


def migrates_though_killed(data, *apps, settings=None):
    result = tabletwin(data, *apps, command=KILLING, settings=settings, patience=600)

    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 0
    assert "begins again" not in result.stderr


def test_a_first_start_goes_on_from_where_it_was_killed(tmp_path):
    migrates_though_killed(tmp_path, "sessions")


@pytest.mark.thorough
@pytest.mark.parametrize("is_upgrade", [False, True])
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_migration_survives_a_kill(tmp_path, request, database, is_upgrade):
    settings = {}
    if database == "postgresql":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    if is_upgrade and settings:
        with psycopg.connect(settings["DATABASE_URL"]) as connection:
            connection.execute(unpacked("postgresql.sql"))
    elif is_upgrade:
        (tmp_path / "tabletwin.sqlite3").write_bytes(unpacked("tabletwin.sqlite3"))

    migrates_though_killed(tmp_path, settings=settings)

    dumped = tabletwin(tmp_path, "dumpdata", "chronicles", settings=settings)
    assert (dumped.returncode, "Night City" in dumped.stdout) == (0, is_upgrade)


def execute(data, script):
    with closing(sqlite3.connect(data / "tabletwin.sqlite3")) as connection:
        connection.executescript(script)


UNRECORDED = "DELETE FROM django_migrations WHERE app = 'sessions';"


@pytest.mark.thorough
def test_a_first_start_that_an_earlier_release_left_stuck_begins_again(migrated, tmp_path):
    data = shutil.copytree(migrated, tmp_path / "data")
    execute(data, f"{UNRECORDED} DELETE FROM auth_permission; DELETE FROM django_content_type")

    result = tabletwin(data, "demo")

    assert (result.returncode, "begins again" in result.stderr) == (0, True)


@pytest.mark.thorough
def test_a_site_that_has_been_used_never_begins_again(tmp_path):
    (tmp_path / "tabletwin.sqlite3").write_bytes(unpacked("tabletwin.sqlite3"))
    execute(tmp_path, UNRECORDED)

    assert "already exists" in tabletwin(tmp_path, "migrate").stderr
    assert "Night City" in tabletwin(tmp_path, "dumpdata", "chronicles.chronicle").stdout


@pytest.mark.thorough
def test_the_backup_of_a_killed_upgrade_is_made_again(tmp_path):
    (tmp_path / "tabletwin.sqlite3").write_bytes(unpacked("tabletwin.sqlite3"))
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups/before-migration.unfinished").write_bytes(b"PK")

    assert tabletwin(tmp_path, "migrate").returncode == 0

    [backup] = (tmp_path / "backups").iterdir()
    with ZipFile(backup) as archive:
        assert b"Night City" in archive.read("chronicles.chronicle.jsonl")


@pytest.mark.thorough
def test_static_files_that_a_kill_left_half_written_are_collected_again(own_server):
    own_server.stop()
    static = own_server.data_folder / "static"
    (static / ".sources").unlink()
    for file in [static / "staticfiles.json", static / "icon.svg"]:
        file.write_bytes(file.read_bytes()[:20])

    own_server.start()

    with build_opener(ProxyHandler({})).open(f"{own_server.url}/static/icon.svg") as response:
        assert response.read() == (ROOT / "static/icon.svg").read_bytes()
