"""What the server remembers about one open page."""

from collections.abc import Mapping, Set
from typing import Protocol

from chronicles.live import tools
from chronicles.live.panels import Panel
from chronicles.live.publishing import EVERYTHING
from chronicles.live.viewers import Viewer

# Daphne buffers without limit for a socket that does not read. Past this many unacknowledged
# frames a screen is sent nothing more, and catches up in one frame when it reads again.
WINDOW = 32

# Replies go out past the window. A socket that has left this many unread is closed.
MOST_UNREAD = 1000

# Close codes
SEAT_CHANGED = 4001  # Removed, signed out or given another role: the page must reload.
TOO_MANY_SOCKETS = 4002
NOT_READING = 4003


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Screen:
    def __init__(self, socket: Socket, key: str, viewer: Viewer, shown: Mapping[str, str]) -> None:
        """`shown` has the digests of the panels that came with the page, by their names."""
        self.socket = socket
        self.key = key  # What it was admitted by, which the room checks again.
        self.viewer = viewer
        self.digests = {
            panel: shown[name] for name, panel in tools.panels().items() if name in shown
        }
        self.cursors: dict[Panel, int] = {}
        self.counting: set[Panel] = set()
        self._stale: set[str] = {EVERYTHING}
        self._sent = 0
        self._acknowledged = 0

    @property
    def is_reading(self) -> bool:
        return self._sent - self._acknowledged < WINDOW

    @property
    def is_deaf(self) -> bool:
        return self._sent - self._acknowledged >= MOST_UNREAD

    @property
    def needs_drawing(self) -> bool:
        return bool(self._stale) and self.is_reading

    def mark_stale(self, topics: Set[str]) -> None:
        self._stale |= topics if self.is_reading else {EVERYTHING}

    def take_stale_panels(self) -> list[Panel]:
        stale, self._stale = self._stale, set()
        panels = tools.panels_for(self.viewer)
        if EVERYTHING in stale:
            self.cursors.clear()
            return panels
        return [panel for panel in panels if not stale.isdisjoint(panel.watches)]

    def acknowledge(self, frames: int) -> None:
        self._acknowledged = min(max(frames, self._acknowledged), self._sent)

    async def send(self, frame: str) -> None:
        self._sent += 1
        await self.socket.send(frame)
