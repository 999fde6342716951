"""Collects garbage between presses.

Python collects when enough new objects have piled up, so nearly always in the middle of a press,
and most often in the heaviest. It still does, if the server is never idle.
"""

import asyncio
import gc

from chronicles.live import threads

YOUNG_OBJECTS = 1000
_SECONDS_FOR_FRAMES_TO_LEAVE = 0.005


def collect_soon() -> None:
    if gc.get_count()[0] > YOUNG_OBJECTS:
        asyncio.get_running_loop().call_later(_SECONDS_FOR_FRAMES_TO_LEAVE, _collect_if_idle)


def _collect_if_idle() -> None:
    young, *rounds = gc.get_count()
    if young <= YOUNG_OBJECTS or threads.are_busy():
        return
    # As Python does, it takes the oldest generation that has waited its number of rounds.
    waited = zip((1, 2), rounds, gc.get_threshold()[1:], strict=True)
    gc.collect(max((generation for generation, had, most in waited if had > most), default=0))
