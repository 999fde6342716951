import pytest
from django.urls import reverse
from django.utils import timezone

from chronicles.live.clock import milliseconds
from chronicles.live.screens import SEAT_CHANGED
from chronicles.members.models import Chronicle
from tests.examples import furnish


def test_a_sessions_time_waits_while_the_table_is_paused(cast, clock):
    cast.storyteller.presses("table.pause")
    clock.shift(1000)
    cast.storyteller.presses("session.start")
    for press, seconds in [
        ("table.resume", 60),
        ("table.pause", 500),
        ("table.pause", 500),
        ("table.resume", 5),
    ]:
        cast.storyteller.presses(press)
        clock.shift(seconds)

    reading = cast.player.page().select_one("#panel-session .reading")

    passed = milliseconds(timezone.now()) - int(reading["data-since"])
    assert int(reading["data-shows"]) + passed == 65_000


def test_sessions_are_numbered_and_a_stale_end_leaves_the_next_one_running(cast):
    cast.storyteller.presses("session.start")
    first = cast.table.sessions.get()
    assert cast.storyteller.tries("session.start").message == "Session 1 is already running."
    cast.storyteller.presses("session.end", session=first)
    cast.storyteller.presses("session.start")

    assert not cast.storyteller.tries("session.end", session=first).ok
    assert cast.player.reads("feed").endswith("Session 1 began. Session 1 ended. Session 2 began.")


@pytest.mark.parametrize(
    ("date", "shown"), [("1242-12-31", "00:20 Thursday 1 January 1243"), ("", "00:20")]
)
def test_the_game_clock_moves_only_when_the_storyteller_moves_it(cast, clock, date, shown):
    cast.storyteller.presses("game-clock.set", time="23:50", date=date)
    clock.shift(9999)

    cast.storyteller.presses("game-clock.advance", minutes=30)

    assert cast.player.reads("game-clock") == shown


def test_the_game_clock_says_why_it_cannot_advance(cast):
    assert (
        cast.storyteller.tries("game-clock.advance", minutes=5).message
        == "Set the game clock first."
    )
    cast.storyteller.presses("game-clock.set", time="23:59", date="9999-12-31")
    assert "9999" in cast.storyteller.tries("game-clock.advance", minutes=5).message


@pytest.mark.parametrize("kind", ["v5", "v20", "dark-ages", "custom"])
def test_whoever_makes_a_chronicle_is_its_storyteller(cast, kind):
    response = cast.outsider.client.post(
        reverse("chronicle-new"), {"name": "Vienna", "kind": kind}, follow=True
    )

    assert "Pause table" in response.text
    assert cast.outsider.user.seats.get().chronicle.kind == kind


@pytest.mark.parametrize("route", ["chronicle-settings", "chronicle-delete", "invitation"])
def test_a_player_cannot_manage_the_chronicle(cast, route):
    url = reverse(route, args=[cast.table.pk])

    assert (
        cast.player.client.get(url).status_code == cast.player.client.post(url).status_code == 403
    )


def test_a_new_name_reaches_open_tables(live, cast):
    tab = live.open(cast.player)

    cast.storyteller.client.post(
        reverse("chronicle-settings", args=[cast.table.pk]), {"name": "Dawn"}
    )

    assert tab.shows("title") == "Dawn"


def test_deleting_a_chronicle_takes_its_name_and_closes_its_table(live, cast):
    tab, url = live.open(furnish(cast).player), reverse("chronicle-delete", args=[cast.table.pk])

    assert (
        "not this chronicle’s name"
        in cast.storyteller.client.post(url, {"confirmation": "yes"}).text
    )
    cast.storyteller.client.post(url, {"confirmation": "night city"})

    tab.news()
    assert tab.close_code == SEAT_CHANGED
    assert not Chronicle.objects.exists()
