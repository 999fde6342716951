"""The first release's database and its backup are migrated, and their table plays on."""

import json

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.urls import reverse

from initiative.models import Run
from safety.models import Round
from tests.cast import PASSWORD
from tests.fecht import scenes
from tests.releases import site
from tests.safety.scenes import get, words
from tests.tabletwin.games.matches.tables import play

LINKS = site.HELD["links"]


@pytest.fixture(scope="module", params=[site.load_database, site.load_backup])
def upgraded(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        request.param()
        call_command("migrate", verbosity=0)
    yield
    with django_db_blocker.unblock():
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def cast(upgraded, db, clock, settings):
    settings.SECRET_KEY = site.HELD["secret_key"]
    return site.ReleasedCast()


@pytest.mark.parametrize(
    ("username", "name"),
    [("anna", "Anna"), ("Élodie", "Élodie"), ("Øyvind", "Øyvind"), ("øyvind", "Øyvind again")],
)
def test_everybody_signs_in_to_their_own_account(cast, client, settings, username, name):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS

    response = client.post(reverse("sign-in"), {"username": username, "password": PASSWORD})

    assert response.status_code == 302
    assert response.wsgi_request.user.name == name


def test_a_guests_cookie_still_holds_their_seat(cast, client):
    client.cookies["sessionid"] = site.HELD["guest_cookie"]

    assert "whispers to Ben" in client.get(cast.chronicle.get_absolute_url()).text


@pytest.mark.parametrize(("link", "name"), [("own", "Anna"), ("reissued", "Élodie")])
def test_an_unused_seat_link_still_gives_its_seat(cast, client, link, name):
    response = client.post(LINKS[link], follow=True)

    assert response.wsgi_request.user.seats.get().name == name


def test_the_invitation_and_the_shared_screen_still_open(cast, client):
    assert "Night City" in client.get(LINKS["invitation"]).text
    assert "Danger" in client.get(LINKS["shared_screen"]).text


def test_secrets_and_whispers_have_the_readers_that_they_had(cast):
    for storyteller in (cast.storyteller, cast.deputy):
        feed = storyteller.reads("feed")
        assert all(text in feed for text in ["Anna whispers", "whispers to Ben", "SECRET roll"])
    anna, ben = cast.player.html(), cast.guest.html()

    assert ("Anna whispers" in anna, "whispers to Ben" in anna) == (True, False)
    assert ("Anna whispers" in ben, "whispers to Ben" in ben) == (False, True)
    assert "SECRET" not in anna + ben


def test_old_rolls_are_in_the_feed_and_a_sheet_of_each_book_rolls_again(cast):
    books = dict(cast.table.characters.filter(is_npc=False).values_list("name", "book"))
    assert books == {"Mara": "v5", "Dominik": "v20", "Ilse": "dark-ages", "Noor": "v6"}

    for name in books:
        cast.storyteller.presses("feed.say", text=f"/roll {name}: wits + 1 # {name} again")

    feed = cast.player.reads("feed")
    assert all(f"{name} again" in feed for name in books)
    assert all(text in feed for text in ["Strength 4 + Brawl 3", "Composure 3 + Awareness 2"])


def test_a_sheet_holds_all_that_it_held(cast):
    mara = cast.table.characters.get(name="Mara")
    then = json.loads((site.FILES / "sheet.json").read_text())
    now = get(cast.storyteller, "sheet-export", mara.pk).json()

    assert then.pop("traits").items() <= now["traits"].items()
    del then["tabletwin_sheet"]
    assert {key: now[key] for key in then} == then


def test_the_order_keeps_its_numbers_and_moves_on(cast):
    assert list(cast.table.entries.values_list("number", flat=True)) == [20, 14, 8, 7, 5, None]
    assert "Dexterity 2 + Wits 3" in cast.accented.reads("order-entries")
    assert "Now Ilse" in cast.player.reads("turn-strip")

    cast.storyteller.presses("order.next", turn=Run.objects.get().turn)

    assert "Now Dominik" in cast.player.reads("turn-strip")


def test_a_counter_steps_and_its_last_change_is_undone(cast):
    danger = cast.table.counters.get(name="Danger")

    cast.storyteller.presses("counter.undo", counter=danger, seen=3)
    cast.player.presses("counter.step", counter=danger, by=-1)

    assert "Danger 1/5" in cast.player.reads("pinned-counters")


def test_the_fechts_turn_ends_and_shows_the_pick_that_was_secret(cast):
    assert scenes.awaited(cast) == {"Anna", "Orc"}
    assert scenes.slots(cast.player) == ["1 Orc Slash 1d6"]
    assert "Parry" not in cast.guest.reads("feed")

    cast.player.presses("fecht.pick", **scenes.pick(cast, "Anna", 0))
    scenes.types(cast.storyteller, "!endturnall")

    assert all(pick in cast.guest.reads("feed") for pick in ["Parry", "Lunge"])


def test_the_published_pact_is_read_and_the_open_round_is_answered(cast):
    pact = Round.objects.get(tool="session_zero")
    assert "Chases Intrigue Old books Surprises" in words(get(cast.guest, "round-results", pact.pk))

    stars = Round.objects.get(closed_at=None)
    for person in (cast.guest, cast.accented):
        person.presses("safety-round.reply", round=stars, **{"answer-0": "The rain"})
    cast.storyteller.presses("safety-round.close", round=stars)

    assert "The chase on the roofs" in words(get(cast.guest, "round-results", stars.pk))


def test_a_persons_own_answers_are_as_they_were(cast):
    then = json.loads((site.FILES / "own-answers.json").read_text())
    now = get(cast.player, "own-answers").json()

    for part in ("limits", "rounds"):
        for old, new in zip(then[part], now[part], strict=True):
            assert old.items() <= new.items()


def test_the_match_is_played_to_its_end(cast):
    play(cast, cast.player, "mark_a_square a2")
    play(cast, cast.guest, "mark_a_square b1")
    play(cast, cast.player, "mark_a_square a3")

    assert "Anna wins" in cast.guest.reads("match")


def test_the_workshops_game_keeps_its_versions_and_stays_shared(cast):
    design = cast.player.user.designs.get()

    assert design.versions.count() == 2
    assert design.published == design.playable
    assert "Boar" in cast.outsider.client.get(reverse("game-rules", args=[design.pk])).text
