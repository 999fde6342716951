"""Turns stale panels into frames: each view is rendered once, and sent only where it differs."""

import hashlib
import logging
from dataclasses import dataclass, field
from uuid import UUID

from django.db import InterfaceError, OperationalError

from chronicles.live.clock import COUNTING
from chronicles.live.panels import Log, Panel
from chronicles.live.screens import Screen
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_role

logger = logging.getLogger(__name__)


@dataclass
class Drawn:
    frames: dict[Screen, str] = field(default_factory=dict)
    broken: set[Panel] = field(default_factory=set)


def digest_of(html: str) -> str:
    return hashlib.blake2b(html.encode(), digest_size=8).hexdigest()


def draw(table_id: UUID, stale: dict[Screen, list[Panel]]) -> Drawn:
    snapshot = Snapshot(table_id)
    drawn = Drawn()
    for screen, panels in stale.items():
        parts = []
        for panel in panels:
            # One faulty panel must not keep the others, the X-card's among them, off the screen.
            try:
                parts.append(_update(snapshot, screen, panel))
            except (OperationalError, InterfaceError):
                # The database is away. What was noted as sent in this pass will not be.
                for each in stale:
                    each.digests.clear()
                raise
            except Exception:
                if panel not in drawn.broken:
                    logger.exception("The panel %s could not be drawn.", panel.name)
                drawn.broken.add(panel)
                screen.cursors.pop(panel, None)
                failure = panel.render_failure()
                parts.append(_morph(screen, panel, failure, digest_of(failure)))
        if frame := "".join(parts):
            drawn.frames[screen] = frame
    return drawn


def _update(snapshot: Snapshot, screen: Screen, panel: Panel) -> str:
    if isinstance(panel, Log) and panel in screen.cursors:
        return _addition(snapshot, screen, panel)
    part = _replacement(snapshot, screen, panel)
    if isinstance(panel, Log):
        screen.cursors[panel] = snapshot.of(panel.cursor)
    return part


def _replacement(snapshot: Snapshot, screen: Screen, panel: Panel) -> str:
    html, digest = snapshot.of(_render, panel, panel.shared(screen.viewer))
    if panel.streams_time and COUNTING in html:
        screen.counting.add(panel)
    else:
        screen.counting.discard(panel)
    return _morph(screen, panel, html, digest)


def _morph(screen: Screen, panel: Panel, html: str, digest: str) -> str:
    if screen.digests.get(panel) == digest:
        return ""
    screen.digests[panel] = digest
    return _swap(panel, "morph", html, digest)


def _addition(snapshot: Snapshot, screen: Screen, log: Log) -> str:
    lines, cursor = log.additions(snapshot, log.shared(screen.viewer), screen.cursors[log])
    html = snapshot.of(log.render_lines, by_role(screen.viewer), lines) if lines else ""
    screen.cursors[log] = cursor
    if not html:
        return ""
    screen.digests.pop(log, None)
    return _swap(log, "append", html)


def _render(snapshot: Snapshot, panel: Panel, view: Viewer) -> tuple[str, str]:
    html = panel.render(snapshot, view)
    return html, digest_of(html)


def _swap(panel: Panel, style: str, html: str, digest: str = "") -> str:
    """The page keeps the digest, to tell its next socket what it need not be sent."""
    return f'<div id="{panel.element_id}" hx-swap-oob="{style}" data-digest="{digest}">{html}</div>'
