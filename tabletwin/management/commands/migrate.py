from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from filelock import FileLock

from tabletwin.backups.backing_up import keep_a_copy
from tabletwin.hosting import migrating, schema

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
            try:
                self._migrate(*args, **options)
            except DatabaseError as error:
                if "already exists" not in str(error) or not migrating.never_started():
                    raise
                self.stderr.write("The first start was cut short, so it begins again.", str)
                migrating.start_afresh()
                self._migrate(*args, **options)

    def _migrate(self, *args: Any, **options: Any) -> None:
        with ExitStack() as self._transaction:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        """Makes a migration and the record of it one transaction.

        Django commits most migrations before it records them. After a kill between the two, it
        would apply the migration again, and fail on a table that already exists.
        """
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite can alter tables inside a transaction only if its checks were off beforehand.
            self._transaction.enter_context(connection.constraint_checks_disabled())
            self._transaction.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._transaction.close()
        super().migration_progress_callback(action, migration, fake)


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
