"""`bin/bench NAME ...` runs the module of that name here, as a program."""

import pkgutil
import runpy
import sys
from pathlib import Path

names = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name[0] != "_"]
if len(sys.argv) < 2 or sys.argv[1] not in names:
    sys.exit(f"Usage: bin/bench {{{','.join(names)}}} [--help]")
runpy.run_module(f"{__package__}.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
