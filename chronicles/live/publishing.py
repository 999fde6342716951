"""Says which topics of which table changed. No HTML and no actor cross the channel layer."""

import asyncio
import logging
from collections.abc import Iterable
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
TICK = "tick"  # Draws nothing: a screen on which a watching panel counts is sent the time.

_server_loop: asyncio.AbstractEventLoop | None = None


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None, "CHANNEL_LAYERS has no default"
    return found


def publish_through(loop: asyncio.AbstractEventLoop | None) -> None:
    """The in-memory layer wakes its subscriber only when it is used from the subscriber's loop."""
    global _server_loop
    _server_loop = loop


def announce(table_id: UUID, *topics: str) -> None:
    """Once the transaction commits, have every panel that watches these topics drawn again."""
    announce_to_all([table_id], *topics)


def announce_to_all(table_ids: Iterable[UUID], *topics: str) -> None:
    if tables := [str(table_id) for table_id in table_ids]:
        message = {"type": "changed", "tables": tables, "topics": list(topics)}
        transaction.on_commit(lambda: _publish(message), robust=True)


def _publish(message: dict[str, Any]) -> None:
    if _server_loop:
        asyncio.run_coroutine_threadsafe(_send(message), _server_loop)
    else:
        async_to_sync(_send)(message)


async def _send(message: dict[str, Any]) -> None:
    try:
        await layer().group_send(GROUP, message)
    except Exception:
        logger.exception("A change was saved but could not be announced.")
