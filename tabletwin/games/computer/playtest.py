"""Plays a game many times, and says how it went."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, median
from typing import Any

from tabletwin.games.computer.search import DEFAULT, STRENGTHS, Strength, choose
from tabletwin.games.engine.decisions import Seated
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match, Record
from tabletwin.games.engine.results import Outcome
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.engine.state import LOG, POINT, WINNERS, State, advance, too_long
from tabletwin.games.language import limits
from tabletwin.games.language.flow import Action
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import Fault, fault, quoted, suggestion

PLAYERS: dict[str, Strength | None] = {"random": None, "computer": STRENGTHS[DEFAULT], **STRENGTHS}
SECONDS_A_GAME = 10  # Of the rules' own work, without the computer's thinking.
_QUICK = 0.01  # Seconds.
BETWEEN_LOOKS = 32  # Random moves between two looks at the time.

# Called before each move with the state, all that can happen, and what does.
Watch = Callable[[State, Sequence[Any], Any], None]


@dataclass
class Report:
    game: Game
    outcomes: list[Outcome] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)  # In decisions.
    actions: Counter[str] = field(default_factory=Counter)
    slowest_move: float = 0

    def add(self, s: State, made: Sequence[Any], names: dict[Action, str]) -> None:
        """Counts a finished game with the decisions that were made in it."""
        game = self.game
        outcome = game.judge.outcome(s)
        is_only_a_score = game.seats == 1 and game.judge.by_score and s[WINNERS] is None
        self.outcomes.append(outcome._replace(winners=()) if is_only_a_score else outcome)
        self.lengths.append(len(made))
        offers = [move[0] for move in made]
        for offer in set(offers):
            # A seat that only waits for a secret actor takes no action of the model.
            if name := names.get(offer.action):
                self.actions[name] += offers.count(offer)

    def summary(self) -> dict[str, Any]:
        """As JSON can hold it. Where a game keeps no score, its payoffs stand in."""
        seats, games = range(self.game.seats), len(self.outcomes)
        scores = [outcome.scores or outcome.payoffs for outcome in self.outcomes]
        unwon = [outcome.payoffs[0] for outcome in self.outcomes if not outcome.winners]
        lost = sum(payoff < 0 for payoff in unwon) if not self.game.judge.for_stakes else 0
        return {
            "games": games,
            "wins": [sum(seat in each.winners for each in self.outcomes) for seat in seats],
            "draws": len(unwon) - lost if self.game.seats > 1 else 0,
            "lost_together": lost,
            "mean_scores": [fmean(each[seat] for each in scores) for seat in seats],
            "lengths": {
                "min": min(self.lengths),
                "median": median(self.lengths),
                "mean": fmean(self.lengths),
                "max": max(self.lengths),
            },
            "actions": dict(self.actions),
            "slowest_move_seconds": round(self.slowest_move, 3),
        }


def players_for(game: Game, names: Sequence[str]) -> list[Strength | None]:
    """One player a seat, None for random play. A single name takes every seat."""
    for name in names:
        if name not in PLAYERS:
            raise NotAllowed(f"{quoted(name)} cannot take a seat. {suggestion(name, PLAYERS)}")
    if len(names) not in (1, game.seats):
        raise NotAllowed(f"The game has {game.seats} seats, but {len(names)} players are named.")
    return [PLAYERS[name] for name in names] * (game.seats // len(names))


def action_names(model: Model) -> dict[Action, str]:
    """Actions of one name in different steps are told apart by their lines."""
    actions = model.every(Action)
    counts = Counter(action.name for action in actions)
    return {
        action: action.name
        if counts[action.name] == 1
        else f"{action.name} (line {action.at.line}, column {action.at.column})"
        for action in actions
    }


def playtest(
    game: Game, players: Sequence[Strength | None], games: int, seed: int | None = None
) -> Iterator[Report]:
    """Gives the report so far after each game."""
    report, random, names = Report(game), Random(seed), action_names(game.model)
    report.actions.update(dict.fromkeys(names.values(), 0))
    has_a_computer = any(players)
    for _ in range(games):
        made: list[Any] = []
        if has_a_computer:
            s, _ = play_with_a_log(report, players, random, made)
        else:
            s = _play_at_random(game, random, made)
        report.add(s, made, names)
        yield report


def _play_at_random(game: Game, random: Random, made: list[Any]) -> State:
    s, deadline, began = game.start(), 0.0, time.monotonic()
    for _ in range(limits.MOVES // BETWEEN_LOOKS):
        game.play_on(s, random.random, BETWEEN_LOOKS, made=made)
        if s[POINT] is None:
            return s
        # Asking for the CPU time takes as long as a move, so a quick game never asks.
        if time.monotonic() > began + _QUICK:
            now = time.thread_time()
            if now > (deadline := deadline or now + SECONDS_A_GAME):
                raise _too_slow(game)
    raise too_long(game.model.flow[0].at)


def play_with_a_log(
    report: Report,
    players: Sequence[Strength | None],
    random: Random,
    made: list[Any],
    watch: Watch | None = None,
) -> tuple[State, list[Record]]:
    """One game, move by move. Gives its last state, which holds the log, and its moves by name."""
    game, s = report.game, report.game.start()
    deadline = time.thread_time() + SECONDS_A_GAME
    # Chance has a generator of its own, so that a seed deals the same cards whatever is decided.
    chance, choices = Random(random.getrandbits(64)), Random(random.getrandbits(64))
    record: list[Record] = []
    s[LOG] = list(game.opening)
    for _ in range(limits.MOVES):
        if (point := s[POINT]) is None:
            return s, record
        moves = point.moves(s)
        if point.by_chance:
            move = moves[int(chance.random() * len(moves))]
        elif not (strength := players[s[point.me]]):
            move = choices.choice(moves)
        else:
            began, spent = time.monotonic(), time.thread_time()
            match = Match(game, [*s[:LOG], None, *s[LOG + 1 :]], tuple(record), tuple(s[LOG]))
            key = choose(match, s[point.me], strength, Random(choices.getrandbits(64)))
            move = next(each for each in moves if point.key(each) == key)
            report.slowest_move = max(report.slowest_move, time.monotonic() - began)
            deadline += time.thread_time() - spent
        if not point.by_chance:
            made.append(move)
        if watch:
            watch(s, moves, move)
        record.append((s[point.me] if isinstance(point, Seated) else None, point.key(move)))
        advance(s, move)
        if time.thread_time() > deadline:
            raise _too_slow(game)
    raise too_long(game.model.flow[0].at)


def _too_slow(game: Game) -> Fault:
    message = f"One game takes more than {SECONDS_A_GAME} seconds to work out."
    return fault(game.model.flow[0].at, message, "Make sure that it can end.")
