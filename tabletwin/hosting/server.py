"""Daphne, set up for thousands of sockets. Importing this installs a Twisted reactor."""

import asyncio
import time
from collections.abc import Callable
from math import ceil
from typing import Any

import daphne.server
from twisted.internet import reactor

from chronicles.screen.frames import LARGEST_FRAME
from tabletwin.hosting import requests
from tabletwin.hosting.compression import accept_deflate
from tabletwin.hosting.errors import Obstacle
from tabletwin.hosting.tuning import tune_process

# An open page speaks more often than this by itself, and a proxy allows a minute of silence.
PING_AFTER_SECONDS = 45
PONG_WITHIN_SECONDS = 20
ADMITTED_WITHIN_SECONDS = 60  # After a restart, sockets wait their turn.

LONGEST_CHARACTER = 4  # Bytes, in UTF-8.

SWEEP_SECONDS = 10
SWEPT_AT_ONCE = 30


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, interface: str, port: int, started: Callable[[], None]
    ) -> None:
        self._failure: Exception | None = None

        def ready() -> None:
            try:
                tune_process()
                started()
            except Exception as error:
                self._give_up(error)

        def about_to_run() -> None:
            self.http_factory.protocol = requests.Channel
            self.ws_factory.setProtocolOptions(perMessageCompressionAccept=accept_deflate)
            reactor.callWhenRunning(ready)

        # By the wall clock, Daphne's upkeep would stop for as long as the clock was set back.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]

        # No action_logger: an access log would tie an address and a time to a safety signal.
        super().__init__(
            requests.in_bounded_memory(application),
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            websocket_max_message_size=LARGEST_FRAME,
            websocket_connect_timeout=ADMITTED_WITHIN_SECONDS,
            ping_interval=PING_AFTER_SECONDS,
            ping_timeout=PONG_WITHIN_SECONDS,
            ready_callable=about_to_run,
            server_name="",  # A first visit asks for a hundred files, and each would repeat it.
        )

    def run(self) -> None:
        """Raises what went wrong at the start. Daphne sends Twisted's report of it nowhere."""
        super().run()
        if self._failure:
            raise self._failure

    def listen_error(self, failure: Any) -> None:
        self._give_up(Obstacle(failure.getErrorMessage()))

    def _give_up(self, error: Exception) -> None:
        self._failure = error
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """The limit on what a socket may send us would hold for what we send it, too.

        Autobahn applies it to every message but a prepared one that is not compressed.
        """
        text = message.get("text") or ""
        may_be_too_long = len(text) * LONGEST_CHARACTER > LARGEST_FRAME
        if may_be_too_long and protocol.state == protocol.STATE_OPEN:
            prepared = protocol.factory.prepareMessage(text.encode(), doNotCompress=True)
            protocol.sendPreparedMessage(prepared)
        else:
            await super().handle_reply(protocol, message)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "http":
            scope[requests.REQUEST] = protocol
        return super().create_application(protocol, scope)

    def timeout_checker(self) -> None:
        """Daphne checks and pings all connections in one go, and presses wait meanwhile."""
        connections = list(self.connections)
        steps = ceil(len(connections) / SWEPT_AT_ONCE) or 1
        self._sweep(connections, pause=SWEEP_SECONDS / steps)

    def _sweep(self, connections: list[Any], pause: float) -> None:
        loop = asyncio.get_running_loop()
        if rest := connections[SWEPT_AT_ONCE:]:
            loop.call_later(pause, self._sweep, rest, pause)
        else:
            loop.call_later(pause, self.timeout_checker)
        for connection in connections[:SWEPT_AT_ONCE]:
            if connection in self.connections:
                connection.check_timeouts()
