"""Watches the database for writes that break the two rules of writing."""

import re
import sys
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from django.apps import apps
from django.db import connection

from chronicles.tables import actions

NO_ACTIONS = re.compile(
    r"(\w*views|presses|panels|\w*forms|queries|tasks|tool|commands|board|rules)"
)
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')


@cache
def of_a_table():
    """The database tables whose rows belong to one table of ours."""
    return {
        model._meta.db_table
        for model in apps.get_models()
        if hasattr(model, "table_id") or hasattr(model, "chronicle_id")
    } | {"chronicles_chronicle"}


def writer():
    """The innermost module of the project that is on the stack, other than a model's own."""
    frame = sys._getframe()
    while frame := frame.f_back:
        name = frame.f_globals["__name__"]
        if name.startswith(("chronicles", "safety", "initiative", "fecht", "tabletwin")) and not (
            name.endswith(("models", "prepared", "live.storing"))
        ):
            return name
    return ""


@contextmanager
def writes_watched():
    """Yields a list of the writes to a table's rows, and fails if one was not an action's, or
    was made with no lock held. A lock lasts as long as the savepoint in which it was taken."""
    writes, faults, locks = [], [], []
    outside, locked = len(connection.savepoint_ids), actions._locked

    def lock(table_id):
        locks.append(connection.savepoint_ids[: outside + 1])
        return locked(table_id)

    def watch(execute, sql, *rest):
        if (write := WRITE.match(sql)) and write[1] in of_a_table():
            writes.append(f"{writer()} wrote to {write[1]}")
            held = connection.savepoint_ids[: outside + 1]
            if len(held) <= outside or held not in locks:
                faults.append(f"{writes[-1]} without the lock")
            if any(map(NO_ACTIONS.fullmatch, writer().split("."))):
                faults.append(f"{writes[-1]}, and is no module of actions")
        return execute(sql, *rest)

    with patch.object(actions, "_locked", lock), connection.execute_wrapper(watch):
        yield writes
    assert not faults, faults
