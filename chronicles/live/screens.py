"""What the server remembers about one open page."""

import logging
from collections import deque
from collections.abc import Mapping, Set
from contextlib import suppress
from typing import Protocol

from chronicles.live import tools
from chronicles.live.panels import Panel
from chronicles.live.publishing import EVERYTHING
from chronicles.live.topics import watching
from chronicles.live.viewers import Viewer

logger = logging.getLogger(__name__)

# Daphne buffers without limit for a socket that does not read. Past this many unacknowledged
# frames a screen is sent nothing more, and catches up when it reads again.
WINDOW = 32

# Replies go out past the window. A socket that has left this many unread is closed.
MOST_UNREAD = 1000

# A long update goes in pieces, a few at a time. On a slow link a signal or a reply then waits
# behind those few alone, and the page can tell a socket that is busy from one that is dead.
PIECE_LENGTH = 24_000
PIECES_AHEAD = 3
MORE_FOLLOWS, LAST_PIECE = "+", "="  # A piece's first character.

LEFT_OUT = "left-out"  # Beside a page's digests: the names of the panels that it does without.

CURRENT = '{"current": true}'

# Close codes
SEAT_CHANGED = 4001  # Removed, signed out or given another role: the page must reload.
TOO_MANY_SOCKETS = 4002
NOT_READING = 4003
SEND_FAILED = 4004
NO_SEAT = 4005


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Screen:
    def __init__(
        self,
        socket: Socket,
        key: str,
        viewer: Viewer,
        shown: Mapping[str, str],
        *,
        takes_parts: bool = False,
        is_side_page: bool = False,
        missed_nothing: bool = False,
    ) -> None:
        """`shown` has the digests of the panels that the page holds, by their names.

        One that `takes_parts` can keep the parts that it has, and join an update from pieces.
        One that `missed_nothing` is sent changes at once, and drawn whole only when there is time.
        """
        self.socket = socket
        self.key = key  # What it was admitted by, which the room checks again.
        self.viewer = viewer
        self.digests = {
            panel: shown[name] for name, panel in tools.panels().items() if name in shown
        }
        self.takes_parts = takes_parts
        self.parts: dict[Panel, frozenset[str]] = {}  # The digests of those that it can keep.
        self.drawn_from: dict[Panel, str] = {}  # The fingerprints of the values last drawn.
        self.cursors: dict[Panel, int] = {}
        self.counting: set[Panel] = set()
        panels = tools.panels_for(viewer, is_side_page=is_side_page)
        left_out = shown.get(LEFT_OUT, "").split(",")
        self._urgent = [panel for panel in panels if panel.is_urgent]
        self._others = [
            panel for panel in panels if not (panel.is_urgent or panel.name in left_out)
        ]
        self.awaits_check = missed_nothing
        self._stale: set[str] = set() if missed_nothing else {EVERYTHING}
        self._has_urgent_news = True
        self._pieces: deque[str] = deque()
        self._unread_pieces: list[int] = []  # Their numbers among the frames sent.
        self._sent = 0
        self._acknowledged = 0
        self._has_failed = False
        self._awaits_word = takes_parts

    @property
    def is_reading(self) -> bool:
        return self._sent - self._acknowledged < WINDOW and not self._has_failed

    @property
    def is_deaf(self) -> bool:
        return self._sent - self._acknowledged >= MOST_UNREAD

    @property
    def has_urgent_news(self) -> bool:
        return self._has_urgent_news and self.is_reading

    @property
    def needs_drawing(self) -> bool:
        """Changes pile up behind an update that is still on its way, and are drawn together."""
        return self.has_urgent_news or (bool(self._stale) and self.is_reading and not self._pieces)

    @property
    def needs_everything(self) -> bool:
        return EVERYTHING in self._stale and self.is_reading and not self._pieces

    def mark_stale(self, topics: Set[str]) -> None:
        topics = topics if self.is_reading else {EVERYTHING}
        self._stale |= topics
        self._has_urgent_news |= bool(watching(self._urgent, topics))

    def begin_check(self) -> None:
        """An upgrade, or an update lost in the server's last instant, shows in no other way."""
        if self.awaits_check:
            self.awaits_check = False
            self._stale.add(EVERYTHING)

    def take_stale_panels(self) -> list[Panel]:
        """The urgent panels come first and alone, so that they wait for no other to be drawn."""
        if self._has_urgent_news:
            self._has_urgent_news = False
            return self._urgent
        stale, self._stale = self._stale, set()
        if EVERYTHING in stale:
            self.cursors.clear()
            self.awaits_check = False
        return [p for p in watching(self._others, stale) if not (self.awaits_check and p.can_wait)]

    def acknowledge(self, frames: int) -> None:
        self._acknowledged = min(max(frames, self._acknowledged), self._sent)

    async def send(self, frame: str) -> None:
        """A send that fails costs this socket alone. Its page reconnects and catches up."""
        if self._has_failed:
            return
        self._sent += 1
        try:
            await self.socket.send(frame)
        except Exception as error:
            logger.warning("A socket is closed, because it could not be sent a frame: %s", error)
            self._has_failed = True
            with suppress(Exception):
                await self.socket.close(SEND_FAILED)

    async def send_update(self, html: str) -> None:
        if len(html) <= PIECE_LENGTH or not self.takes_parts:
            await self.send(html)
            return
        *first, last = (html[at : at + PIECE_LENGTH] for at in range(0, len(html), PIECE_LENGTH))
        self._pieces += [*(MORE_FOLLOWS + piece for piece in first), LAST_PIECE + last]
        await self.send_more_pieces()

    async def tell_it_is_current(self) -> None:
        """Once, behind the last piece of its first update."""
        if self._awaits_word:
            self._awaits_word = False
            if self._pieces:
                self._pieces.append(CURRENT)
            else:
                await self.send(CURRENT)

    async def send_more_pieces(self) -> None:
        self._unread_pieces = [each for each in self._unread_pieces if each > self._acknowledged]
        while self._pieces and len(self._unread_pieces) < PIECES_AHEAD:
            self._unread_pieces.append(self._sent + 1)
            await self.send(self._pieces.popleft())
