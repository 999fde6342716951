from datetime import date, time, timedelta

DUSK = time(21)
_NOON = time(12)


def next_night(day: date | None, hour: time | None) -> date | None:
    """The date of the next dusk. In the small hours that is the same date."""
    if not (day and hour) or hour < _NOON or day == date.max:
        return day
    return day + timedelta(days=1)
