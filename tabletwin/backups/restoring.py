import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import (
    DatabaseError,
    DataError,
    IntegrityError,
    OperationalError,
    connection,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from chronicles.members.models import User
from tabletwin.backups.archive import UNREADABLE, Manifest, stored_models
from tabletwin.hosting import schema
from tabletwin.hosting.errors import Obstacle

DAMAGE = (*UNREADABLE, OverflowError, ValidationError, IntegrityError, DataError)
_LARGEST_ROW = 16 * 2**20
_BATCH_BYTES = 2**19


def is_corrupt() -> bool:
    """Whether the embedded database's file can no longer be read whole."""
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check").fetchone() != ("ok",))
    except OperationalError:
        raise  # A lock or a permission, not damage.
    except DatabaseError:
        return True


def set_aside() -> Path:
    """Move the embedded database's files out of the way, for whoever may yet mend them."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    folder = Path(mkdtemp(prefix="damaged-", dir=database.parent))
    for file in database.parent.glob(f"{database.name}*"):
        file.rename(folder / file.name)
    return folder


def holds_a_site() -> bool:
    has_tables = User._meta.db_table in connection.introspection.table_names()
    return has_tables and User.objects.exists()


def restore(path: Path, manifest: Manifest) -> None:
    """Make the database the backup's, in one transaction: a damaged backup changes nothing."""
    try:
        # SQLite can alter tables inside a transaction only if its checks were off beforehand.
        with connection.constraint_checks_disabled(), transaction.atomic():
            drop_tables()
            executor = MigrationExecutor(connection)
            executor.migrate(manifest.migrations, plan=_plan(executor, manifest.migrations))
            if connection.vendor == "postgresql":  # Migrating made some of them immediate.
                _execute(["SET CONSTRAINTS ALL DEFERRED"])
            models = stored_models(schema.models_at(manifest.migrations))
            with ZipFile(path) as archive:
                for name, model in models.items():
                    with archive.open(name) as lines:
                        _load(model, lines)
            connection.check_constraints()
            _execute(connection.ops.sequence_reset_sql(no_style(), list(models.values())))
    except DAMAGE as error:
        cause = str(error).partition("\n")[0][:200]
        raise Obstacle(f"{path} is damaged ({cause}). Nothing was changed.") from error


def _plan(executor: MigrationExecutor, wanted: list[schema.Migration]) -> list:  # type: ignore[type-arg]
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [step for step in everything if (step[0].app_label, step[0].name) in wanted]


def drop_tables(also: Iterable[type[Model]] = ()) -> None:
    """Only our own: a PostgreSQL database may hold other things."""
    models = [*stored_models(schema.models_at(schema.applied())).values(), *also]
    ours = {model._meta.db_table for model in models}
    found = {*ours, "django_migrations"} & set(connection.introspection.table_names())
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    _execute([f"DROP TABLE {connection.ops.quote_name(table)}{cascade}" for table in found])


def _load(model: type[Model], lines: IO[bytes]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        vars(field).update(auto_now=False, auto_now_add=False)  # Keep the stored instants.
    for batch in _batches(lines):
        if not all(isinstance(row, dict) and row.keys() == fields.keys() for row in batch):
            raise ValueError(f"a row of {model._meta.label_lower} has other fields than it should")
        model._base_manager.bulk_create(
            model(**{name: fields[name].to_python(value) for name, value in row.items()})
            for row in batch
        )


def _batches(lines: IO[bytes]) -> Iterator[list[Any]]:
    """A small file can unpack to any size, so no more than a batch and a row is ever held."""
    batch, size = [], 0
    while line := lines.readline(_LARGEST_ROW + 1):
        if len(line) > _LARGEST_ROW:
            raise ValueError(f"a row is larger than {_LARGEST_ROW >> 20} MB")
        batch.append(json.loads(line))
        size += len(line)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
