"""A panel is a part of the table's page that the server keeps current."""

from collections.abc import Callable, Hashable, Mapping, Set
from dataclasses import dataclass
from enum import StrEnum, auto

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from chronicles.live.fingerprints import without_queries
from chronicles.live.parts import Collector, Part
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, Who, by_role

Context = Mapping[str, object]
Describe = Callable[[Snapshot, Viewer], Context]


class Place(StrEnum):
    """The regions of the table's page, in reading order."""

    TITLE = auto()
    STATUS = auto()
    SHORTCUTS = auto()
    CONTROLS = auto()
    SAFETY = auto()
    SIGNALS = auto()
    ALERTS = auto()
    STRIP = auto()
    BAR = auto()
    CAST = auto()
    STAGE = auto()
    FEED = auto()
    COMPOSER = auto()


ON_SIDE_PAGES = (Place.SAFETY, Place.SIGNALS)


class Group(StrEnum):
    """The headings of Modules and Tools, in their order."""

    PLAY = "Play"
    TIME = "Time"
    PEOPLE = "People and story"
    SAFETY = "Safety tools"


@dataclass(frozen=True)
class Module:
    """A place of its own: a page of the dock, listed under its group in Modules and Tools."""

    title: str
    icon: str
    hint: str
    group: Group | None = None
    open_at_first_for: Who | None = None


def nothing(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Panel:
    """Renders without a request and never reads the clock, so equal state gives equal HTML."""

    name: str
    template: str
    place: Place | Module
    context: Describe = nothing
    watches: Set[str] = frozenset()
    who: Who = Who.EVERYONE
    shared: Callable[[Viewer], Viewer] = by_role
    is_urgent: bool = False  # Sent ahead of the others, and polled while the layer is away.
    can_wait: bool = False  # In a crowd after a restart, it is not drawn for each change.
    streams_time: bool = False  # While a time on it moves, its screen is sent the server's.
    # Its template is held to its context and the viewer's role, as a part's is. So it is drawn
    # once for all who have the same values, and not at all for a screen whose values are unchanged.
    from_values: bool = False
    # Whether, just now, this viewer's view is that of everybody of their role.
    is_as_role: Callable[[Snapshot, Viewer], bool] = lambda snapshot, viewer: False

    @property
    def element_id(self) -> str:
        return f"panel-{self.name}"

    def view_of(self, snapshot: Snapshot, viewer: Viewer) -> Viewer:
        view = self.shared(viewer)
        return by_role(view) if self.is_as_role(snapshot, view) else view

    def render(self, snapshot: Snapshot, viewer: Viewer) -> SafeString:
        return SafeString(self.draw(snapshot, viewer).html)

    def draw(self, snapshot: Snapshot, viewer: Viewer) -> Part:
        view = self.shared(viewer)
        if not self.from_values:
            return self._fill(self.template, snapshot, view, self.context(snapshot, view))
        drawn = snapshot.of(_drawn_from_values, self)
        if (fingerprint := self.fingerprint(snapshot, view)) not in drawn:
            values = snapshot.of(self.context, view)
            with without_queries():
                drawn[fingerprint] = self._fill(self.template, snapshot, by_role(view), values)
        return drawn[fingerprint]

    def fingerprint(self, snapshot: Snapshot, viewer: Viewer) -> str:
        """Of all that a panel `from_values` is drawn from."""
        values = snapshot.of(self.context, self.shared(viewer))
        return f"{viewer.is_storyteller} {snapshot.fingerprints.of(values)}"

    def draw_failure(self) -> Part:
        """What stands in its place while it cannot be drawn."""
        html = render_to_string("chronicles/screen/broken.html", {"name": self.name})
        return Collector().frame(html)

    @staticmethod
    def _fill(template: str, snapshot: Snapshot, view: Viewer, context: Context) -> Part:
        collector = Collector()
        return collector.frame(_render(template, snapshot, view, context, collector))


def draw_part(snapshot: Snapshot, template: str, values: Context) -> Part:
    """One element that several viewers' panels `{% place %}`. It is drawn as for any player."""
    collector = Collector()
    return collector.part(_render(template, snapshot, Viewer(False), values, collector))


def _render(
    template: str, snapshot: Snapshot, view: Viewer, context: Context, collector: Collector
) -> str:
    base = {"table_id": snapshot.table_id, "viewer": view}
    for_tags = {"collector": collector, "fingerprints": snapshot.fingerprints}
    return render_to_string(template, {**base, **for_tags, **context})


def _drawn_from_values(snapshot: Snapshot, panel: Panel) -> dict[str, Part]:
    """By their fingerprints. `Panel.draw` fills it."""
    return {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Log(Panel):
    """A panel that grows at its end, where a screen is sent only what it has not had.

    The cursor counts hidden lines too, so it stays on the server.
    """

    cursor: Callable[[Snapshot], int]
    # The lines after a cursor that a viewer may see, and the cursor after them.
    additions: Callable[[Snapshot, Viewer, int], tuple[tuple[Hashable, ...], int]]
    additions_template: str

    def render_lines(
        self, snapshot: Snapshot, role: Viewer, lines: tuple[Hashable, ...]
    ) -> SafeString:
        """A line looks the same to everybody of one role who may see it."""
        return SafeString(
            self._fill(self.additions_template, snapshot, role, {"lines": lines}).html
        )
