"""Random playouts a CPU second, beside OpenSpiel's games driven move by move from Python."""

import argparse
import cProfile
import json
import pstats
import sys
import time
from math import floor
from random import Random
from statistics import geometric_mean

from tabletwin.games.computer.playtest import playtest
from tabletwin.games.engine.game import Game
from tabletwin.games.loading import load, shipped_source
from tests.benchmarks import _open_spiel

IN_PYTHON = {"tic-tac-toe": "tic_tac_toe", "kuhn-poker": "kuhn_poker"}
AGAINST_CPP = ("ratio_to_cpp", "ratio_to_tuned_cpp")
SLICE = 0.05
BETWEEN_LOOKS = 10  # Playouts between two looks at the time.


def ours(name):
    """A playtest of random players, as the workshop runs it, with all its counting."""
    game = Game(load(shipped_source(name)))
    return playtest(game, [None] * game.seats, games=sys.maxsize, seed=1).__next__


def in_cpp(name):
    return _open_spiel.module().load_game(_open_spiel.GAMES[name])


def in_python(name):
    _open_spiel.module(f"open_spiel.python.games.{IN_PYTHON[name]}")
    return _open_spiel.module().load_game(f"python_{IN_PYTHON[name]}")


def plain_loop(game):
    """As a program would play any of their games: with `random.choice`, and chance by its odds."""
    random, seats = Random(1), range(game.num_players())
    is_at_once = game.get_type().dynamics.name == "SIMULTANEOUS"

    def play_out():
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, odds = zip(*state.chance_outcomes())  # noqa: B905
                state.apply_action(random.choices(outcomes, odds)[0])
            elif is_at_once:
                state.apply_actions([random.choice(state.legal_actions(seat)) for seat in seats])
            else:
                state.apply_action(random.choice(state.legal_actions()))
        return state.returns()

    return play_out


def tuned_loop(game):
    """It picks as our engine does, and takes every card and face to be equally likely."""
    random, seats = Random(1).random, range(game.num_players())
    is_at_once = game.get_type().dynamics.name == "SIMULTANEOUS"

    def play_out():
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes = state.chance_outcomes()
                state.apply_action(outcomes[floor(random() * len(outcomes))][0])
            elif is_at_once:
                each = [state.legal_actions(seat) for seat in seats]
                state.apply_actions([actions[floor(random() * len(actions))] for actions in each])
            else:
                actions = state.legal_actions()
                state.apply_action(actions[floor(random() * len(actions))])
        return state.returns()

    return play_out


def rates(sides, seconds):
    """The sides take short turns, so that a busy machine slows all alike."""
    counts, spent = [0] * len(sides), [0.0] * len(sides)
    for _ in range(max(round(seconds / SLICE), 1)):
        for side, play_out in enumerate(sides):
            began = time.thread_time()
            while (used := time.thread_time() - began) < SLICE:
                for _ in range(BETWEEN_LOOKS):
                    play_out()
                counts[side] += BETWEEN_LOOKS
            spent[side] += used
    return [count / used for count, used in zip(counts, spent, strict=True)]


def measure(names, seconds):
    found = {"playouts_a_second": {}, "ratio_to_cpp": {}, "ratio_to_tuned_cpp": {}, "ratio": {}}
    for name in names:
        sides = [ours(name), plain_loop(in_cpp(name)), tuned_loop(in_cpp(name))]
        sides += [tuned_loop(in_python(name))] if name in IN_PYTHON else []
        own, plain, tuned, *python = rates(sides, seconds)
        found["playouts_a_second"][name] = round(own)
        found["ratio_to_cpp"][name] = round(own / plain, 3)
        found["ratio_to_tuned_cpp"][name] = round(own / tuned, 3)
        if python:
            found["ratio"][name] = round(own / python[0], 2)
    means = {key: round(geometric_mean(found[key].values()), 3) for key in AGAINST_CPP}
    return found | {"geometric_mean": means}


def lines(found):
    def against_cpp(plain, tuned):
        return f"{plain:.2f}× OpenSpiel's C++ in a plain loop, {tuned:.2f}× in a tuned one"

    for name, rate in found["playouts_a_second"].items():
        cpp = against_cpp(*(found[key][name] for key in AGAINST_CPP))
        python = f", {found['ratio'][name]}× its Python" if name in found["ratio"] else ""
        yield f"{name}: {rate:,} playouts a second, {cpp}{python}"
    yield f"Geometric mean: {against_cpp(*found['geometric_mean'].values())}"


def profile(name, seconds):
    rates([play_out := ours(name)], SLICE)  # The engine writes its functions at their first use.
    with cProfile.Profile() as profiler:
        rates([play_out], seconds)
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(25)


def main():
    parser = argparse.ArgumentParser(prog="bin/bench engine", description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each side of each game")
    parser.add_argument("--game", action="append", choices=_open_spiel.GAMES, help="or else all")
    parser.add_argument("--profile", action="store_true", help="where our side's time goes")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    names = options.game or _open_spiel.GAMES
    if options.profile:
        for name in names:
            profile(name, options.seconds)
        return
    found = measure(names, options.seconds)
    sys.stdout.write((json.dumps(found) if options.json else "\n".join(lines(found))) + "\n")


if __name__ == "__main__":
    main()
