import json
import re
from urllib.parse import urlencode

import pytest
from autobahn.exception import Disconnected
from django.db import OperationalError, transaction

from chronicles.feed import actions as feed
from chronicles.live import clock, panels, rooms
from chronicles.live.screens import CURRENT, PIECES_AHEAD, SEND_FAILED, WINDOW
from chronicles.live.turns import Turns
from chronicles.members.models import Chronicle
from tests.chronicles.counters.examples import make_counter
from tests.sockets import apply


def test_a_change_made_while_the_page_was_loading_arrives_on_connecting(live, cast):
    page = cast.player.html()
    cast.storyteller.presses("feed.say", text="Said in between")

    tab = live.connect(cast.player, page)

    assert "panel-title" not in "".join(tab.news())
    assert tab.shows("feed").count("Said in between") == 1
    tab.assert_is_current()


def test_a_refusal_goes_to_the_presser_alone(live, cast):
    presser, other = live.open(cast.player), live.open(cast.storyteller)
    presser.news()

    reply = presser.press("table.pause")

    assert reply == {
        "ref": "1",
        "ok": False,
        "message": "Only the storyteller can do that.",
        "errors": {},
    }
    assert presser.news() == other.news() == []


def test_a_resync_sends_only_what_was_missed(live, cast):
    tab = live.open(cast.player)
    type(cast.chronicle).objects.update(name="Changed unannounced")

    tab.ask({"resync": True}, "now")

    [frame] = tab.news()
    assert frame.count("hx-swap-oob") == 1
    assert "Changed unannounced" in frame


def test_a_view_is_rendered_once_however_many_share_it(live, cast, monkeypatch):
    tabs = [live.open(person) for person in [*cast.seated, cast.player, cast.other_player]]
    rendered, render = [], panels.render_to_string
    monkeypatch.setattr(panels, "render_to_string", lambda *a: rendered.append(a[0]) or render(*a))

    cast.player.presses("signal.raise", kind="x-card", to_table="on")

    assert all("X-card" in tab.shows("signals") for tab in tabs)
    assert rendered.count("safety/banner.html") == 2


def test_a_socket_that_stops_reading_is_sent_a_window_of_frames_and_later_catches_up(live, cast):
    counter = make_counter(cast, shown_as="number", highest="")
    tab = live.open(cast.player)
    tab.acknowledges = False

    for _ in range(WINDOW * 2):
        cast.storyteller.presses("counter.step", counter=counter, by=1)
        live.settle()
    cast.storyteller.presses("feed.say", text="Still there?")

    assert len(tab.news()) == WINDOW
    tab.acknowledge()
    assert len(tab.news()) == 1
    tab.assert_is_current()


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "not json",
        "[]",
        "null",
        "[" * 100_000,
        '{"ack": "x"}',
        '{"press": null}',
        '{"press": {"a": []}}',
        '{"press": "no.such"}',
    ],
    ids=lambda frame: frame[:20],
)
def test_a_malformed_frame_is_refused_and_the_socket_goes_on(live, cast, frame, caplog):
    tab = live.open(cast.player)

    assert tab.ask(frame, "ok")["ok"] is False
    assert tab.press("feed.say", text="Hello")["ok"]
    assert caplog.text == ""


def test_a_press_that_fails_halfway_is_undone_and_the_presser_is_told(live, cast, monkeypatch):
    def fail(*args):
        raise OperationalError("disk full")

    monkeypatch.setattr(feed, "report", fail)
    tab = live.open(cast.storyteller)

    reply = tab.press("session.start")

    assert reply["message"] == "The server could not save that: its database is away or full."
    assert not cast.table.sessions.exists()
    assert tab.news() == []


def test_a_faulty_panel_does_not_hold_back_the_others_and_is_tried_again(live, cast, monkeypatch):
    tab = live.open(cast.player)
    render = panels.render_to_string
    faults = iter([True])

    def fail_once(template, context):
        assert not ("session" in template and next(faults, False))
        return render(template, context)

    monkeypatch.setattr(panels, "render_to_string", fail_once)
    monkeypatch.setattr(rooms, "RETRY_SECONDS", 0)

    cast.storyteller.presses("session.start")

    assert "Session 1 began." in tab.shows("feed")
    assert tab.shows("session") == "Session"


def test_the_layer_carries_only_tables_and_topics(live, cast, monkeypatch):
    tab, carried = live.open(cast.player), []
    deliver = live.hub.link._deliver
    monkeypatch.setattr(live.hub.link, "_deliver", lambda m: carried.append(m) or deliver(m))
    tab.press("feed.say", text="First")
    tab.press("signal.raise", kind="x-card")
    live.settle()

    assert json.dumps(carried[-1]) == json.dumps(
        {"type": "changed", "tables": [str(cast.table.pk)], "topics": ["signals"]}
    )


def test_a_socket_that_is_closing_costs_the_others_no_update(live, cast, caplog):
    closing, *others = [live.open(person) for person in cast.seated]

    async def refuse(message):
        raise Disconnected

    [screen] = [s for s in live.hub.rooms[cast.table.pk].screens if s.viewer.is_storyteller]
    screen.socket.base_send = refuse
    cast.player.presses("feed.say", text="Still here")

    assert all("Still here" in tab.shows("feed") for tab in others)
    assert "Still here" not in closing.shows("feed")
    assert caplog.text == ""


def test_a_send_that_fails_closes_that_socket_alone(live, cast):
    failing, *others = [live.open(person) for person in cast.seated]
    [screen] = [s for s in live.hub.rooms[cast.table.pk].screens if s.viewer.is_storyteller]
    send = screen.socket.base_send

    async def refuse_frames(message):
        if "text" in message:
            raise RuntimeError("too large")
        await send(message)

    screen.socket.base_send = refuse_frames
    cast.player.presses("signal.raise", kind="x-card", to_table="on")

    assert all("X-card" in tab.shows("signals") for tab in others)
    assert (failing.shows("signals"), failing.close_code) == ("", SEND_FAILED)


def test_a_reconnect_brings_the_signals_first_and_alone(live, cast):
    cast.player.presses("signal.raise", kind="x-card")

    first, *rest = [f for f in live.connect(cast.storyteller).news() if f.startswith("<")]

    assert re.findall('<div id="panel-(.*?)"', first) == ["signals"]
    assert "X-card" in first
    assert "panel-feed" in "".join(rest)


def test_on_a_slow_link_a_signal_and_a_reply_overtake_a_long_update(live, cast):
    tab = live.connect(cast.storyteller, cast.storyteller.html())
    tab.news()
    tab.acknowledges = False
    with transaction.atomic():
        for _ in range(90):
            feed.say(cast.player.member, "Ж" * 2000)

    before = len(tab.sizes)
    assert tab.news() == []
    assert len(tab.sizes) - before == PIECES_AHEAD
    cast.player.presses("signal.raise", kind="x-card")
    assert "X-card" in tab.shows("signals")
    assert tab.press("feed.say", text="The last word")["ok"]
    assert "Ж" not in tab.shows("feed")

    tab.acknowledges = True
    tab.acknowledge()
    while "The last word" not in tab.shows("feed"):
        tab.ask({"ping": True}, "now")
    tab.assert_is_current()


def test_a_reconnect_that_brings_its_digests_is_sent_only_what_it_missed(live, cast):
    frames = "".join(live.connect(cast.player).news())
    digests = re.findall(r'id="panel-(\S+)" hx-swap-oob="morph" data-digest="(.+?)"', frames)
    cast.storyteller.presses("feed.say", text="While you were away")

    missed = {}
    apply("".join(live.connect(cast.player, query=urlencode(digests)).news()), missed)

    assert missed.keys() <= {"panel-feed", "panel-presence"}
    assert "While you were away" in missed["panel-feed"]


def test_a_row_that_breaks_a_panel_leaves_the_page_and_the_other_panels(live, cast):
    cast.player.presses("feed.say", text="/roll 1d6")
    tab = live.open(cast.player)
    cast.table.lines.update(drawn={"not": "a roll"})

    tab.ask({"resync": True}, "now")
    cast.player.presses("signal.raise", kind="x-card", to_table="on")

    assert "(feed) cannot be shown" in tab.shows("feed")
    assert "X-card" in tab.shows("signals")
    tab.assert_is_current()


def test_somebody_is_present_until_their_last_tab_closes(live, cast):
    watcher = live.open(cast.storyteller)
    first, second = live.open(cast.player), live.open(cast.player)

    first.close()
    assert "Anna here Ben away" in watcher.shows("presence")
    second.close()
    assert "Anna away Ben away" in watcher.shows("presence")


def test_while_a_crowd_is_being_let_in_those_who_are_in_get_signals_and_updates(live, cast):
    behind, current = live.open(cast.storyteller), live.open(cast.other_player)
    turn = live.hub.turns.to_admit()
    live.run(turn.__aenter__())
    behind.ask({"resync": True}, "now")

    cast.player.presses("signal.raise", kind="x-card", to_table="on")
    cast.player.presses("feed.say", text="Hello")

    behind.wait_for("X-card")
    current.wait_for("Hello")
    assert "Hello" not in behind.panels["panel-feed"]
    live.run(turn.__aexit__(None, None, None))
    behind.assert_is_current()


@pytest.mark.parametrize(("missed", "is_crowd"), [(False, True), (True, True), (False, False)])
def test_in_a_crowd_a_page_that_missed_nothing_is_current_at_once_and_checked_later(
    live, cast, monkeypatch, missed, is_crowd
):
    monkeypatch.setattr(Turns, "is_crowded", is_crowd)
    page, heard_at = cast.player.html(), clock.now() + 1
    if missed:
        heard_at -= 2
        cast.storyteller.presses("feed.say", text="Missed")
    Chronicle.objects.update(name="Renamed unannounced")

    tab = live.connect(cast.player, page, f"takes-parts=on&heard-at={heard_at}")
    news = tab.news()

    before_current = "".join(news[: news.index(CURRENT)])
    assert ("Renamed unannounced" in before_current) == (missed or not is_crowd)
    tab.assert_is_current()


def test_a_socket_whose_page_has_given_up_waiting_is_not_served(live, cast, monkeypatch):
    monkeypatch.setattr("chronicles.screen.consumer._PAGES_PATIENCE", -1)

    assert not live.connect(cast.player).accepted
