"""Where each of a seat's choices is pressed: on the piece itself if it can be, else in the bar."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.offers import Unseen
from tabletwin.games.engine.secrets import origin
from tabletwin.games.engine.state import key_of
from tabletwin.games.engine.views import Choice, SpotView, View, how_many
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Place, Type
from tabletwin.games.language.model import Dice, Pile
from tabletwin.games.matches.drawing.controls import (
    Control,
    Controls,
    Pick,
    Piece,
    Row,
    is_stack,
    piece_in,
)
from tabletwin.games.matches.drawing.words import arguments, word_for
from tabletwin.games.reading import english as en
from tabletwin.games.reading.naming import name_of
from tabletwin.games.reading.shapes import called

MOST_BUTTONS = 32
TAPPED = {Type.SQUARE: "square", Type.BOX: "box", Type.CARD: "card"}


def lay_out(view: View, names: Sequence[str], closed: str = "") -> Controls:
    """For the first of the viewer's seats that may move. `closed` is a reason against all."""
    if not view.choices:
        return Controls()
    found = Controls(view.choices[0].seat)
    own = [replace(c, reason=closed or c.reason) for c in view.choices if c.seat == found.seat]
    for action, group in groupby(own, lambda choice: choice.action):
        choices = list(group)
        reason = _reason_against_all(choices)
        if isinstance(action, flow.Outcome) or not choices[0].arguments:
            found.bar.append(Control("button", action, reason))
        else:
            control = Picking(action, choices, view, names).control(found)
            found.bar.append(Control("button", action, reason) if reason else control)
    return found


@dataclass(frozen=True)
class Picking:
    """Lays out an action that chooses things, to be picked one after another."""

    action: flow.Action
    choices: list[Choice]
    view: View
    names: Sequence[str]

    def control(self, found: Controls) -> Control:
        if any(choose.some for choose in self.action.choose):
            return self._keeping(found) or self._list()
        lead = ""
        taps, rows = self._picks(lead)
        if any(_clashes(pick, piece, found) for piece, pick in taps):
            taps, rows = self._picks(lead := self.action.name)
        if any(len(row.picks) > MOST_BUTTONS for row in rows):
            return self._list()
        drops = bool(called(self.action.choose[0].source, "drops"))
        found.drops = drops and len(self.action.choose) == 1 and not found.taps
        for piece, pick in taps:
            here = found.taps.setdefault(piece, {})
            if pick.after not in here or not pick.reason:
                here[pick.after] = pick
        kind = "lead" if lead else "tap" if self._spot(0) else "rows"
        if [choose.variable.type for choose in self.action.choose] == [Type.FIGURE]:
            kind = "targets"
        return Control(kind, self.action, hint=self._hint(drops=found.drops), rows=rows)

    def _hint(self, *, drops: bool) -> str:
        tapped = [c.variable for n, c in enumerate(self.action.choose) if self._spot(n)]
        if len(tapped) > 1:
            return "tap " + ", then ".join(en.the(each.label).text for each in tapped)
        if not tapped:
            return ""
        value = self.choices[0].arguments[[c.variable for c in self.action.choose].index(tapped[0])]
        piece = value.grid.plan.space if isinstance(value, Square) else TAPPED[tapped[0].type]
        return f"tap {en.a('column' if drops else piece)}"

    def _spot(self, number: int) -> SpotView | None:
        """Where the things to pick from lie, if all of them can be tapped there."""
        choose, values = self.action.choose[number], self._values(number)
        if choose.variable.type is Type.CARD:
            return self._spread(choose, values)
        is_lone_box = choose.variable.type is Type.BOX and len(self.action.choose) == 1
        if is_lone_box or choose.variable.type is Type.SQUARE:
            kind = "sheet" if is_lone_box else "board"
            return next(s for s in self.view.table if s.component.kind == kind)
        return None

    def _values(self, number: int) -> set[Any]:
        return {choice.arguments[number] for choice in self.choices}

    def _own(self, place: Place | None) -> SpotView | None:
        owners = (None, self.choices[0].seat)
        spots = (s for s in self.view.table if place and s.component is place.component)
        return next((spot for spot in spots if spot.owner in owners), None)

    def _spread(self, choose: flow.Choose, cards: set[Any]) -> SpotView | None:
        spot = self._own(origin(choose.source))
        if not (spot and isinstance(spot.component, Pile) and spot.component.shown):
            return None
        if is_stack(spot.component):
            return None
        if all(isinstance(card, Unseen) for card in cards):
            return spot
        return spot if cards <= {card.face for card in spot.value} else None

    def _keeping(self, found: Controls) -> Control | None:
        choose, *others = self.action.choose
        pieces = set() if others else set().union(*self._values(0))
        source = choose.source
        if isinstance(source, Place) and isinstance(source.component, Dice):
            spot = self._own(source)
        else:
            spot = self._spread(choose, pieces)
        if not (spot and pieces):
            return None
        # All ticks are sent together, and none may lie under a tap.
        tapped, ticked = ({place for place, _ in each} for each in (found.taps, found.keepable))
        if spot.component in tapped or ticked - {spot.component}:
            return None
        found.keepable |= {(spot.component, piece) for piece in pieces}
        hint = f"tap {how_many(self.choices)} {en.plural(choose.variable.label)}"
        return Control("keep", self.action, hint=hint)

    def _list(self) -> Control:
        picks, kind = [], self.action.choose[0].variable.type
        for choice in self.choices:
            label = _as_label(arguments(self.action, choice.arguments, self.names), kind)
            picks.append(Pick(label, "", "", choice.key, choice.reason))
        return Control("list", self.action, rows=[Row(self.action.label, "", picks)])

    def _picks(self, lead: str) -> tuple[list[tuple[Piece, Pick]], list[Row]]:
        spots = [self._spot(number) for number in range(len(self.action.choose))]
        taps, rows = [], defaultdict(list)
        for number, value, pick in self._tree(self.choices, spots, 0, lead):
            if not (spot := spots[number]):
                rows[self.action.choose[number].variable, pick.after].append(pick)
            elif not (pick.reason and number):
                taps.append((piece_in(spot, value), pick))
        return taps, [
            Row(variable.label, after, picks, f"choose {en.the(name_of(variable)).text}")
            for (variable, after), picks in rows.items()
        ]

    def _tree(
        self, choices: list[Choice], spots: list[SpotView | None], number: int, after: str
    ) -> Iterator[tuple[int, Any, Pick]]:
        """Two actions that begin with the same piece share that tap, so its path names neither."""
        kind, is_last = self.action.choose[number].variable.type, number == len(spots) - 1
        for value, group in groupby(choices, lambda choice: choice.arguments[number]):
            rest = list(group)
            step = key_of(value) if spots[number] else f"{self.action.name}={key_of(value)}"
            path, reason = f"{after}/{step}", _reason_against_all(rest)
            label = _as_label(word_for(value, kind, self.names), kind)
            yield number, value, Pick(label, after, path, rest[0].key if is_last else "", reason)
            if not (is_last or reason):
                yield from self._tree(rest, spots, number + 1, path)


def _as_label(words: str, kind: Type) -> str:
    """A person's name stays as they wrote it."""
    return words if kind is Type.PLAYER else en.capital(words)


def _clashes(pick: Pick, piece: Piece, found: Controls) -> bool:
    """Whether a press on this piece would mean two things."""
    other = found.taps.get(piece, {}).get(pick.after)
    return bool(other and (other.key or pick.key)) or (piece in found.keepable and not pick.after)


def _reason_against_all(choices: Sequence[Choice]) -> str:
    return choices[0].reason if all(choice.reason for choice in choices) else ""
