"""Where each of a seat's choices is pressed: on the piece itself if it can be, else in the bar."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ...engine.secrets import origin
from ...engine.views import Choice, SpotView, View
from ...language import flow
from ...language.expressions import Call, Place, Type
from ...language.model import Component, Dice, Pile
from .words import arguments

MOST_BUTTONS = 12
HINTS = {Type.SQUARE: "tap a square", Type.BOX: "tap a box", Type.CARD: "tap a card"}


@dataclass(frozen=True)
class Control:
    """One action. Its `kind` is button, buttons, list, keep (dice) or tap (a piece)."""

    kind: str
    action: flow.Action | flow.Outcome
    reason: str = ""
    hint: str = ""
    choices: Sequence[tuple[str, Choice]] = ()


@dataclass
class Controls:
    seat: int | None = None
    bar: list[Control] = field(default_factory=list)
    taps: dict[tuple[Component | None, Any], Choice] = field(default_factory=dict)
    keepable: Component | None = None
    drops: bool = False  # A tap anywhere in a column counts for its square.

    @property
    def only_hint(self) -> str:
        """When the one thing to do is a tap on the table, the bar needs no buttons."""
        is_alone = len(self.bar) == 1 and self.bar[0].kind == "tap" and not self.bar[0].reason
        return self.bar[0].hint if is_alone else ""

    def tap(self, spot: SpotView, piece: Any) -> Choice | None:
        if spot.owner not in (None, self.seat):
            return None
        return self.taps.get((spot.component if isinstance(spot.component, Pile) else None, piece))


def controls(view: View, names: Sequence[str], closed: str = "") -> Controls:
    """For the first of the viewer's seats that may move. `closed` is a reason against all."""
    if not view.choices:
        return Controls()
    found = Controls(view.choices[0].seat)
    own = [replace(c, reason=closed or c.reason) for c in view.choices if c.seat == found.seat]
    for action, group in groupby(own, lambda choice: choice.action):
        choices = list(group)
        reason = choices[0].reason if all(choice.reason for choice in choices) else ""
        if isinstance(action, flow.Outcome) or not choices[0].arguments:
            found.bar.append(Control("button", action, reason))
        elif _keeps(found, action, view):
            hint = f"tap the {action.choose[0].variable.label}"
            found.bar.append(Control("keep", action, reason, hint))
        elif hint := _taps(found, action, choices, view):
            found.bar.append(Control("tap", action, reason, hint))
        else:
            labelled = [(arguments(action, c.arguments, names), c) for c in choices]
            kind = "list" if len(choices) > MOST_BUTTONS else "buttons"
            found.bar.append(Control(kind, action, reason, choices=labelled))
    return found


def _own_spot(view: View, place: object, seat: int | None) -> SpotView | None:
    component = place.component if isinstance(place, Place) else None
    return next(
        (s for s in view.table if s.component is component and s.owner in (None, seat)), None
    )


def _keeps(found: Controls, action: flow.Action, view: View) -> bool:
    choose, *others = action.choose
    spot = _own_spot(view, choose.source, found.seat)
    if others or found.keepable or not (choose.some and spot and isinstance(spot.component, Dice)):
        return False
    found.keepable = spot.component
    return True


def _taps(found: Controls, action: flow.Action, choices: list[Choice], view: View) -> str:
    """Gives the action's choices to their pieces, unless one is out of sight or already taken."""
    choose, *others = action.choose
    if others or choose.variable.type not in HINTS:
        return ""
    pile = None
    if choose.variable.type is Type.CARD:
        spot = _own_spot(view, origin(choose.source), found.seat)
        if not (spot and isinstance(pile := spot.component, Pile)) or is_stack(pile):
            return ""
        if not {choice.arguments[0] for choice in choices} <= {card.face for card in spot.value}:
            return ""
    taps: dict[tuple[Component | None, Any], Choice] = {(pile, c.arguments[0]): c for c in choices}
    if taps.keys() & found.taps.keys():
        return ""
    drops = isinstance(choose.source, Call) and choose.source.function.name == "drops"
    found.drops = drops and not found.taps
    found.taps |= taps
    return "tap a column" if drops else HINTS[choose.variable.type]


def is_stack(pile: Pile) -> bool:
    return pile.stacked or pile.seen_by == "nobody"
