"""Where cards that wait for a decision are shown, on a computer and on a phone."""

from collections.abc import Set

from chronicles.live.panels import Context, Describe, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_member


def card_panels(
    template: str, watches: Set[str], *, computer: tuple[str, Describe], phone: tuple[str, Describe]
) -> list[Panel]:
    """Each device gives its panel's name and context. The template is told the device as `on`.

    A computer has room at the foot of the feed, where a card moves nothing else. A phone shows one
    view at a time, so there the cards come in over whichever that is.
    """

    def panel(device: str, place: Place, name: str, describe: Describe) -> Panel:
        def context(snapshot: Snapshot, viewer: Viewer) -> Context:
            return {**describe(snapshot, viewer), "on": device}

        return Panel(
            name=name,
            template=template,
            place=place,
            context=context,
            watches=watches,
            shared=by_member,
            from_values=True,
        )

    return [panel("computer", Place.COMPOSER, *computer), panel("phone", Place.ALERTS, *phone)]
