import os
import shutil
from datetime import UTC, datetime

import hypothesis
import pytest
import time_machine

pytest.register_assert_rewrite("tests.cast", "tests.sockets", "tests.server")

from tabletwin.hosting.tuning import tune_process  # noqa: E402
from tests.cast import Cast  # noqa: E402
from tests.server import Server, tabletwin  # noqa: E402
from tests.sockets import Live  # noqa: E402

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped with CI=true. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")


def pytest_collection_finish():
    tune_process()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def live(transactional_db):
    """Real sockets on the real hub. Ask for it before `cast`."""
    with Live() as running:
        yield running


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2030, 1, 1, 20, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty site's data folder, to copy: migrating is half of a first start."""
    folder = tmp_path_factory.mktemp("migrated")
    assert tabletwin(folder, "migrate").returncode == 0
    return folder


@pytest.fixture(scope="session")
def server(tmp_path_factory, migrated):
    """`tabletwin serve` in a process of its own, shared by the tests that leave it running."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(migrated, folder / "data")
    with Server(folder) as running:
        yield running


@pytest.fixture
def own_server(tmp_path, migrated):
    shutil.copytree(migrated, tmp_path / "data")
    with Server(tmp_path) as running:
        yield running
