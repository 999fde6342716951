"""Settings of the server's process that matter with thousands of sockets."""

import gc
import sys

YOUNG_OBJECTS = 4000  # chronicles/live/garbage.py collects sooner, whenever no press is under way.
_YOUNG_ROUNDS = 10
_MIDDLE_ROUNDS = 1000
SWITCH_SECONDS = 0.001


def tune_process() -> None:
    # What start-up made lives for good. Left in, every full collection walks all of it.
    gc.collect()
    gc.freeze()
    # Collecting the young takes 3 ms for each thousand, so it is done often. A full collection
    # stops everything for 1.3 s with 3,000 sockets, so it is done seldom.
    gc.set_threshold(YOUNG_OBJECTS, _YOUNG_ROUNDS, _MIDDLE_ROUNDS)
    # SQLite lets go of the GIL at every row. While another thread draws, a press would wait the
    # usual 5 ms each time to get it back.
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform != "win32":
        import resource

        # Each socket is an open file, and the usual limit is 1,024 or less.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
