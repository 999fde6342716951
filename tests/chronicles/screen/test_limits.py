from datetime import timedelta

import pytest
from django.urls import reverse

from chronicles.counters import actions as counters
from chronicles.live import pacing
from chronicles.live.screens import TOO_MANY_SOCKETS
from chronicles.people import actions as presence
from chronicles.people.models import Presence
from chronicles.screen import admission
from chronicles.timers import actions as timers
from tabletwin.hosting.middleware import LARGEST_UPLOAD
from tests.examples import data_for


@pytest.mark.parametrize(
    ("press", "most", "things"),
    [
        ("timer.start", timers.MOST_TIMERS, "timers"),
        ("counter.create", counters.MOST_COUNTERS, "counters"),
    ],
)
def test_a_table_holds_only_so_many(cast, press, most, things):
    data = data_for(press, cast)
    for _ in range(most):
        cast.storyteller.presses(press, **data)

    assert cast.storyteller.tries(press, **data).message.startswith(
        f"A table holds at most {most} {things}."
    )


def test_a_flood_is_refused_in_words_and_never_holds_back_a_signal(live, cast, monkeypatch):
    monkeypatch.setattr(pacing, "USUAL", pacing.Pace(burst=3, per_second=0))
    tab, url = live.open(cast.player), reverse("press", args=[cast.table.pk])

    def by_post(press, **data):
        return cast.player.client.post(url, {"press": press, **data}).json()

    for press in (tab.press, by_post):
        replies = [press("feed.say", text="Again") for _ in range(4)]
        assert [reply["ok"] for reply in replies] == [True, True, True, False]
        assert "too many presses" in replies[-1]["message"]
        assert press("signal.raise", kind="x-card")["ok"]


def test_a_person_has_only_so_many_sockets(live, cast, monkeypatch):
    monkeypatch.setattr(admission, "MOST_SOCKETS", 2)

    tabs = [live.connect(cast.player) for _ in range(3)]

    assert [tab.close_code for tab in tabs] == [None, None, TOO_MANY_SOCKETS]
    assert live.connect(cast.other_player).close_code is None


def test_an_upload_past_the_limit_is_refused_unread(cast):
    url = reverse("sheet-import", args=[cast.table.pk])

    response = cast.player.client.post(url, CONTENT_LENGTH=str(LARGEST_UPLOAD + 1))

    assert (response.status_code, "50 MB" in response.text) == (413, True)


def test_the_presence_of_a_killed_process_lapses_and_a_living_ones_is_restored(cast, clock):
    ours = {Presence().pk: cast.player.member.pk}
    presence.arrive({Presence().pk: cast.other_player.member.pk})

    clock.shift(presence.LAPSES_AFTER + timedelta(seconds=1))
    presence.renew(ours)
    presence.drop_lapsed()

    assert "Anna here Ben away" in cast.storyteller.reads("presence")
