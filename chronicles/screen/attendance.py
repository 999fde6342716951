"""Keeps the database's record of who is present true of this process's sockets."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import islice
from uuid import UUID, uuid4

from django.db import DatabaseError

from chronicles.live import threads
from chronicles.members.models import Member
from chronicles.people import actions

logger = logging.getLogger(__name__)

RENEWED_AT_ONCE = 100  # Presses take their turns between batches.


class Attendance:
    def __init__(self) -> None:
        self._members: dict[UUID, UUID] = {}
        self._arriving: dict[UUID, UUID] = {}
        self._writing_arrivals = asyncio.Lock()
        self._next_batch: asyncio.Task[None] | None = None
        self._renewing: asyncio.Task[None] | None = None

    async def arrive(self, member: Member) -> UUID:
        self._renewing = self._renewing or asyncio.create_task(self._renew())
        presence_id = uuid4()
        self._members[presence_id] = member.pk
        self._arriving[presence_id] = member.pk
        self._next_batch = self._next_batch or asyncio.create_task(self._write_arrivals())
        await asyncio.shield(self._next_batch)
        return presence_id

    async def _write_arrivals(self) -> None:
        """Those who come while one batch is written are the next, and all wait for that alone."""
        async with self._writing_arrivals:
            arrivals, self._arriving, self._next_batch = self._arriving, {}, None
            await self._write(partial(actions.arrive, arrivals))

    async def depart(self, table_id: UUID, presence_id: UUID) -> None:
        del self._members[presence_id]
        await self._write(partial(actions.depart, table_id, presence_id))

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(actions.RENEW_EVERY.total_seconds())
            waiting = iter(list(self._members))
            while batch := list(islice(waiting, RENEWED_AT_ONCE)):
                here = {each: self._members[each] for each in batch if each in self._members}
                await self._write(partial(actions.renew, here))
            await self._write(actions.drop_lapsed)

    async def _write(self, action: Callable[[], None]) -> None:
        """A write that fails is made good by a later renewal."""
        try:
            await threads.writing.run(action)
        except DatabaseError as error:
            logger.warning("Who is present could not be saved: %s", error)
