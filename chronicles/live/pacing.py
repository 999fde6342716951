"""How fast one socket may press. It is counted in the connection's memory and stored nowhere."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    burst: int
    per_second: float
    # Values of the press's `kind` field that are each counted apart.
    kinds: frozenset[str] = frozenset()


USUAL = Pace(burst=200, per_second=20)


class Pacer:
    """A token bucket for each key."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, key: str, pace: Pace, now: float) -> bool:
        tokens, then = self._buckets.get(key, (pace.burst, now))
        tokens = min(tokens + (now - then) * pace.per_second, pace.burst)
        allowed = tokens >= 1
        self._buckets[key] = (tokens - allowed, now)
        return allowed
