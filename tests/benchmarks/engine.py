"""Random playouts a CPU second, beside the same games as OpenSpiel writes them in Python."""

import argparse
import importlib.util
import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tabletwin.games.computer.playtest import playtest
from tabletwin.games.engine.game import Game
from tabletwin.games.loading import load, shipped_source

OPEN_SPIEL = "open_spiel==2.0.2"
RIVALS = {"tic-tac-toe": "tic_tac_toe", "kuhn-poker": "kuhn_poker"}
SLICE = 0.05


def open_spiel():
    """Installs it in a folder of its own, so that nothing else can come to depend on it."""
    folder = Path(sys.prefix) / "benchmark-packages"
    sys.path.append(str(folder))
    if not importlib.util.find_spec("pyspiel"):
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--target",
            folder,
            OPEN_SPIEL,
        ]
        subprocess.run(install, check=True, stdout=sys.stderr)
        sys.path_importer_cache.clear()
    return importlib.import_module("pyspiel")


def ours(name):
    """A playtest of random players, as the workshop runs it, with all its counting."""
    game = Game(load(shipped_source(name)))
    return playtest(game, [None] * game.seats, games=sys.maxsize, seed=1).__next__


def theirs(name):
    pyspiel = open_spiel()
    importlib.import_module(f"open_spiel.python.games.{RIVALS[name]}")
    game, random = pyspiel.load_game(f"python_{RIVALS[name]}"), Random(1).random

    def play_out():
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Every card is equally likely, so their side need not pay for weighing them.
                outcomes = state.chance_outcomes()
                state.apply_action(outcomes[int(random() * len(outcomes))][0])
            else:
                actions = state.legal_actions()
                state.apply_action(actions[int(random() * len(actions))])
        return state.returns()

    return play_out


def rates(sides, seconds):
    """The sides take short turns, so that a busy machine slows both alike."""
    counts, spent = [0] * len(sides), [0.0] * len(sides)
    for _ in range(max(round(seconds / SLICE), 1)):
        for side, play_out in enumerate(sides):
            began = time.thread_time()
            while (used := time.thread_time() - began) < SLICE:
                for _ in range(20):
                    play_out()
                counts[side] += 20
            spent[side] += used
    return [count / used for count, used in zip(counts, spent, strict=True)]


def main():
    parser = argparse.ArgumentParser(prog="bin/bench engine", description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each side of each game")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = {name: rates([ours(name), theirs(name)], options.seconds) for name in RIVALS}
    ratios = {name: round(own / other, 2) for name, (own, other) in found.items()}
    lines = [
        f"{name}: Tabletwin {own:,.0f}, OpenSpiel {other:,.0f} playouts a second: {ratios[name]}×"
        for name, (own, other) in found.items()
    ]
    sys.stdout.write((json.dumps({"ratio": ratios}) if options.json else "\n".join(lines)) + "\n")


if __name__ == "__main__":
    main()
