from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from chronicles.live import tools
from chronicles.live.screens import SEAT_CHANGED
from chronicles.screen.admission import SHARED_SCREEN, admit
from fecht.course.models import Fecht
from tests.cast import everything_stored
from tests.chronicles.members.test_seats import link_in
from tests.examples import SECRET, data_for, example_of, furnished
from tests.sockets import panels_of, tidy


@pytest.fixture
def cast(db):
    return furnished()


def manage(cast, **data):
    return cast.storyteller.client.post(reverse("shared-screen-link", args=[cast.table.pk]), data)


def watch(live, cast):
    path = urlsplit(link_in(manage(cast))).path
    return live.connect(
        cast.outsider, Client().get(path).text, path=f"{path}socket/", cookie=None
    ), path


def test_it_shows_exactly_what_a_player_with_nothing_of_their_own_sees(cast):
    shown = tidy(panels_of(Client().get(link_in(manage(cast))).text))
    newcomers = tidy(panels_of(cast.seat("Newcomer").html()))

    assert sorted(shown) == sorted(f"panel-{n}" for n in settings.TABLETWIN_SHARED_SCREEN)
    assert SECRET not in str(shown)
    assert "Haven" not in str(shown)  # One coterie's counter.
    for name in ["timers", "signals", "turn-strip", "pinned-counters"]:
        assert shown[f"panel-{name}"] == newcomers[f"panel-{name}"] != ""


def test_it_stays_current_and_keeps_secrets_through_every_press(live, cast):
    tab, path = watch(live, cast)
    presses = [
        n for n in sorted(tools.presses()) if not n.startswith(("member.", "cast.", "coterie."))
    ]
    uses = [(getattr(cast, example_of(n).roles[0]), n, data_for(n, cast)) for n in presses]

    for person, press, data in uses:
        person.tries(press, **data)

    tab.news()
    assert tidy(tab.panels) == tidy(panels_of(Client().get(path).text))


def test_it_gets_open_rolls_and_no_frame_for_secret_ones(live, cast):
    tab, _ = watch(live, cast)
    tab.news()

    cast.player.presses("feed.say", text="/gmroll 3d6")
    cast.player.presses("feed.say", text="Just talk")
    cast.player.presses("signal.raise", kind="open-door")
    assert tab.news() == []

    cast.player.presses("feed.say", text="/roll 2d8")
    assert "2d8" in tab.shows("last-rolls")


def test_it_takes_no_press_and_is_not_present(live, cast):
    tab, _ = watch(live, cast)
    before = everything_stored()

    assert not tab.press("signal.raise", kind="x-card")["ok"]
    assert everything_stored() == before
    assert not before["chronicles.Presence"]


def test_revoking_closes_it_at_once_and_for_good(live, cast):
    tab, path = watch(live, cast)

    manage(cast, revoke="")

    tab.news()
    assert tab.close_code == SEAT_CHANGED
    manage(cast)
    assert Client().get(path).status_code == 404
    assert not live.connect(cast.outsider, path=f"{path}socket/").accepted


def test_only_a_storyteller_opens_one_and_no_cookie_stands_for_its_link(live, cast):
    url = reverse("shared-screen-link", args=[cast.table.pk])

    assert cast.player.client.post(url).status_code == 403
    assert not live.connect(cast.outsider, cookie="sessionid=shared-screen:").accepted


def test_what_a_member_who_left_leaves_behind_is_not_the_screens(cast):
    viewer = admit(cast.table.pk, SHARED_SCREEN + link_in(manage(cast)).split("/")[-2])

    assert not Fecht(game_master=None).is_directed_by(viewer)
