"""A model compiled for one set of options."""

from collections.abc import Callable
from math import floor
from typing import Any

from tabletwin.games.engine import (
    campaigns,
    cards,
    counters,
    dealing,
    decisions,
    figures,
    loops,
    pieces,
    showing,
    structure,
)
from tabletwin.games.engine.compiling import chain, compile_block
from tabletwin.games.engine.events import Logged
from tabletwin.games.engine.results import Judge
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.secrets import require_seen
from tabletwin.games.engine.setup import NotAllowed, Options, Setup
from tabletwin.games.engine.state import CLOCK, LOG, POINT, Op, State, finish, too_long
from tabletwin.games.engine.table import lay_out
from tabletwin.games.engine.values import value
from tabletwin.games.language import limits
from tabletwin.games.language.model import Model, Sheet

# Importing these registers a compiler for each kind of node.
COMPILERS = (
    campaigns,
    cards,
    counters,
    dealing,
    decisions,
    figures,
    loops,
    pieces,
    showing,
    structure,
)


class Game:
    """It holds no state of play, so any number of matches and threads may share one.

    Raises NotAllowed for options that the model refuses, and ModelError for a model that
    cannot be played with them.
    """

    def __init__(self, model: Model, options: Options | None = None) -> None:
        setup = Setup(model, options)
        if objections := setup.objections():
            raise NotAllowed(f"These options do not go together: {objections[0]}.")
        self.model, self.options, self.seats = model, setup.options, setup.seats
        self.setup, self.layout = setup, (layout := setup.layout())
        lay_out(layout)
        # Alone at the table, it is always the one player's turn.
        scope = Scope(layout, layout.slots(0) if model.most_players == 1 else None)
        link = chain([compile_block(model.setup, scope), compile_block(model.flow, scope)])
        op: Op | None = link(finish)
        self.judge = Judge(layout)
        self._compile_previews()
        s = layout.start.copy()
        s[LOG] = []
        while op:
            op = op(s)
        self.opening: tuple[Logged, ...] = tuple(s[LOG])
        s[LOG] = None
        self._start: State = s

    def _compile_previews(self) -> None:
        """What each box of a sheet would be worth is shown to its player, as a reason is."""
        self.previewer = self.layout.slots(None)
        scope, self.previews = Scope(self.layout, self.previewer), {}
        for sheet in self.model.table.values():
            for box in sheet.boxes if isinstance(sheet, Sheet) else ():
                self.previews[box] = value(box.worth, scope)
                require_seen(box.worth, scope, by_me=True)

    def start(self) -> State:
        return self._start.copy()

    def play_on(
        self,
        s: State,
        random: Callable[[], float],
        most: int,
        *,
        made: list[Any] | None = None,
        movers: list[int] | None = None,
        clock: int | None = None,
    ) -> None:
        """Makes up to so many random moves. The search, playtests and the benchmark all use it.

        Each decision is added to `made`, and then its seat to `movers`. With `clock`, it stops at
        the first decision after that has ticked.
        """
        point: Any = False
        for _ in range(most):
            if s[POINT] is not point:  # Most moves are made at the same point as the last.
                if (point := s[POINT]) is None:
                    return
                moves_in, apply, is_decision = point.moves, point.apply, not point.by_chance
            if clock is not None and s[CLOCK] != clock and is_decision:
                return
            moves = moves_in(s)
            move = moves[floor(random() * len(moves))]
            if made is not None and is_decision:
                made.append(move)
                if movers is not None:
                    movers.append(s[point.me])
            op: Any = apply(s, move)
            while op:
                op = op(s)

    def play_out(self, s: State, random: Callable[[], float]) -> tuple[int, ...]:
        """Plays to the end at random, and gives the payoffs."""
        self.play_on(s, random, limits.MOVES)
        if s[POINT] is not None:
            raise too_long(self.model.flow[0].at)
        return self.judge.payoffs(s)
