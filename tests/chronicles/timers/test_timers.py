import json
from datetime import timedelta

import pytest
from django.utils import timezone

from chronicles.live.clock import milliseconds
from chronicles.live.streaming import EVERY_TICKS
from chronicles.members.models import Member
from chronicles.timers.tasks import tick


def start(cast, **data):
    cast.storyteller.presses("timer.start", **{"counts": "down", "minutes": 2, **data})
    return cast.table.timers.last()


def seconds_shown(person):
    """What the browser would write for each timer."""
    shown = []
    for element in person.page().select("#panel-timers .reading"):
        passed = milliseconds(timezone.now()) - int(
            element.get("data-since", milliseconds(timezone.now()))
        )
        sign = -1 if element.has_attr("data-down") else 1
        shown.append(max(int(element["data-shows"]) + sign * passed, 0) / 1000)
    return shown


def beat(clock, seconds):
    for _ in range(seconds):
        clock.shift(1)
        tick()


def test_the_form_starts_at_two_minutes_down(cast):
    form = cast.storyteller.page().find(id="panel-timer")

    assert form.select_one("[name=counts][checked]")["value"] == "down"
    assert form.select_one("[name=minutes]")["value"] == "2"
    assert [option.text for option in form.select("[name=seconds] option")] == [
        "00",
        "15",
        "30",
        "45",
    ]


@pytest.mark.parametrize(
    ("minutes", "seconds", "field", "message"),
    [
        (181, 0, "minutes", "A countdown takes up to 180 minutes."),
        (180, 15, "seconds", "180 minutes is the longest: choose 00."),
        (0, 0, "minutes", "A countdown needs at least 15 seconds."),
        (-1, 0, "minutes", "Minutes cannot be less than 0."),
        (1, 20, "seconds", "Seconds go in steps of 15, up to 45."),
    ],
)
def test_a_wrong_length_is_refused_beside_its_field(cast, minutes, seconds, field, message):
    reply = cast.storyteller.tries("timer.start", counts="down", minutes=minutes, seconds=seconds)

    assert reply.errors == {field: [message]}


def test_several_timers_count_at_once_and_each_its_own_way(cast, clock):
    start(cast, minutes=180)
    clock.shift(10)
    start(cast, minutes="", seconds=45)
    clock.shift(10)
    start(cast, counts="up", minutes=999)
    clock.shift(5)

    assert seconds_shown(cast.player) == [10775, 30, 5]


def test_players_see_the_time_without_the_buttons(cast):
    start(cast, label="Speech")

    assert cast.player.reads("timers") == "Timer Speech"
    assert cast.storyteller.reads("timers") == "Timer Speech Pause +1 min Cancel timer"


def test_a_stopwatch_has_no_extra_minute(cast):
    timer = start(cast, counts="up")

    assert "+1 min" not in cast.storyteller.reads("timers")
    assert not cast.storyteller.tries("timer.add-minute", timer=timer).ok


def test_a_countdown_stops_at_zero_and_touches_neither_feed_nor_game_clock(cast, clock):
    cast.storyteller.presses("game-clock.set", time="21:00")
    timer = start(cast, minutes=0, seconds=15)

    beat(clock, 20)

    timer.refresh_from_db()
    assert (timer.started, timer.used) == (None, timedelta(seconds=15))
    assert seconds_shown(cast.player) == [0]
    assert not cast.table.lines.exists()
    assert cast.player.reads("game-clock") == "21:00"


def test_timers_wait_for_a_paused_table_and_their_own_pause_outlasts_it(cast, clock):
    start(cast)
    clock.shift(1)
    paused = start(cast)
    clock.shift(19)
    cast.storyteller.presses("timer.pause", timer=paused)
    cast.storyteller.presses("table.pause")
    beat(clock, 200)
    assert seconds_shown(cast.player) == [100, 101]

    cast.storyteller.presses("table.resume")
    beat(clock, 30)

    assert seconds_shown(cast.player) == [70, 101]


def test_a_timer_started_at_a_paused_table_waits_for_it(cast, clock):
    cast.storyteller.presses("table.pause")
    start(cast)
    clock.shift(500)
    cast.storyteller.presses("table.resume")
    clock.shift(5)

    assert seconds_shown(cast.player) == [115]


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_an_extra_minute_after_the_end_is_a_whole_one_however_beat_ticked(cast, clock, ticks):
    timer = start(cast)
    clock.shift(500)
    for _ in range(ticks):
        tick()

    cast.storyteller.presses("timer.add-minute", timer=timer)
    clock.shift(1)

    assert seconds_shown(cast.player) == [59]


def test_timers_end_with_the_session(cast):
    cast.storyteller.presses("session.start")
    start(cast)

    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert cast.player.reads("timers") == ""


def test_a_tick_makes_one_query_for_all_tables(cast, django_assert_num_queries):
    start(cast), start(cast, counts="up")

    with django_assert_num_queries(1):
        tick()


def test_the_time_is_streamed_every_few_seconds_while_a_timer_runs(live, cast, clock):
    tab = live.open(cast.player)
    start(cast)
    tab.news()

    beat(clock, 2 * EVERY_TICKS)

    assert [list(json.loads(frame)) for frame in tab.news()] == [["now"], ["now"]]


def test_an_only_me_timer_sends_nobody_else_any_frame(live, cast, clock):
    cast.storyteller.presses("session.start")
    deputy = cast.seat("Deputy", role=Member.Role.STORYTELLER)
    owner, *others = tabs = [live.open(p) for p in [cast.storyteller, cast.player, deputy]]
    for tab in tabs:
        tab.news()

    timer = start(cast, minutes=0, seconds=15, only_me="on")
    assert "Only me" in owner.shows("timers")
    beat(clock, 6)
    assert owner.news()
    assert not deputy.tries("timer.cancel", timer=timer).ok
    for press in ["timer.pause", "timer.resume", "timer.add-minute"]:
        cast.storyteller.presses(press, timer=timer)
    beat(clock, 80)
    cast.storyteller.presses("timer.cancel", timer=timer)

    assert [tab.news() for tab in others] == [[], []]
