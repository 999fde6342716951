"""What happened, as each seat may be told it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tabletwin.games.engine.state import EVERYONE
from tabletwin.games.language.flow import Node
from tabletwin.games.language.model import Component


class Spot(NamedTuple):
    """One component on the table: the table's own, or one player's."""

    component: Component
    owner: int | None


@dataclass(frozen=True)
class Event:
    """One line of a log. A value that the reader may not know is None.

    | kind      | node     | seat      | source, target | values                      |
    | began     | Loop     | in turn   |                | the number of the pass      |
    | chose     | Action   | who       |                | one for each of `choose`    |
    | committed | Step     | who       |                |                             |
    | threw     | Outcome  | who       |                |                             |
    | reacted   | Reaction | for whom  |                |                             |
    | resolved  | Resolve  | for whom  |                | the card                    |
    | said      | Say      | in turn   |                | one for each of its parts   |
    | changed   | Set      |           | target         | before, after               |
    | paid      | Pay/Share|           | both           | the amount                  |
    | rolled    | RollDie… | in turn   | target, if any | every die, kept ones too    |
    | moved     | Draw/Move…|           | both           | the cards                   |
    | peeked    | Peek     | who       | source         | the cards, top first        |
    | shuffled  | any      |           | target         |                             |
    | revealed  | Reveal   |           | source, if any | the cards, dice or value    |
    | placed    | Put      | the piece | target         | the square                  |
    | stepped   | MovePiece| the piece | target         | the two squares             |
    | wrote     | Write    |           | target         | the box, the points         |
    | told      | Tell     | who       | source         | the places that match, from 1; the clue |
    | entered   | AddFigure… |         | target         | the figure, its square      |
    | walked    | MoveFigure|          | target         | the figure, both squares    |
    | left      | MoveFigure|          | target         | the figure, its last square |
    | cancelled | Action/Run| whose    |                | its label                   |
    | renewed   | Campaign |           |                |                             |
    | ended     | Win/End/Stop |       |                | whether the match ends there |
    """

    kind: str
    node: Node
    seat: int | None = None
    source: Spot | None = None
    target: Spot | None = None
    values: tuple[Any, ...] = ()
    to: tuple[int, ...] | None = None  # Who is shown or told, unless it is everyone.


class Logged(NamedTuple):
    """An event in full, with who hears of it and who knows each of its values."""

    event: Event
    knowers: tuple[int, ...] = ()
    audience: int = EVERYONE

    def told_to(self, viewer: int) -> Event | None:
        if not self.audience & viewer:
            return None
        if all(mask & viewer for mask in self.knowers):
            return self.event
        pairs = zip(self.event.values, self.knowers, strict=True)
        return replace(self.event, values=tuple(v if mask & viewer else None for v, mask in pairs))
