from base64 import b64encode
from datetime import date, time, timedelta

from django.utils.duration import duration_iso_string


def as_json(value: object) -> str:
    """A column's value as its field's `to_python` reads it. Django's encoder rounds times."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)
