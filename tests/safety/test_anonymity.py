"""Nothing that is stored, logged or sent points at whoever raised an anonymous signal."""

import logging
import re
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from chronicles.live.publishing import EVERYTHING, announce
from safety.models import Signal
from safety.signals.kinds import Kind
from tests.cast import everything_stored
from tests.safety.scenes import configure, get, signal
from tests.sockets import panels_of

PLAYERS_KINDS = [kind for kind in Kind.values if kind != "check-in"]


def updates(tab):
    """A signal and the pause that it causes come in one frame or two, as threads happen to run."""
    return sorted(re.split('(?=<div id="panel-)', "".join(tab.news())))


def by_socket(tab, **fields):
    return tab.press("signal.raise", **fields)


def by_post(tab, **fields):
    url = reverse("press", args=[tab.person.table.pk])
    return tab.person.client.post(url, {"press": "signal.raise", **fields}).json()


@pytest.mark.parametrize("send", [by_socket, by_post])
def test_swapping_who_raises_changes_no_row_log_message_or_frame(
    live, cast, clock, monkeypatch, caplog, send
):
    caplog.set_level(logging.DEBUG)
    signal(cast.storyteller, "check-in")
    tabs = [live.open(person) for person in cast.seated]
    ids, carried, deliver = [uuid4() for _ in PLAYERS_KINDS], [], live.hub._deliver
    monkeypatch.setattr(live.hub, "_deliver", lambda m: carried.append(m) or deliver(m))

    def traces_of(tab):
        Signal.objects.exclude(kind="check-in").delete()
        cast.storyteller.presses("table.resume")
        announce(cast.table.pk, EVERYTHING)
        for each in tabs:
            each.news()
        carried.clear()
        caplog.clear()
        monkeypatch.setitem(vars(Signal._meta.pk), "_get_default", iter(ids).__next__)
        frames = []
        for kind in PLAYERS_KINDS:
            assert send(tab, kind=kind, to_table="on")["message"] == "Sent, without your name."
            frames.append([updates(each) for each in tabs])
        logs = [record.getMessage() for record in caplog.records if record.name != "asyncio"]
        return everything_stored(), logs, list(carried), frames

    as_anna, as_ben = traces_of(tabs[1]), traces_of(tabs[2])

    assert Signal.objects.filter(pk__in=ids).count() == len(PLAYERS_KINDS)
    assert "X-card" in "".join(as_anna[3][0][0])
    assert as_anna == as_ben


def test_a_signal_for_the_storyteller_alone_sends_players_nothing_and_changes_no_page(live, cast):
    def pages(person):
        return panels_of(person.html()), get(person, "signal-history").text

    signal(cast.player, "x-card")
    cast.storyteller.presses("table.resume")
    signal(cast.storyteller, "check-in")
    configure(cast, discreet=True)
    storyteller, sender, other = (live.open(person) for person in cast.seated)
    before = pages(cast.player), pages(cast.other_player)
    sender.news()

    for kind in PLAYERS_KINDS:
        assert sender.press("signal.raise", kind=kind, to_table="on")["ok"]
        assert storyteller.news()
    for private in Signal.objects.filter(audience="storyteller").exclude(kind="all-good"):
        storyteller.press("signal.mark-seen", signal=private)

    assert sender.news() == other.news() == []
    assert (pages(cast.player), pages(cast.other_player)) == before


def test_turning_names_on_names_nothing_old_and_no_press_from_an_older_page(cast):
    def press_as_drawn(page):
        form = page.select_one(".x-card").find_parent("form")
        fields = {field["name"]: field["value"] for field in form.select("input")}
        return cast.player.presses(fields.pop("press"), **fields).message

    old_page = cast.player.page()
    press_as_drawn(old_page)
    configure(cast, named=True)

    assert press_as_drawn(old_page) == "Sent, without your name."
    assert "Anna" not in cast.storyteller.reads("signals")
    named_page = cast.player.page()
    assert press_as_drawn(named_page) == "Sent, with your name."
    assert "Anna asks" in cast.other_player.reads("signals")
    configure(cast, named=False)
    assert press_as_drawn(named_page) == "Sent, without your name."
    assert [s.author for s in Signal.objects.all()] == [None, None, cast.player.member, None]


def test_turning_discretion_off_exposes_nothing_old_and_no_press_from_an_older_page(cast):
    configure(cast, discreet=True)
    assert not cast.player.page().select("[name=to_table]")
    cast.player.presses("signal.raise", kind="x-card")

    configure(cast, discreet=False)
    cast.player.presses("signal.raise", kind="pause")

    assert cast.other_player.reads("signals") == cast.other_player.reads("paused") == ""


def test_the_database_refuses_a_signal_that_would_tell_too_much(cast):
    for fields in [
        {"kind": "x-card", "audience": "table", "author": cast.player.member},
        {"kind": "unsure", "audience": "storyteller", "is_named": True},
        {"kind": "open-door", "audience": "table"},
    ]:
        with pytest.raises(IntegrityError), transaction.atomic():
            cast.table.signals.create(number=1, **fields)
