"""How often the computer finds worlds that agree with all that it saw, in a move's CPU time."""

import argparse
import sys
from random import Random
from statistics import median
from time import thread_time
from unittest.mock import patch

from tabletwin.games.computer import search
from tabletwin.games.computer.deducing import worlds
from tabletwin.games.engine.game import Game
from tabletwin.games.loading import load
from tests.tabletwin.games.playing import MODELS, at_random

GAMES = {
    "Hearts": ("hearts", {}),
    "Sea battle": ("sea-battle", {}),
    "Sea battle, 10 by 10": ("sea-battle", {"size": 10, "ships": 5, "shots": 100}),
    "Wreckers": ("wreckers", {}),
}
POSITIONS = 12  # Of each match, evenly spread.


def worlds_found(game, matches, strength):
    """For each move at which the computer had to deduce. It is spared the search."""
    counts = []

    def counted(*arguments, **keywords):
        counts.append(len(found := worlds(*arguments, **keywords)))
        return found

    no_search = patch.object(
        search.Search, "best_move", lambda self, imagine, seat, moves, _: moves[0]
    )
    with patch.object(search, "worlds", counted), no_search:
        for seed in range(matches):
            positions = list(at_random(game, seed))[:-1]
            for number in range(1, POSITIONS + 1):
                match = positions[number * len(positions) // (POSITIONS + 1)]
                search.choose(match, match.waiting[0], strength, Random(1), clock=thread_time)
    return counts


def main():
    parser = argparse.ArgumentParser(prog="bin/bench deducing", description=__doc__)
    parser.add_argument("--matches", type=int, default=4, help="of random moves, for each game")
    parser.add_argument("--strength", choices=search.STRENGTHS, default=search.DEFAULT)
    options = parser.parse_args()
    for label, (name, settings) in GAMES.items():
        game = Game(load(MODELS[name]), settings)
        counts = worlds_found(game, options.matches, search.STRENGTHS[options.strength])
        sys.stdout.write(
            f"{label}: found at {sum(map(bool, counts))} of {len(counts)} moves,"
            f" {median(counts):.0f} worlds in the median\n"
        )


if __name__ == "__main__":
    main()
