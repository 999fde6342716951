"""Long work in small steps, so that other tables never wait for more than one of them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db.models import Model

from chronicles.live import threads

Row = TypeVar("Row", Model, dict[str, object])

ROWS = 50
_BYTES = 2**20


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        values = (vars(row) if isinstance(row, Model) else row).values()
        size += sum(len(value) for value in values if isinstance(value, str | bytes))
        if len(batch) == ROWS or size > _BYTES:
            give_way()
            yield batch
            batch, size = [], 0
            give_way()
    if batch:
        yield batch


def give_way() -> None:
    """SQLite's lock has no queue, so a press could find it taken again and again."""
    threads.writing.give_way()
    threads.reading.give_way()
