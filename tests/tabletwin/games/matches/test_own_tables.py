"""Tables that Play makes, and the ways back to a match."""

from urllib.parse import parse_qsl

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from chronicles.live.presses import Refusal
from chronicles.live.screens import Screen
from chronicles.live.viewers import Viewer
from chronicles.members.accounts import make_guest
from chronicles.members.actions import join
from chronicles.tables.actions import rename
from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions
from tabletwin.games.matches.models import KeptMatch, Match
from tests.tabletwin.games.matches.examples import finished
from tests.tabletwin.games.matches.tables import current, play, set_up, started


def own_table(person, game):
    person.client.post(reverse("game-play", args=[game]))
    return Match.objects.get(key=game, has_own_table=True).table


def change(table, game):
    match = actions.open_match(table, shipped_source(game), game, keep=True)
    table.chronicle.refresh_from_db()
    return match


def page_of(person, route, *arguments):
    return BeautifulSoup(person.client.get(reverse(route, args=arguments)).text, "html.parser")


def test_a_table_made_by_play_is_named_after_whichever_game_is_on_it(cast):
    table = own_table(cast.player, "pig")
    actions.start(table.match)

    assert change(table, "hex").has_own_table
    assert table.chronicle.name == "Hex"

    actions.pick_up(KeptMatch.objects.get())
    table.chronicle.refresh_from_db()
    assert table.chronicle.name == "Pig"

    rename(table.chronicle, "Fridays")
    change(table, "mancala")
    assert table.chronicle.name == "Fridays"


def newcomer(table, name):
    return str(join(table.chronicle, make_guest(name), name).pk)


def test_friends_who_join_a_table_made_by_play_are_seated_as_there_is_room(cast):
    table = own_table(cast.player, "ashen-vale")
    host = table.chronicle.members.get()

    ben, cleo = newcomer(table, "Ben"), newcomer(table, "Cleo")
    match = Match.objects.get(table=table)
    assert match.seats == [str(host.pk), ben]

    actions.choose_option(match, host, "players", "4", 0)
    assert match.seats == [str(host.pk), ben, cleo, "normal"]


def test_joining_gives_no_seat_in_a_match_under_way_or_at_a_chronicles_table(cast):
    table = own_table(cast.player, "kuhn-poker")
    actions.start(table.match)
    set_up(cast, "pig", cast.player, "normal")

    for each in (table, cast.table):
        newcomer(each, "Latecomer")
        assert Match.objects.get(table=each).seats[1] == "normal"


def test_a_chronicle_keeps_its_name_and_its_tools_whatever_is_played_there(cast):
    started(cast, "pig", cast.player, cast.storyteller)
    rename(cast.chronicle, "Pig")

    cast.storyteller.presses("match.open", game="hex", keep="on")

    cast.chronicle.refresh_from_db()
    assert (cast.chronicle.name, current(cast).has_own_table) == ("Pig", False)
    assert KeptMatch.objects.get().key == "pig"


def test_the_library_offers_to_resume_a_match_to_those_who_play_in_it(cast):
    def resumed(person, *route):
        links = page_of(person, *route).select(".game-tabs a")
        return [link["href"] for link in links if link.text == "Resume"]

    table = cast.chronicle.get_absolute_url()
    started(cast, "pig", cast.player, cast.storyteller)

    assert resumed(cast.player, "library") == resumed(cast.player, "game-rules", "pig") == [table]
    assert resumed(cast.other_player, "library") == []


def kept_pig(cast):
    """The address that Resume posts to."""
    started(cast, "pig", cast.player, cast.storyteller)
    actions.put_away(current(cast), keep=True)
    return page_of(cast.storyteller, "library").select_one("form:-soup-contains(Resume)")["action"]


def test_one_press_of_resume_picks_up_a_kept_match_for_its_storyteller_alone(cast):
    address = kept_pig(cast)

    assert cast.player.client.post(address).status_code == 403
    assert cast.outsider.client.post(address).status_code == 404
    cast.storyteller.client.get(address)
    assert not Match.objects.exists()

    for _ in range(2):
        assert cast.storyteller.client.post(address).url == cast.chronicle.get_absolute_url()
        assert (current(cast).key, KeptMatch.objects.count()) == ("pig", 0)


def test_resume_does_not_take_the_table_from_others_who_are_playing(cast):
    address = kept_pig(cast)
    started(cast, "hex", cast.player, cast.other_player)

    assert cast.storyteller.client.post(address).url.endswith("#games")
    assert current(cast).key == "hex"


def test_a_table_made_by_play_is_sent_only_the_modules_that_a_game_needs(cast):
    table = own_table(cast.player, "pig")

    page = page_of(cast.player, "table", table.pk)
    shown = dict(parse_qsl(page.body["data-shown"]))
    screen = Screen(None, "", Viewer(is_storyteller=True), shown)
    kept_current = [*screen.take_stale_panels(), *screen.take_stale_panels()]

    modules = {each["data-module"] for each in page.select("[data-module]")}
    assert modules == {"games", "timer", "people", "limits", "safety-rounds"}
    assert {each.element_id for each in kept_current} == {p["id"] for p in page.select(".panel")}

    actions.put_away(table.match)
    assert page_of(cast.player, "table", table.pk).select("[data-module=sheet]")


@pytest.mark.parametrize("is_from_the_release", [False, True])
def test_the_start_page_shows_where_it_is_your_move(cast, is_from_the_release):
    started(cast, "tic-tac-toe", cast.storyteller, cast.player)
    play(cast, cast.storyteller, "mark_a_square a1")
    if is_from_the_release:
        Match.objects.update(awaited=None)

    told = [each for each in cast.seated if "Your move" in page_of(each, "home").text]

    assert told == [cast.player]


@pytest.mark.parametrize(
    ("given", "reached"), [("/games/pig/rules/", "/games/pig/rules/"), ("//example.org/", "/")]
)
def test_signing_up_from_a_game_returns_to_it(client, db, given, reached):
    form = {"username": "newcomer", "password1": "a long pass 1", "password2": "a long pass 1"}

    assert client.post(reverse("sign-up"), {**form, "next": given}).url == reached


def test_the_way_back_to_a_game_is_carried_from_the_library_to_the_sign_up_form(client, db):
    page = BeautifulSoup(client.get(reverse("library"), {"title": "pig"}).text, "html.parser")
    for words in ("Sign in to play", "Sign up"):
        page = BeautifulSoup(client.get(page.find("a", string=words)["href"]).text, "html.parser")

    assert page.select_one("[name=next]")["value"] == reverse("game-rules", args=["pig"])


@pytest.mark.parametrize(
    ("press", "fields"),
    [("match.rematch", {}), ("match.rematch", {"set_up": "on"}), ("match.open", {"game": "pig"})],
)
def test_a_new_match_does_not_have_the_last_verdict_under_it(cast, press, fields):
    finished(cast)
    assert "wins" in cast.table.lines.latest("number").text

    cast.storyteller.presses(press, match=current(cast), **fields)

    assert "wins" not in cast.table.lines.latest("number").text


def test_only_whoever_left_a_seat_to_the_computer_can_have_it_again(cast):
    started(cast, "kuhn-poker", cast.storyteller, cast.player)
    cast.storyteller.presses("match.seat", match=current(cast), seat=1, holder="normal")
    actions.put_away(current(cast), keep=True)
    actions.pick_up(KeptMatch.objects.get())

    offered = [
        p for p in cast.seated if "Take back seat 2" in page_of(p, "table", cast.table.pk).text
    ]
    assert offered == [cast.player]
    for person in (cast.storyteller, cast.other_player):
        with pytest.raises(Refusal, match="only be handed to the computer"):
            actions.give_seat(current(cast), person.member, 1, str(person.member.pk))

    cast.player.presses("match.seat", match=current(cast), seat=1, holder=cast.player.member)
    assert current(cast).seats_of(cast.player.member.pk) == (1,)
    assert "Take back" not in page_of(cast.player, "table", cast.table.pk).text
