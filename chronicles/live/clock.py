"""The server's time as browsers get it. They count from it on their own monotonic clock."""

from datetime import datetime

from django.utils import timezone

# What the `reading` template tag writes for a time that is moving. Text cannot imitate it,
# because text has its quotes escaped.
COUNTING = 'data-since="'


def milliseconds(instant: datetime) -> int:
    return round(instant.timestamp() * 1000)


def now() -> int:
    return milliseconds(timezone.now())
