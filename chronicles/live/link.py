"""This process's one connection to the channel layer.

Redis's pub/sub loses what is sent while it is away, and does not say when it is back. So the link
sends itself a numbered pulse, and takes a missing number to mean that anything may be missing.
"""

import asyncio
import logging
from collections.abc import Callable
from uuid import uuid4

from chronicles.live import publishing
from chronicles.live.publishing import EVERYTHING, GROUP, Message

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
POLL_EVERY = 6  # Pulses, while the layer is away.
RENEW_EVERY = 2  # Pulses, while the layer takes them and none comes back.
_DEAF_AFTER = 20  # Pulses that did not come back.

_running: set["Link"] = set()


def is_hearing() -> bool:
    """Whether changes reach this process's screens through the layer."""
    return all(link._unheard < _DEAF_AFTER for link in list(_running))


class Link:
    def __init__(
        self,
        deliver: Callable[[Message], None],
        *,
        missed: Callable[[], None],
        away: Callable[[], None],
    ) -> None:
        self.outbox: asyncio.Queue[Message] = asyncio.Queue()
        self._deliver = deliver
        self._missed = missed
        self._away = away
        self._name = uuid4().hex
        self._channel = ""
        self._heard = 0
        self._unheard = 0
        self._unsent: set[str] = set()
        self._is_down = False
        self._tried = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Return once the link is subscribed, or has failed to and will keep trying."""
        self._task = self._task or asyncio.create_task(self._run())
        await self._tried.wait()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        publishing.publish_through(lambda m: loop.call_soon_threadsafe(self.outbox.put_nowait, m))
        _running.add(self)
        try:
            await asyncio.gather(self._listen(), self._send(), self._pulse())
        finally:
            _running.discard(self)
            publishing.publish_through(None)

    async def _listen(self) -> None:
        layer = publishing.layer()
        while not await self._subscribe():
            self._heard = -1
            await asyncio.sleep(PULSE_SECONDS)
        while True:
            message = await layer.receive(self._channel)
            if message["type"] != "pulse":
                self._deliver(message)
            elif message["from"] == self._name:
                if message["number"] != self._heard + 1:
                    self._missed()
                self._heard, self._unheard = message["number"], 0

    async def _subscribe(self) -> bool:
        layer = publishing.layer()
        try:
            self._channel = self._channel or await layer.new_channel()
            await layer.group_add(GROUP, self._channel)
        except Exception:
            return False
        finally:
            self._tried.set()
        return True

    async def _pulse(self) -> None:
        number = 0
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            number += 1
            self._unheard += 1
            self.outbox.put_nowait({"type": "pulse", "from": self._name, "number": number})
            if self._unsent and not self._is_down:
                self.outbox.put_nowait(publishing.change(self._unsent, [EVERYTHING]))
                self._unsent = set()
            if self._is_down and number % POLL_EVERY == 0:
                self._away()
            if self._unheard % RENEW_EVERY == 0 and not self._is_down:
                await self._subscribe()

    async def _send(self) -> None:
        while True:
            message = await self.outbox.get()
            try:
                await publishing.layer().group_send(GROUP, message)
                self._is_down = False
            except Exception as error:
                self._keep_going_without(message, error)

    def _keep_going_without(self, failed: Message, error: Exception) -> None:
        """Screens on this process stay live, and the other processes are told later."""
        if not self._is_down:
            logger.warning("The channel layer is away: %s", error)
        self._is_down = True
        # Each of those waiting would only sit out the same time-out.
        waiting = [self.outbox.get_nowait() for _ in range(self.outbox.qsize())]
        for message in [failed, *waiting]:
            if message["type"] == "changed":
                self._unsent.update(message["tables"])
                self._deliver(message)
