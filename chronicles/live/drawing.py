"""Turns stale panels into frames: each view is rendered once, and sent only where it differs."""

import logging
from dataclasses import dataclass, field
from uuid import UUID

from django.db import InterfaceError, OperationalError

from chronicles.live.clock import COUNTING
from chronicles.live.panels import Log, Panel
from chronicles.live.parts import Collector, Part
from chronicles.live.screens import Screen
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import by_role

logger = logging.getLogger(__name__)


@dataclass
class Drawn:
    frames: dict[Screen, str] = field(default_factory=dict)
    broken: set[Panel] = field(default_factory=set)


def digest_of(html: str) -> str:
    """Of a panel that has no parts."""
    return Collector().frame(html).digest


def draw(table_id: UUID, stale: dict[Screen, list[Panel]]) -> Drawn:
    snapshot = Snapshot(table_id)
    drawn = Drawn()
    for screen, panels in stale.items():
        updates = []
        for panel in panels:
            # One faulty panel must not keep the others, the X-card's among them, off the screen.
            try:
                updates.append(_update(snapshot, screen, panel))
            except (OperationalError, InterfaceError):
                # The database is away. What was noted as sent in this pass will not be.
                for each in stale:
                    each.digests.clear()
                    each.parts.clear()
                    each.drawn_from.clear()
                raise
            except Exception:
                if panel not in drawn.broken:
                    logger.exception("The panel %s could not be drawn.", panel.name)
                drawn.broken.add(panel)
                screen.cursors.pop(panel, None)
                screen.drawn_from.pop(panel, None)
                updates.append(_morph(snapshot, screen, panel, panel.draw_failure()))
        if frame := "".join(updates):
            drawn.frames[screen] = frame
    return drawn


def _update(snapshot: Snapshot, screen: Screen, panel: Panel) -> str:
    if isinstance(panel, Log) and panel in screen.cursors:
        return _addition(snapshot, screen, panel)
    update = _replacement(snapshot, screen, panel)
    if isinstance(panel, Log):
        screen.cursors[panel] = snapshot.of(panel.cursor)
    return update


def _replacement(snapshot: Snapshot, screen: Screen, panel: Panel) -> str:
    fingerprint = panel.fingerprint(snapshot, screen.viewer) if panel.from_values else ""
    if fingerprint and screen.drawn_from.get(panel) == fingerprint:
        return ""
    drawing = snapshot.of(panel.draw, panel.view_of(snapshot, screen.viewer))
    if fingerprint:
        screen.drawn_from[panel] = fingerprint
    if panel.streams_time and COUNTING in drawing.html:
        screen.counting.add(panel)
    else:
        screen.counting.discard(panel)
    return _morph(snapshot, screen, panel, drawing)


def _morph(snapshot: Snapshot, screen: Screen, panel: Panel, drawing: Part) -> str:
    had = screen.parts.pop(panel, frozenset())
    has = snapshot.of(_single_digests, drawing) if screen.takes_parts else frozenset()
    if has:
        screen.parts[panel] = has
    if screen.digests.get(panel) == drawing.digest:
        return ""
    screen.digests[panel] = drawing.digest
    return _swap(panel, "morph", snapshot.of(_html_keeping, drawing, had & has), drawing.digest)


def _addition(snapshot: Snapshot, screen: Screen, log: Log) -> str:
    lines, cursor = log.additions(snapshot, log.shared(screen.viewer), screen.cursors[log])
    html = snapshot.of(log.render_lines, by_role(screen.viewer), lines) if lines else ""
    screen.cursors[log] = cursor
    if not html:
        return ""
    screen.digests.pop(log, None)
    return _swap(log, "append", html)


def _single_digests(snapshot: Snapshot, drawing: Part) -> frozenset[str]:
    return drawing.single_digests()


def _html_keeping(snapshot: Snapshot, drawing: Part, kept: frozenset[str]) -> str:
    return drawing.html_keeping(kept)


def _swap(panel: Panel, style: str, html: str, digest: str = "") -> str:
    """The page keeps the digest, to tell its next socket what it need not be sent."""
    return f'<div id="{panel.element_id}" hx-swap-oob="{style}" data-digest="{digest}">{html}</div>'
