"""Whether the site is running, which a restore and a second embedded server must know."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from tabletwin.hosting.errors import Obstacle


@contextmanager
def alone(refusal: str) -> Iterator[None]:
    """Hold the data folder. The system lets go of it when the process ends, however that is."""
    try:
        held = FileLock(settings.DATA_DIR / "site.lock").acquire(blocking=False)
    except Timeout:
        raise Obstacle(refusal) from None
    with held:
        yield


def others_use_the_database() -> bool:
    """Each process of a site names its PostgreSQL connections, and keeps at least one open."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name LIKE 'tabletwin %'"
            " AND application_name <> current_setting('application_name')"
        )
        return cursor.fetchone() is not None
