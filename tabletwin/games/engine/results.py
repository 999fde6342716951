"""Who has won, and by how much."""

from functools import lru_cache
from typing import Any, NamedTuple

from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.state import WINNERS, Getter, State
from tabletwin.games.engine.templates import constant, expression, routine
from tabletwin.games.engine.values import value
from tabletwin.games.language.expressions import Expression

_REMEMBERED = 1_024  # Verdicts. Most games have few ways to end.
_BySeat = tuple[Any, ...] | None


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
        scores, nothing = self.measure if self.by_score else self.score, constant(None)
        self._outcome = expression(
            "verdict(scores(s), won := s[winners], decider(s) if won is None else None, teams(s))",
            verdict=lru_cache(_REMEMBERED)(self._verdict_on),
            scores=self.scores if self.team else scores or nothing,
            winners=WINNERS,
            decider=(self.ties if self.by_score else self.measure) or nothing,
            teams=self.team or nothing,
        )

    def _for_each(self, node: Expression | None) -> Getter | None:
        if node is None:
            return None
        me = self.layout.slots(None)
        each = "".join(f"s[me] = {seat}\nfound{seat} = get(s)\n" for seat in self.seats)
        found = "".join(f"found{seat}, " for seat in self.seats)
        return routine(f"{each}return ({found})", me=me, get=value(node, Scope(self.layout, me)))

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
        return self.outcome(s).payoffs

    def outcome(self, s: State) -> Outcome:
        outcome: Outcome = self._outcome(s)
        return outcome

    def _verdict_on(
        self, scores: _BySeat, declared: _BySeat, decider: _BySeat, teams: _BySeat
    ) -> Outcome:
        """`decider` breaks ties between scores, or else says who meets the condition to win."""
        winners = self._winners(scores, decider) if declared is None else tuple(sorted(declared))
        if teams:
            winners = tuple(p for p in self.seats if teams[p] in [teams[w] for w in winners])
        if self.for_stakes and scores:
            return Outcome(winners, scores, tuple(self.sign * score for score in scores))
        loss = -1 if winners or self.result.rule == "together" or len(self.seats) == 1 else 0
        return Outcome(winners, scores, tuple([1 if p in winners else loss for p in self.seats]))

    def _winners(self, scores: _BySeat, decider: _BySeat) -> tuple[int, ...]:
        if self.by_score and scores:
            top = max(scores) if self.sign > 0 else min(scores)
            best = tuple([p for p in self.seats if scores[p] == top])
            if decider:
                top = max(decider[p] for p in best)
                best = tuple(p for p in best if decider[p] == top)
            return () if len(best) == len(self.seats) > 1 else best
        if not decider:
            return ()
        if self.result.rule == "together":
            return tuple(self.seats) if all(decider) else ()
        return tuple([p for p in self.seats if decider[p]])
