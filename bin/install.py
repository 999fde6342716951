"""Makes .venv with the pinned packages, on any system. Quick when nothing changed.

An older Python must get as far as being told that it is too old, so this uses no new syntax.
"""

import argparse
import hashlib
import importlib.util
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PINS = "deploy/constraints.txt"
OLDEST_PYTHON = (3, 11)


def install(*, dev: bool = False) -> None:
    sources = (ROOT / "pyproject.toml").read_bytes() + (ROOT / PINS).read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(sources).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed-run")
    if stamp.exists() and stamp.read_bytes() == wanted.encode():
        return

    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check"]
    if not _succeeds([*pip, "--version"], quietly=True):
        _make_venv()
    sys.stderr.write("Installing packages into .venv. The first time takes a minute or two.\n")
    package = ".[dev]" if dev else "."
    if not _succeeds([*pip, "install", "--quiet", "--constraint", PINS, "--editable", package]):
        sys.exit("The packages could not be installed. pip says why above.")
    (VENV / "installed-run").write_text(wanted)
    stamp.write_text(wanted)


def _make_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Tabletwin needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not importlib.util.find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make a virtual environment. "
            "On Debian and Ubuntu, run: sudo apt install python3-venv"
        )
    if not _succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"Cannot make {VENV}. Python says why above.")


def _succeeds(command: "list[str]", *, quietly: bool = False) -> bool:
    # Standard output is kept for the command that follows, whose output may be piped.
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0
    except FileNotFoundError:
        return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bin/setup")
    parser.add_argument("--dev", action="store_true", help="Add the test tools.")
    install(dev=parser.parse_args().dev)
