"""Who has won, and by how much."""

from typing import Any, NamedTuple

from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.state import WINNERS, Getter, State
from tabletwin.games.engine.values import value
from tabletwin.games.language.expressions import Expression


class Outcome(NamedTuple):
    winners: tuple[int, ...]  # Nobody, in a draw or a game lost together.
    scores: tuple[int, ...] | None
    payoffs: tuple[int, ...]  # 1, 0 or -1; with stakes, or alone, the score.


class Judge:
    def __init__(self, layout: Layout) -> None:
        self.result = result = layout.model.result
        self.layout, self.seats = layout, range(layout.seats)
        self.measure, self.ties = self._for_each(result.measure), self._for_each(result.ties)
        self.score, self.team = self._for_each(result.score), self._for_each(result.team)
        self.estimate = self._for_each(result.estimate)
        self.by_score = result.rule in ("highest", "lowest")
        self.sign = -1 if result.rule == "lowest" else 1
        self.for_stakes = self.by_score and (result.stakes or layout.seats == 1)

    def _for_each(self, expression: Expression | None) -> Getter | None:
        if expression is None:
            return None
        me, seats = self.layout.slots(None), self.seats
        get = value(expression, Scope(self.layout, me))

        def each(s: State) -> tuple[Any, ...]:
            found = []
            for seat in seats:
                s[me] = seat
                found.append(get(s))
            return tuple(found)

        return each

    def sides(self, s: State) -> tuple[Any, ...]:
        """For each seat, something that is equal among those who win together."""
        if self.result.rule == "together":
            return (0,) * len(self.seats)
        return self.team(s) if self.team else tuple(self.seats)

    def scores(self, s: State) -> tuple[int, ...] | None:
        if not (self.by_score and self.measure):
            return self.score(s) if self.score else None
        own: tuple[int, ...] = self.measure(s)
        if not self.team:
            return own
        teams = self.team(s)
        return tuple(sum(own[p] for p in self.seats if teams[p] == team) for team in teams)

    def payoffs(self, s: State) -> tuple[int, ...]:
        if self.for_stakes and self.sign > 0 and s[WINNERS] is None:
            return self.scores(s) or ()
        return self.outcome(s).payoffs

    def outcome(self, s: State) -> Outcome:
        scores = self.scores(s)
        winners = self._winners(s, scores)
        if self.team:
            teams = self.team(s)
            winners = tuple(p for p in self.seats if teams[p] in [teams[w] for w in winners])
        if self.for_stakes and scores:
            return Outcome(winners, scores, tuple(self.sign * score for score in scores))
        loss = -1 if winners or self.result.rule == "together" or len(self.seats) == 1 else 0
        return Outcome(winners, scores, tuple([1 if p in winners else loss for p in self.seats]))

    def _winners(self, s: State, scores: tuple[int, ...] | None) -> tuple[int, ...]:
        if s[WINNERS] is not None or not self.measure:
            return tuple(sorted(s[WINNERS] or ()))
        if self.by_score and scores:
            top = max(scores) if self.sign > 0 else min(scores)
            best = tuple([p for p in self.seats if scores[p] == top])
            if self.ties:
                ties = self.ties(s)
                top = max(ties[p] for p in best)
                best = tuple(p for p in best if ties[p] == top)
            return () if len(best) == len(self.seats) > 1 else best
        holds = self.measure(s)
        if self.result.rule == "together":
            return tuple(self.seats) if all(holds) else ()
        return tuple([p for p in self.seats if holds[p]])
