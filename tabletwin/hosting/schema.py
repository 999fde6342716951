"""Which release a database belongs to, as told by its migrations."""

from collections.abc import Iterable

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tabletwin.hosting.errors import Obstacle

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown(migrations: Iterable[Migration]) -> list[Migration]:
    """Those that only a newer release can have made."""
    loader = MigrationLoader(None)
    known = {*loader.disk_migrations}
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    return [migration for migration in migrations if migration not in known]


def refuse_newer() -> None:
    if newer := unknown(applied()):
        raise Obstacle(
            f"The database is from a newer Tabletwin (it has {'.'.join(newer[0])}), "
            "and was left untouched. Upgrade Tabletwin."
        )


def models_at(migrations: Iterable[Migration]) -> Apps:
    """The models as they were once these had been applied."""
    loader = MigrationLoader(None, replace_migrations=False)
    return loader.project_state(list(migrations)).apps
