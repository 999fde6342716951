"""What a seat can press, as the templates read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tabletwin.games.engine.views import SpotView
from tabletwin.games.language import flow
from tabletwin.games.language.model import Board, Component, Pile

Piece = tuple[Component | None, Any]  # A card with its pile, or else a square or a box.


@dataclass(frozen=True)
class Pick:
    """One press. The last of a move has its `key`; any other shows those `after` its `path`."""

    label: str
    after: str
    path: str
    key: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Row:
    """Picks in the bar."""

    label: str
    after: str
    picks: list[Pick]
    prompt: str = ""  # “choose the amount”

    @property
    def reasons(self) -> list[str]:
        return _reasons(self.picks)


@dataclass(frozen=True)
class Control:
    """One action. Its `kind` is button, keep (ticked pieces), tap (a piece), lead (a button that
    starts the picking), targets (a button for each figure), rows (of buttons) or list."""

    kind: str
    action: flow.Action | flow.Outcome
    reason: str = ""
    hint: str = ""
    rows: Sequence[Row] = ()


@dataclass
class Controls:
    seat: int | None = None
    bar: list[Control] = field(default_factory=list)
    taps: dict[Piece, dict[str, Pick]] = field(default_factory=dict)  # By what they come after.
    keepable: set[Piece] = field(default_factory=set)
    drops: bool = False  # A tap anywhere in a column counts for its square.

    @property
    def only_hint(self) -> str:
        """When the one thing to do is to tap the table, the bar needs no buttons."""
        first = self.bar[0] if len(self.bar) == 1 else None
        return first.hint if first and first.kind == "tap" and not first.rows else ""

    @property
    def card_reasons(self) -> list[str]:
        """A playing card has no room to say why it is greyed out."""
        cards = (
            picks
            for (pile, card), picks in self.taps.items()
            if pile and getattr(card, "rank_label", True)
        )
        reasons = _reasons([picks[""] for picks in cards if "" in picks])
        return [reason for reason in reasons if all(c.reason != reason for c in self.bar)]

    def on(self, spot: SpotView, piece: Any) -> list[Pick]:
        found = self.taps.get(piece_in(spot, piece), {}) if self._is_own(spot) else {}
        return sorted(found.values(), key=lambda pick: len(pick.after))

    def can_keep(self, spot: SpotView, piece: Any) -> bool:
        return self._is_own(spot) and (spot.component, piece) in self.keepable

    def _is_own(self, spot: SpotView) -> bool:
        """A square knows its own board, but a card or a box is the same in every hand or sheet."""
        return spot.owner in (None, self.seat) or isinstance(spot.component, Board)


def is_stack(pile: Pile) -> bool:
    return pile.stacked or pile.seen_by == "nobody"


def piece_in(spot: SpotView, value: Any) -> Piece:
    return spot.component if isinstance(spot.component, Pile) else None, value


def _reasons(picks: Sequence[Pick]) -> list[str]:
    return list(dict.fromkeys(pick.reason for pick in picks if pick.reason))
