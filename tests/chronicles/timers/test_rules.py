from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from chronicles.tables.rules import TableClock
from chronicles.timers.rules import Watch

START = datetime(2030, 1, 1, tzinfo=UTC)
STEPS = ["wait", "pause", "resume", "pause table", "resume table", "add a minute", "tick"]


@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 70)), max_size=30))
def test_a_countdown_agrees_with_one_counted_second_by_second(steps):
    now, clock, watch = START, TableClock(), Watch(timedelta(seconds=90), started=START)
    left, paused = 90, False

    for step, seconds in steps:
        match step:
            case "wait":
                now += timedelta(seconds=seconds)
                left = left if paused or clock.paused_at else max(left - seconds, 0)
            case "pause":
                watch, paused = watch.pause(clock.time(now)), True
            case "resume":
                watch, paused = watch.resume(clock.time(now)), False
            case "pause table":
                clock = clock.pause(now)
            case "resume table":
                clock = clock.resume(now)
            case "add a minute":
                watch = watch.extend(timedelta(minutes=1), clock.time(now))
                left, paused = left + 60, paused and left > 0
            case "tick":
                watch = watch.settle(clock.time(now))

        reading = watch.reading(clock)
        shown = reading.shows - (now - (reading.since or now))
        assert max(shown.total_seconds(), 0) == left


def test_a_stopwatch_never_runs_out():
    watch = Watch(None, started=START)

    assert watch.settle(START + timedelta(days=9)) == watch
    assert watch.pause(START + timedelta(days=9)).used == timedelta(days=9)


def test_a_server_clock_set_back_gives_no_time_back():
    watch = Watch(timedelta(minutes=2), used=timedelta(seconds=30), started=START)

    assert watch.pause(START - timedelta(hours=1)).used == timedelta(seconds=30)
