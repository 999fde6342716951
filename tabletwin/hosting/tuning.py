"""Settings of the server's process that matter with thousands of sockets."""

import gc
import sys

YOUNG_OBJECTS = 20_000
SWITCH_SECONDS = 0.001


def tune_process() -> None:
    # What start-up made lives for good. Left in, every full collection walks all of it.
    gc.collect()
    gc.freeze()
    # Daphne lists its connections each second. At the usual threshold that list grows old enough
    # to bring on a full collection, which with 3,000 sockets stops everything for 0.3 s.
    gc.set_threshold(YOUNG_OBJECTS)
    # SQLite lets go of the GIL at every row. While another thread draws, a press would wait the
    # usual 5 ms each time to get it back.
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform != "win32":
        import resource

        # Each socket is an open file, and the usual limit is 1,024 or less.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
