"""The wall clock jumps when the host sleeps, and when somebody sets it."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from chronicles.live import link, publishing
from chronicles.timers.tasks import LAST_TICK
from tabletwin.celery import Scheduler, make_app
from tests.services import eventually


def test_an_x_card_arrives_at_once_after_the_host_slept_for_days(live, cast, clock):
    storyteller = live.open(cast.storyteller)

    clock.shift(timedelta(days=3))
    cast.player.presses("signal.raise", kind="x-card")

    assert "X-card" in storyteller.shows("signals")


def test_a_hub_that_lost_its_subscription_takes_it_again_and_catches_up(live, cast, monkeypatch):
    monkeypatch.setattr(link, "PULSE_SECONDS", 0.01)
    storyteller = live.open(cast.storyteller)
    renew = live.hub.link._subscribe
    assert link.is_hearing()

    monkeypatch.setattr(live.hub.link, "_subscribe", publishing.layer().new_channel)
    live.run(publishing.layer().group_discard(publishing.GROUP, live.hub.link._channel))
    cast.player.presses("signal.raise", kind="x-card")
    eventually(lambda: cast.player.client.get("/healthz").json()["layer"] == "down")
    monkeypatch.setattr(live.hub.link, "_subscribe", renew)

    eventually(lambda: "X-card" in storyteller.shows("signals"))
    assert link.is_hearing()


@pytest.mark.parametrize("jump", [timedelta(hours=-1), timedelta(days=3)])
def test_beat_ticks_each_second_after_the_clock_jumps(clock, jump):
    beat, sent = Scheduler(make_app()), []
    beat.producer = None
    beat.apply_entry = lambda entry, producer: sent.append(entry.name)

    def ticks_in(seconds):
        sent.clear()
        while seconds > 0:
            pause = beat.tick()
            clock.shift(pause)
            seconds -= pause
        return sent.count("tick")

    assert ticks_in(5) == 4
    clock.shift(jump)
    assert ticks_in(5) in (4, 5)


def test_a_last_tick_from_before_the_clock_was_set_back_is_not_a_fresh_one(db, client, clock):
    cache.set(LAST_TICK, timezone.now(), timeout=None)
    assert client.get("/healthz").json()["beat"] == "ok"

    clock.shift(timedelta(hours=-1))

    assert client.get("/healthz").json()["beat"] == "down"
