import pytest

from tests.processes.visitors import Visitors
from tests.services import Postgres, Redis


def running(service):
    if not service.programs():
        pytest.skip(service.MISSING)
    with service() as started:
        yield started


@pytest.fixture(scope="module")
def postgres():
    yield from running(Postgres)


@pytest.fixture(scope="module")
def redis():
    yield from running(Redis)


@pytest.fixture
def visitors():
    with Visitors() as all_of_them:
        yield all_of_them
