import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.server import TABLETWIN, Server, tabletwin

pytestmark = pytest.mark.thorough

DUMP = ["dumpdata", "--exclude", "chronicles.Presence"]


def rows(data_folder, settings=None):
    dumped = json.loads(tabletwin(data_folder, *DUMP, settings=settings).stdout)
    return sorted(json.dumps(row, sort_keys=True) for row in dumped)


def refusal(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


@pytest.fixture(scope="module")
def stopped(tmp_path_factory, migrated):
    """The data folder of a site with the demo in it, and its backup."""
    folder = tmp_path_factory.mktemp("stopped")
    tabletwin(shutil.copytree(migrated, folder / "data"), "demo")
    tabletwin(folder / "data", "backup", folder / "site.zip")
    return folder


@pytest.fixture
def data(stopped, tmp_path):
    return shutil.copytree(stopped / "data", tmp_path / "data")


def test_a_running_site_is_backed_up_and_moved_to_postgresql(
    own_server, postgres, visitors, tmp_path
):
    player = visitors.sit(own_server, own_server.demo()["players"][0])
    player.press("feed.say", text="Before the move")
    backup = own_server.run("backup", tmp_path).strip()
    assert "is running" in refusal(
        tabletwin(own_server.data_folder, "restore", backup, "--overwrite")
    )
    (tmp_path / "new").mkdir()
    moved = Server(tmp_path / "new", settings={"DATABASE_URL": postgres.new_database()})

    moved.run("restore", backup)

    assert rows(moved.data_folder, moved.settings) == rows(own_server.data_folder)
    with moved:
        player.server = moved
        assert "Before the move" in player.get(player.path)  # Still signed in.
        assert moved.demo()
        elsewhere = tabletwin(
            tmp_path / "other", "restore", backup, "--overwrite", settings=moved.settings
        )
        assert "is running" in refusal(elsewhere)
        from_postgresql = moved.run("backup", tmp_path).strip()
    assert "is kept in" in moved.run("restore", from_postgresql, "--overwrite")


def test_nothing_is_overwritten_unasked(stopped, data):
    before = rows(data)
    tabletwin(data, "demo")

    assert "--overwrite" in refusal(tabletwin(data, "restore", stopped / "site.zip"))
    assert "File exists" in refusal(tabletwin(data, "backup", stopped / "site.zip"))
    tabletwin(data, "restore", stopped / "site.zip", "--overwrite")

    assert rows(data) == before
    assert len(list(data.glob("backups/before-restore-*.zip"))) == 1


def test_a_damaged_backup_changes_nothing(stopped, data, tmp_path):
    before = rows(data)
    with ZipFile(stopped / "site.zip") as whole, ZipFile(tmp_path / "damaged.zip", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, b"" if name == "chronicles.user.jsonl" else whole.read(name))
    (tmp_path / "cut.zip").write_bytes((stopped / "site.zip").read_bytes()[:-100])

    assert "Nothing was changed" in refusal(
        tabletwin(data, "restore", tmp_path / "damaged.zip", "--overwrite")
    )
    assert "cut short" in refusal(tabletwin(data, "restore", tmp_path / "cut.zip", "--overwrite"))
    assert rows(data) == before


def test_a_backup_whose_first_file_is_scrambled_is_refused_in_one_line(stopped, data, tmp_path):
    whole = (stopped / "site.zip").read_bytes()
    (tmp_path / "scrambled.zip").write_bytes(whole[:45] + b"\xff" * 20 + whole[65:])

    assert "damaged" in refusal(tabletwin(data, "restore", tmp_path / "scrambled.zip"))


def test_a_corrupt_database_is_set_aside_for_a_backup_when_asked(stopped, data):
    (data / "tabletwin.sqlite3").write_bytes(b"rot" * 3000)

    assert "--overwrite" in refusal(tabletwin(data, "restore", stopped / "site.zip"))
    assert tabletwin(data, "restore", stopped / "site.zip", "--overwrite").returncode == 0
    assert [file.read_bytes() for file in data.glob("damaged-*/*.sqlite3")] == [b"rot" * 3000]
    assert any("Ashes over the Harbour" in row for row in rows(data))


def test_an_older_database_is_backed_up_before_it_is_migrated_and_that_backup_restores(
    data, tmp_path
):
    tabletwin(data, "migrate", "sessions", "zero")  # As if from a release without that table.
    shutil.rmtree(data / "backups")

    assert "Backed up to" in tabletwin(data, "migrate").stderr

    [backup] = data.glob("backups/before-migration-*.zip")
    assert tabletwin(tmp_path / "new", "restore", backup).returncode == 0
    assert rows(tmp_path / "new") == rows(data)


def test_a_newer_releases_database_is_refused_untouched(data):
    database = data / "tabletwin.sqlite3"
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "INSERT INTO django_migrations VALUES (999, 'chronicles', '0999_x', '2040-01-01')"
        )
    before = database.read_bytes()

    assert "newer Tabletwin" in refusal(tabletwin(data, "serve", "--port", 0))
    assert database.read_bytes() == before


def test_a_mistaken_database_url_is_answered_with_its_cause(postgres, tmp_path):
    settings = {"DATABASE_URL": postgres.new_database() + "_typo"}

    result = tabletwin(tmp_path, "backup", tmp_path, settings=settings)

    assert result.returncode == 1
    assert '_typo" does not exist' in result.stderr.splitlines()[-1]


def with_little_memory(data, *arguments):
    limited = ("sh", "-c", 'ulimit -v 900000; exec "$@"', "sh", *TABLETWIN)
    return tabletwin(data, *arguments, command=limited)


@pytest.mark.parametrize(
    ("name", "filling", "megabytes"),
    [
        ("backup.json", b" ", 900),
        ("chronicles.line.jsonl", b"{},", 900),
        ("chronicles.line.jsonl", b"{}\n", 50),
        ("chronicles.line.jsonl", b"[", 1),
        ("chronicles.line.jsonl", b"7\n", 1),
    ],
)
def test_a_small_backup_that_unpacks_to_a_heap_of_nonsense_is_refused_in_one_line(
    stopped, tmp_path, name, filling, megabytes
):
    swollen = tmp_path / "swollen.zip"
    with (
        ZipFile(stopped / "site.zip") as whole,
        ZipFile(swollen, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for other in {*whole.namelist()} - {name}:
            archive.writestr(other, whole.read(other))
        with archive.open(name, "w") as file:
            for _ in range(megabytes):
                file.write(filling * (2**20 // len(filling)))

    assert "damaged" in refusal(with_little_memory(tmp_path / "new", "restore", swollen))
