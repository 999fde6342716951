"""What processes have used, from Linux's /proc."""

import os
from pathlib import Path


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def cpu_seconds(pids):
    return sum(int(ticks) for pid in pids for ticks in _stat(pid)[11:13]) / os.sysconf("SC_CLK_TCK")


def resident_kb(pids):
    return sum(int(_stat(pid)[21]) for pid in pids) * os.sysconf("SC_PAGE_SIZE") / 1024


def threads_of(pid):
    return int(_stat(pid)[17])
