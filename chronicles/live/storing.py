"""Saves a row with a statement that is written once. `Model.save` builds its own every time."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def store(row: Model) -> None:
    """Insert the row, or replace all of the one that has its key.

    It is for the frequent presses, and for models with no `save` of their own and no signals.
    """
    connection, is_new = connections[DEFAULT_DB_ALIAS], row._state.adding
    values = [
        field.get_db_prep_save(field.pre_save(row, is_new), connection)
        for field in row._meta.concrete_fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(_statement(type(row)), values)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _statement(model: Any) -> str:
    """SQLite and PostgreSQL share this syntax."""
    key, columns = model._meta.pk.column, [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    places = ", ".join("%s" for _ in columns)
    updates = ", ".join(f'"{column}" = EXCLUDED."{column}"' for column in columns if column != key)
    return (
        f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({places}) '
        f'ON CONFLICT ("{key}") DO UPDATE SET {updates}'
    )
