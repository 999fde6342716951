"""One table on two Daphne processes, with PostgreSQL, Redis, a worker and beat."""

import signal
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.benchmarks.playtesting import playtest_running
from tests.processes.visitors import health
from tests.server import Server
from tests.services import Celery, eventually

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def site(postgres, redis, tmp_path_factory):
    settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    first, second = (Server(tmp_path_factory.mktemp("web"), settings=settings) for _ in range(2))
    second.data_folder = first.data_folder
    with ExitStack() as stack:
        stack.enter_context(Celery(first, "worker", "--queues", "ticks,moves,playtests"))
        beat = stack.enter_context(Celery(first, "beat"))
        stack.enter_context(first)
        stack.enter_context(second)
        yield SimpleNamespace(first=first, second=second, beat=beat)


@pytest.fixture
def table(site, visitors):
    seats = site.first.demo()
    eventually(lambda: health(site.second)["status"] == 200)
    return visitors.sit(site.first, seats["storyteller"]), visitors.sit(
        site.second, seats["players"][0]
    )


def test_people_on_two_processes_share_one_table(table):
    storyteller, player = table
    counter = {"name": "Tally", "shown_as": "number", "value": 0, "who_changes": "players"}
    storyteller.press("counter.create", **counter, who_sees="everyone")
    player.sees("counters", "Tally")

    for _ in range(50):
        for visitor in table:
            visitor.send("counter.step", counter=player.field("counters", "counter"), by=1)

    assert all(visitor.reply()["ok"] for visitor in table for _ in range(50))
    for visitor in table:
        visitor.sees("counters", '"figure">100')
    assert storyteller.panels["panel-presence"].count('class="here"') == 2


def test_timers_are_right_after_beat_was_stopped_and_while_it_runs_twice(site, table):
    storyteller, player = table
    site.beat.stop()
    storyteller.press("timer.start", counts="down", minutes=0, seconds=15)
    storyteller.press("timer.start", counts="down", minutes=10, label="Long")
    player.sees("timers", "Long")
    long_timer = player.panels["panel-timers"].rpartition('role="timer"')[2]
    eventually(lambda: health(site.first)["beat"] == "down")
    assert health(site.first)["status"] == 503

    site.beat.start()
    with Celery(site.first, "beat"):
        while "now" not in player.next_frame():
            pass
        player.sees("timers", 'data-shows="0"')

    assert player.panels["panel-timers"].endswith(long_timer)
    assert 'data-shows="600000"' in long_timer


def test_presses_commit_while_redis_is_away_and_screens_catch_up_by_themselves(site, redis, table):
    storyteller, player = table

    redis.stop()
    try:
        assert storyteller.press("feed.say", text="From the first")["ok"]
        assert player.press("feed.say", text="From the second")["ok"]
        storyteller.sees("feed", "From the first")
        assert health(site.first)["layer"] == "down"
        assert player.press("signal.raise", kind="x-card")["ok"]
        storyteller.sees("signals", "X-card")
    finally:
        redis.start()

    storyteller.sees("feed", "From the second")
    player.sees("feed", "From the first")
    assert player.panels["panel-feed"].count("From the second") == 1
    eventually(lambda: health(site.first)["status"] == 200)


def test_the_presser_is_told_while_the_database_is_away_and_the_site_recovers(
    site, postgres, table
):
    storyteller, player = table

    postgres.stop()
    try:
        refused = player.press("feed.say", text="Into the void")
        assert health(site.first)["database"] == "down"
        assert health(site.second, player.http)["database"] == "down"
    finally:
        postgres.start()

    assert (refused["ok"], "database is away" in refused["message"]) == (False, True)
    eventually(lambda: player.press("feed.say", text="Back again")["ok"])
    storyteller.sees("feed", "Back again")
    assert "Into the void" not in storyteller.panels["panel-feed"]


def test_a_worker_runs_a_playtest_and_stops_when_it_is_told_to(site, table):
    session = next(cookie.value for cookie in table[0].cookies if cookie.name == "sessionid")

    with Celery(site.first, "worker", "--queues", "playtests") as worker:
        with playtest_running(site.first, session):
            pass
        worker.process.send_signal(signal.SIGTERM)

        assert worker.process.wait(30) == 0
