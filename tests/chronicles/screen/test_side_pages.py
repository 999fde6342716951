"""Every page that belongs to a table, found from the routes, has the X-card and the signals."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.examples import furnish
from tests.routes import routes_with
from tests.sockets import panels_of


def pages_of(cast, person):
    """The whole pages among the answers to every route of the table. The rest are dialogs."""
    routes = routes_with("table_id", table_id=cast.table.pk, name="counter.create")
    answers = {
        name: person.client.get(reverse(name, kwargs=given))
        for name, given in routes
        if name != "chronicle-export"  # A large one is streamed from a file, which would stay open.
    }
    file = SimpleUploadedFile("cast.csv", b"Name,Strength\nVera,3\n")
    upload = reverse("sheet-import", args=[cast.table.pk])
    answers["sheet-preview"] = person.client.post(upload, {"files": file})
    return {name: answer for name, answer in answers.items() if "<!DOCTYPE html>" in answer.text}


@pytest.mark.parametrize("role", ["storyteller", "player"])
def test_every_page_of_a_table_has_the_x_card_and_shows_signals(cast, role):
    pages = pages_of(furnish(cast), getattr(cast, role))

    opened = {name for name, page in pages.items() if page.status_code == 200}
    assert opened >= {"table", "sheet-import", "sheet-preview", "feed-history", "match-rules"}
    assert role == "player" or opened >= {"chronicle-settings", "new-phase-list"}
    for name, answer in pages.items():
        page = BeautifulSoup(answer.text, "html.parser")
        assert page.select_one("body[ws-connect] form[ws-send] .x-card"), name
        assert "Rewind" in page.select_one("#panel-signals").text, name
        assert len(page.select("script[src*='/htmx']")) == 1, name


def test_a_side_page_is_sent_signals_and_nothing_else(live, cast):
    url = reverse("chronicle-settings", args=[cast.table.pk])
    tab = live.connect(cast.storyteller, cast.storyteller.client.get(url).text, "side-page=on")

    cast.player.presses("feed.say", text="Hello")
    cast.player.presses("signal.raise", kind="x-card", to_table="on")

    assert panels_of("".join(tab.news())).keys() == {"panel-signals"}
    assert "X-card" in tab.shows("signals")
