"""Lays out every panel for a first load, with the function that also draws updates."""

import logging
from dataclasses import dataclass, field

from django.db import InterfaceError, OperationalError
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from chronicles.live import tools
from chronicles.live.panels import Group, Module, Panel, Place
from chronicles.live.parts import Part
from chronicles.live.screens import LEFT_OUT
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer

logger = logging.getLogger(__name__)


@dataclass
class DockPage:
    """The panels that share a Module, under the name of the first."""

    name: str
    module: Module
    html: SafeString


@dataclass
class Page:
    places: dict[str, SafeString] = field(default_factory=dict)
    dock: list[DockPage] = field(default_factory=list)
    open_at_first: str = ""
    digests: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

    def shown(self) -> str:
        """What the page tells its socket, so as not to be sent every panel again."""
        left_out = {LEFT_OUT: ",".join(self.left_out)} if self.left_out else {}
        return urlencode(self.digests | left_out)

    def menu(self) -> list[tuple[Group | None, list[DockPage]]]:
        """What somebody's table opens with leads its group."""
        listed = sorted(self.dock, key=lambda page: not page.module.open_at_first_for)
        groups = [(g, [p for p in listed if p.module.group == g]) for g in [None, *Group]]
        return [(group, pages) for group, pages in groups if pages]


def lay_out(snapshot: Snapshot, viewer: Viewer, *, is_side_page: bool = False) -> Page:
    page = Page(places=dict.fromkeys(Place, SafeString()))
    if not (is_side_page or viewer.is_shared_screen):
        page.left_out = [p.name for tool in tools.installed() for p in tool.leaves_out(snapshot)]
    for panel in tools.panels_for(viewer, is_side_page=is_side_page):
        if panel.name in page.left_out:
            continue
        drawing = _draw(panel, snapshot, viewer)
        page.digests[panel.name], inside = drawing.digest, SafeString(drawing.html)
        html = format_html('<div id="{}" class="panel">{}</div>', panel.element_id, inside)
        if isinstance(panel.place, Place):
            page.places[panel.place] += html
            continue
        if page.dock and page.dock[-1].module is panel.place:
            page.dock[-1].html += html
            continue
        page.dock.append(DockPage(panel.name, panel.place, html))
        first_for = panel.place.open_at_first_for
        if first_for and first_for.includes(is_storyteller=viewer.is_storyteller):
            page.open_at_first = panel.name
    return page


def _draw(panel: Panel, snapshot: Snapshot, viewer: Viewer) -> Part:
    """One bad row may cost its panel, but never the page."""
    try:
        return panel.draw(snapshot, viewer)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("The panel %s could not be drawn.", panel.name)
        return panel.draw_failure()
