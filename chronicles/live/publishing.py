"""Says which topics of which table changed. No HTML and no actor cross the channel layer."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

GROUP = "tables"

# Topics that the hub itself acts on. Each tool names its own beside its models.
EVERYTHING = "*"
MEMBERS = "members"  # Who may look, and as whom, is checked again before anything is drawn.

Message = dict[str, Any]
TICK: Message = {"type": "tick"}

_courier: Callable[[Message], object] | None = None
_held: ContextVar[list[Message] | None] = ContextVar("held", default=None)


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None, "CHANNEL_LAYERS has no default"
    return found


def publish_through(courier: Callable[[Message], object] | None) -> None:
    """A process with sockets sends from its own loop: the in-memory layer wakes no other."""
    global _courier
    _courier = courier


def announce(table_id: UUID, *topics: str) -> None:
    """Once the transaction commits, have every panel that watches these topics drawn again."""
    announce_to_all([table_id], *topics)


def announce_to_all(table_ids: Iterable[UUID], *topics: str) -> None:
    if tables := [str(table_id) for table_id in table_ids]:
        transaction.on_commit(lambda: _publish(change(tables, topics)))


@contextmanager
def announcing_together() -> Iterator[None]:
    """Around a transaction. Told one at a time, each of its topics could start a pass."""
    held: list[Message] = []
    token = _held.set(held)
    try:
        yield
    finally:
        _held.reset(token)
        topics_by_tables: dict[tuple[str, ...], list[str]] = {}
        for message in held:
            topics_by_tables.setdefault(tuple(message["tables"]), []).extend(message["topics"])
        for tables, topics in topics_by_tables.items():
            _publish(change(tables, dict.fromkeys(topics)))


def announce_tick() -> None:
    _publish(TICK)


def change(tables: Iterable[str], topics: Iterable[str]) -> Message:
    return {"type": "changed", "tables": list(tables), "topics": list(topics)}


def _publish(message: Message) -> None:
    if (held := _held.get()) is not None:
        held.append(message)
        return
    try:
        if _courier:
            _courier(message)
        else:
            async_to_sync(layer().group_send)(GROUP, message)
    except Exception as error:
        logger.warning("The channel layer could not be told: %s", error)
