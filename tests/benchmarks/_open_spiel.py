"""OpenSpiel, which the games' benchmarks measure against."""

import importlib.util
import subprocess
import sys
from pathlib import Path

REQUIREMENT = "open_spiel==2.0.2"
# Each shipped game as OpenSpiel's C++ has it, with the same rules as our default options.
GAMES = {
    "tic-tac-toe": "tic_tac_toe",
    "four-in-a-row": "connect_four",
    "kuhn-poker": "kuhn_poker",
    "leduc-poker": "leduc_poker",
    "pig": "pig(winscore=100)",
    "goofspiel": "goofspiel(num_cards=13)",
    "mancala": "mancala",
    "hex": "hex(board_size=7)",
    "nine-mens-morris": "nine_mens_morris",
}


def module(name="pyspiel"):
    """Installs it in a folder of its own, so that nothing else can come to depend on it."""
    folder = Path(sys.prefix) / "benchmark-packages"
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    if not importlib.util.find_spec("pyspiel"):
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, REQUIREMENT], check=True, stdout=sys.stderr)
        sys.path_importer_cache.clear()
    return importlib.import_module(name)
