"""The computer against OpenSpiel's tree search, and how far it can be exploited at Kuhn poker.

Thinking is limited by CPU time here, so a busy machine does not weaken either side.
"""

import argparse
import json
import sys
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from time import thread_time

from tabletwin.games.computer.search import DEFAULT, STRENGTHS, Strength, choose
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load, shipped_source
from tests.benchmarks import _open_spiel

# OpenSpiel's number for the move that picks a square.
ACTIONS = {
    "four-in-a-row": lambda square: square.column - 1,
    "hex": lambda square: (square.row - 1) * square.grid.width + square.column - 1,
    "mancala": lambda square: square.number,
}
SIMULATIONS, EXPLORATION, MEGABYTES = 2_000, 2, 1_000  # The last two are its example's defaults.
KUHN_SAMPLES = 1_000  # Of the computer's move, in each of the twelve situations.


@dataclass
class Tally:
    payoffs: list[int] = field(default_factory=list)
    own_seconds: list[float] = field(default_factory=list)
    their_seconds: list[float] = field(default_factory=list)

    def summary(self):
        won, drawn, lost = (self.payoffs.count(payoff) for payoff in (1, 0, -1))
        return {
            "score": round((won + drawn / 2) / len(self.payoffs), 3),
            "won": won,
            "drawn": drawn,
            "lost": lost,
            "seconds_a_move": round(fmean(self.own_seconds), 3),
            "their_seconds_a_move": round(fmean(self.their_seconds), 3),
        }


def timed(seconds, work, *arguments, **keywords):
    began = thread_time()
    found = work(*arguments, **keywords)
    seconds.append(thread_time() - began)
    return found


def play(name, game, seed, strength, tally):
    """Both engines play it, and must agree. With no strength, we get their last move's time."""
    pyspiel, seat, random = _open_spiel.module(), seed % 2, Random(seed)
    theirs = pyspiel.load_game(_open_spiel.GAMES[name])
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    solves, is_verbose = True, False
    bot = pyspiel.MCTSBot(
        theirs, rollouts, EXPLORATION, SIMULATIONS, MEGABYTES, solves, seed, is_verbose
    )
    match, state, spent = Match.start(game), theirs.new_initial_state(), []
    timed(spent, bot.step, state)
    while match.waiting:
        [mover] = match.waiting
        keys = {ACTIONS[name](*c.arguments): c.key for c in match.choices(mover) if not c.reason}
        assert (mover, sorted(keys)) == (state.current_player(), sorted(state.legal_actions()))
        if mover == seat:
            limit = strength or Strength(sys.maxsize, spent[-1])
            key = timed(tally.own_seconds, choose, match, seat, limit, random, clock=thread_time)
            action = next(action for action in keys if keys[action] == key)
        else:
            action = timed(spent, bot.step, state)
        state.apply_action(action)
        match = match.play(mover, keys[action])
    assert list(match.outcome.payoffs) == state.returns()
    tally.payoffs.append(match.outcome.payoffs[seat])
    tally.their_seconds += spent[1:]


def against_open_spiel(name, games, strength):
    game, tally = Game(load(shipped_source(name))), Tally()
    for seed in range(games):
        play(name, game, seed, strength, tally)
    return tally.summary()


def kuhn(strength):
    """OpenSpiel works out the best answer to how often the computer bets or calls."""
    theirs, game = (
        _open_spiel.module().load_game("kuhn_poker"),
        Game(load(shipped_source("kuhn-poker"))),
    )
    policy = _open_spiel.module("open_spiel.python.policy").TabularPolicy(theirs)
    pasts = {"": [], "p": ["check"], "b": ["bet"], "pb": ["check", "bet"]}
    random, pays = Random(1), {}
    for situation in policy.state_lookup:
        card, past = "JQK"[int(situation[0])], pasts[situation[1:]]
        seat, paid = len(past) % 2, 0
        for _ in range(KUHN_SAMPLES):
            deal = [random.choice("JQK".replace(card, ""))]
            deal.insert(seat, card)
            moves = [*((None, each) for each in deal), *((n % 2, m) for n, m in enumerate(past))]
            key = choose(Match.replay(game, moves), seat, strength, random, clock=thread_time)
            paid += key in ("bet", "call")
        pays[" ".join([card, *past])] = share = paid / KUHN_SAMPLES
        policy.policy_for_key(situation)[:] = 1 - share, share
    measure = _open_spiel.module("open_spiel.python.algorithms.exploitability").exploitability
    return {"exploitability": round(float(measure(theirs, policy)), 3), "bets_or_calls": pays}


def lines(found):
    for kind, words in (("at_its_strength", ""), ("at_equal_cpu_time", " at equal CPU time")):
        for name, each in found[kind].items():
            yield (
                f"{name}{words}: {each['score']:.0%}, with {each['won']} won, {each['drawn']} drawn"
                f" and {each['lost']} lost, in {each['seconds_a_move']} s a move"
                f" against {each['their_seconds_a_move']} s"
            )
    yield f"kuhn-poker: exploitable for {found['kuhn']['exploitability']} chips a hand"
    bluffs = found["kuhn"]["bets_or_calls"]["J check"]
    yield f"After a check, it bluffs the jack {bluffs:.0%} of the time"


def main():
    parser = argparse.ArgumentParser(prog="bin/bench strength", description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="of each, half from each seat")
    parser.add_argument("--game", action="append", choices=ACTIONS, help="or else all")
    parser.add_argument("--strength", choices=STRENGTHS, default=DEFAULT)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    names, strength = options.game or ACTIONS, STRENGTHS[options.strength]
    found = {
        "at_its_strength": {n: against_open_spiel(n, options.games, strength) for n in names},
        "at_equal_cpu_time": {n: against_open_spiel(n, options.games, None) for n in names},
        "kuhn": kuhn(strength),
    }
    sys.stdout.write((json.dumps(found) if options.json else "\n".join(lines(found))) + "\n")


if __name__ == "__main__":
    main()
