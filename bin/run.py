"""The `tabletwin` command of this checkout on any system, installed if need be."""

import os
import signal
import subprocess
import sys

from install import PROGRAMS, install

if __name__ == "__main__":
    install()
    command = [str(PROGRAMS / "tabletwin"), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches both, and this one waits for the other.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)
