"""What the players of a campaign on a map are shown."""

from random import Random

from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load, shipped_source
from tabletwin.games.matches.drawing.scene import scene
from tabletwin.games.matches.seating import Seat

VALE = shipped_source("ashen-vale")
NEAR_SHRINES = VALE.replace("chapel tower marsh}", "inn square}")
FIRST_NIGHT = ("light", "walk square", "light")
GIFTS = """
name: Gifts
players: 2
table: {coins: {counter: 0, per: player}}
flow:
  - step: Give
    who: player(1)
    actions:
      give: {choose: {friend: others}, do: [set: friend.coins += 1]}
      keep: {choose: {amount: "numbers(1, 2)"}, do: [set: me.coins += amount]}
"""


def after(source, *keys):
    chance = Random(0)
    position = Match.start(Game(load(source)), chance)
    for key in keys:
        position = position.play(position.waiting[0], key, chance)
    return position


def page(position):
    seats = [Seat(index, name, name, False) for index, name in enumerate(["anna", "ben"])]
    context = scene(position, seats, (0, 1))
    parts = ["felt", "bar", "story"]
    html = "".join(render_to_string(f"games/matches/{part}.html", context) for part in parts)
    return BeautifulSoup(html, "html.parser")


def texts(position, selector):
    return [" ".join(each.text.split()) for each in page(position).select(selector)]


def test_only_a_friendly_figure_is_drawn_as_one():
    second_night = page(after(NEAR_SHRINES, *FIRST_NIGHT, "forage", "forage"))

    figures = second_night.select(".game-map .figure.seat-0")
    friendly = {each["title"]: "friendly" in each["class"] for each in figures}
    assert friendly == {"Child": True, "Ghoul 1": False}


def test_a_named_place_shows_a_flags_sign_with_its_label():
    assert texts(after(NEAR_SHRINES, "light"), ".game-map .noted") == ["☀ lit", "unlit"]


def test_the_list_of_figures_says_what_is_special_about_one():
    guarded = after(VALE.replace("{add: ghoul, to: tower}", "{add: warden, to: tower}"))

    assert "Has 3 more toughness for each hero." in texts(guarded, ".roster small")


def test_a_strike_names_its_target_and_its_die_and_wounds_show_until_the_next_choice():
    ambush = VALE.replace("{add: ghoul, to: tower}", "{add: warden, to: inn}")
    ambush = ambush.replace("♜, might: 1", "♜, might: 6")
    assert texts(after(ambush), ".moves [value^=strike]") == ["Strike Warden"]

    strike = page(after(ambush)).select_one("[value^=strike]")["value"]
    struck = after(ambush, strike)

    (roll,) = (event for event in struck.events((0,)) if event.kind == "rolled")
    assert texts(struck, ".match-bar .last-roll") == [f"anna rolls {roll.values[0]}"]
    assert texts(struck, ".lately li") == ["The wounds of Warden rise from 0 to 2."]
    assert texts(after(ambush, strike, "walk mill"), ".last-roll") == []


def test_a_row_of_buttons_says_what_to_choose():
    assert texts(after(GIFTS), ".picks .help") == [
        "Give: choose the friend",
        "Keep: choose the amount",
    ]


def test_a_name_stays_as_its_owner_wrote_it():
    assert "anna’s Knight goes from Inn to Mill." in texts(after(VALE, "walk mill"), ".walked")
    assert texts(after(GIFTS), "[value^=give]") == ["ben"]


def test_a_rest_comes_after_the_scenario_that_was_played():
    resting = after(NEAR_SHRINES, *FIRST_NIGHT)
    rested = after(NEAR_SHRINES, *FIRST_NIGHT, "forage", "forage")

    assert resting.view().breadcrumb == "after scenario 1/3"
    stations = ["Three nights1/3", "The shrines", "Rest", "The lost child", "The Warden"]
    assert texts(resting, ".match-track p") == stations
    assert rested.view().breadcrumb == "scenario 2/3, round 1, turn: player 1 · 1/2"
