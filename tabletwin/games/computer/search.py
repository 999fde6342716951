"""Chooses the computer's move, by the method that suits the game and within its time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import monotonic

from tabletwin.games.computer import equilibrium, forcing, proving
from tabletwin.games.computer.counting_cards import CardCount
from tabletwin.games.computer.deducing import worlds
from tabletwin.games.computer.evidence import facts_in, says_more_than_the_table
from tabletwin.games.computer.guessing import Guesser
from tabletwin.games.computer.masking import masked
from tabletwin.games.computer.sampling import Node, Search
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.engine.state import POINT, Point, State
from tabletwin.games.engine.views import mask_of

__all__ = ["DEFAULT", "STRENGTHS", "Node", "Search", "Strength", "choose"]


@dataclass(frozen=True)
class Strength:
    iterations: int
    seconds: float = math.inf


STRENGTHS = {"easy": Strength(30, 0.2), "normal": Strength(3_000, 0.7), "hard": Strength(30_000, 3)}
DEFAULT = "normal"

MOST_WORLDS = 300
SAMPLES = 20  # Worlds in all of which a move must win or lose at once, to count as sure to.
POSITIONS_AN_ITERATION = 2  # Looked at for a forced win or loss, before the search.
TRIES_AN_ITERATION = 20  # Moves tried in deducing, for each iteration of the search.
INSISTENCE = 4  # Multiplies that, while no world at all has been found.


def choose(
    match: Match,
    seat: int,
    strength: Strength = STRENGTHS[DEFAULT],
    random: Random | None = None,
    *,
    clock: Callable[[], float] | None = None,
) -> str:
    """The key of the computer's move for a waiting seat. At a skill it goes by the odds.

    A strength's seconds are real ones, unless another `clock` is given.
    """
    game, random, time = match.game, random or Random(), _Time(clock or monotonic, strength.seconds)
    if seat not in match.waiting:
        raise NotAllowed("It is not this seat's move.")
    told = facts_in(match.log, mask_of([seat])) if game.layout.has_secrets else []
    cards = CardCount(game.layout, told)
    # Without a log every pile would seem a pool of its own, which would give its cards away.
    guesser = Guesser(game, match.state, seat, cards.pools() if match.log else None)
    point: Point = guesser.known[POINT]
    moves = point.moves(guesser.known.copy())
    if point.by_chance or len(moves) == 1:
        return point.key(random.choice(moves))
    if mix := equilibrium.mix_for(match, seat, moves, strength.iterations, time.until(0.7)):
        return point.key(random.choices(moves, mix)[0])
    can_deduce = game.layout.has_secrets and bool(match.moves or match.log)
    must_deduce = can_deduce and (cards.uneven or says_more_than_the_table(match))
    deduced = _deduced(match, seat, strength, random, time) if must_deduce else []
    positions = POSITIONS_AN_ITERATION * strength.iterations + len(moves) + SAMPLES
    if must_deduce and not deduced:
        # A plain guess could contradict what the seat has seen, so there is nothing to search in.
        moves = forcing.worth_trying(game, [masked(guesser)], moves, positions, time.until(1))
        return point.key(random.choice(moves))

    def imagine(count: int) -> State:
        return deduced[count % len(deduced)].copy() if deduced else guesser.guess(random)

    samples = [imagine(count) for count in range(SAMPLES if game.layout.has_secrets else 1)]
    moves = forcing.worth_trying(game, samples, moves, positions, time.for_share_of_the_rest(0.15))
    if len(moves) == 1:
        return point.key(moves[0])
    if proving.suits(game):
        tree = proving.Tree(game, samples[0], moves, random, time.until(1))
        return point.key(tree.best_move(strength.iterations))
    search = Search(game, random, time.deadline, time.clock)
    return point.key(search.best_move(imagine, seat, moves, strength.iterations))


class _Time:
    """The time for one move."""

    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self.clock, self.began, self.seconds = clock, clock(), seconds
        self.deadline = self.began + seconds

    def until(self, share: float) -> Callable[[], bool]:
        end = self.began + share * self.seconds
        return lambda: self.clock() < end

    def for_share_of_the_rest(self, share: float) -> Callable[[], bool]:
        now = self.clock()
        end = now + share * (self.deadline - now)
        return lambda: self.clock() < end


def _deduced(
    match: Match, seat: int, strength: Strength, random: Random, time: _Time
) -> list[State]:
    """Empty if the time is not enough to find any."""
    most = TRIES_AN_ITERATION * strength.iterations + 4 * len(match.events([seat]))
    has_time, has_more_time = time.until(0.5), time.until(0.9)
    return worlds(
        match,
        seat,
        min(strength.iterations, MOST_WORLDS),
        random,
        may_go_on=lambda tried: tried < most and has_time(),
        may_seek_the_first=lambda tried: tried < INSISTENCE * most and has_more_time(),
    )
