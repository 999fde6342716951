from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from filelock import FileLock

from tabletwin.backups.backing_up import keep_a_copy
from tabletwin.hosting import schema

ADVISORY_LOCK = 0x7AB1E


class Command(migrate.Command):
    """Refuses a newer release's database, and backs an embedded one up first."""

    def handle(self, *args: Any, **options: Any) -> None:
        with _one_process_at_a_time():
            schema.refuse_newer()
            only_looks = options["plan"] or options["check_unapplied"]
            changes = not only_looks and (schema.is_behind() or options["migration_name"])
            if changes and connection.vendor == "sqlite" and schema.applied():
                self.stderr.write(f"Backed up to {keep_a_copy('before-migration')}", str)
            super().handle(*args, **options)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
