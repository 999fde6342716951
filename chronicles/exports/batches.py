"""Long work in small steps, so that other tables never wait for more than one of them."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db.models import Model

Row = TypeVar("Row", Model, dict[str, object])

ROWS = 100
_BYTES = 2**20
_PAUSE_SECONDS = 0.002


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Between two, a press gets the database's lock and Python's."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        values = (vars(row) if isinstance(row, Model) else row).values()
        size += sum(len(value) for value in values if isinstance(value, str | bytes))
        if len(batch) == ROWS or size > _BYTES:
            yield batch
            batch, size = [], 0
            time.sleep(_PAUSE_SECONDS)
    if batch:
        yield batch
