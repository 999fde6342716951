import pytest
from django.urls import reverse

from tests.fecht.scenes import STANCES, muster, pick, types, words

MARKUP = "<img src=x>"


def reads(person, route, **query):
    return person.client.get(reverse(route, args=[person.table.pk]), query)


def standing(person):
    track = person.page().select_one(".fight-track")
    return [words(each) for each in track.select(".breadcrumb, [aria-current]")]


def test_the_track_and_the_breadcrumb_follow_the_fecht(cast):
    assert cast.player.reads("fecht-track") == ""
    muster(cast, {"name": "Melee"}, {"name": "Rest", "initTeam": 2}, Anna=1, Ben=1, Orc=2)
    assert standing(cast.player) == ["setting up"]

    for lines, expected in [
        (["!p >"], ["round 1, phase: Melee · 1/2", "Turns 0/2"]),
        (
            ["!t", "!endturnall", "!t"],
            ["round 1, phase: Melee · 1/2, turn: Orc · 2/2", "Turns 2/2"],
        ),
        (
            ["!r Bite", "!r Claw", "!endturn", "!res"],
            ["round 1, phase: Melee · 1/2", "Resolve 1/2"],
        ),
        (["!res", "!p >>", "!p >"], ["round 2, phase: Rest · 2/2", "Turns 0/2"]),
    ]:
        types(cast.storyteller, *lines)
        assert standing(cast.player) == expected


def test_a_long_list_shows_the_phases_around_the_current_one(cast):
    muster(cast, *[{"initVal": 1}] * 9)
    types(cast.storyteller, "!p 5")

    shown = cast.player.page().select(".fight-track > ol > li > ol > li > p")

    assert [words(each) for each in shown] == [f"Phase {number}" for number in (4, 5, 6)]


def test_a_secret_pick_changes_neither_the_track_nor_the_reading(cast):
    def seen():
        return cast.other_player.reads("fecht-track"), reads(cast.other_player, "read-fecht").text

    muster(cast, STANCES)
    types(cast.storyteller, "!p >", "!t")
    before = seen()

    cast.player.presses("fecht.pick", **pick(cast, "Anna", 1))

    assert seen() == before


def test_a_phase_list_stays_text(cast):
    muster(cast, {"name": MARKUP, "reacts": [MARKUP], "reactsM": [MARKUP], "reactsD": MARKUP})

    for html in (reads(cast.player, "read-fecht").text, cast.player.html()):
        assert "&lt;img" in html
        assert MARKUP not in html


def test_players_learn_the_rule_only_with_a_player_character_in_the_order(cast):
    cast.storyteller.presses("order.add-custom", name="Lurker")
    cast.storyteller.presses("order.fill", rule="named-pool", pool="Stealth", counting="dots")

    assert "Stealth" in reads(cast.storyteller, "read-turn-order").text
    assert "Stealth" not in reads(cast.player, "read-turn-order").text

    cast.player.presses("character.create", name="Mara")
    cast.storyteller.presses("order.add-from-session", characters=list(cast.table.characters.all()))

    assert "Stealth" in reads(cast.player, "read-turn-order").text


def test_a_storyteller_reads_a_rule_before_filling_by_it(cast):
    chosen = reads(cast.storyteller, "read-turn-order", rule="social-conflict")
    unknown = reads(cast.storyteller, "read-turn-order", rule="oldest-first")
    unnamed = reads(cast.storyteller, "read-turn-order", rule="named-pool")

    assert "Wits + Etiquette" in chosen.text
    assert "their dots in the traits that the storyteller names" in unnamed.text
    assert "arranges them by hand" in unknown.text


@pytest.mark.parametrize("route", ["read-fecht", "read-turn-order"])
def test_an_outsider_reads_nothing(cast, route):
    muster(cast, STANCES)

    assert reads(cast.outsider, route).status_code == 404


def test_a_fecht_that_has_ended_says_so(cast):
    assert reads(cast.player, "read-fecht").text == "No fecht is running."


def test_the_button_stands_in_the_turn_order_and_the_track_above_the_board(cast):
    page = cast.player.page()

    assert page.select('[data-module="turn-order"] #panel-order-reading')
    assert page.select("#panel-fecht-track + #panel-fechtboard")
