from itertools import islice
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load
from tabletwin.games.matches.drawing.scene import scene
from tabletwin.games.matches.seating import seating
from tests.tabletwin.games.matches.tables import random_positions
from tests.tabletwin.games.playing import MODELS

ODD_CHOICES = """
name: Odd choices
players: 3
cards:
  pack: {ranks: [1, 2, 3], suits: [cups, coins], copies: 2}
table:
  deck: {pile: pack, shuffled: true}
  hand: {pile: empty, per: player, seen_by: owner}
  cup: {dice: 2, sides: 8, per: player, seen_by: owner}
  plan: {counter: 0, per: player, seen_by: owner}
  lead: {marker: nobody}
  field: {board: {columns: 2, rows: 2}}
flow:
  - step: Deal
    who: each player
    do: [{draw: 3, from: deck, to: me.hand}, roll: me.cup]
  - loop: Play
    over: players
    times: 6
    do:
      - step: Act
        actions:
          give: {choose: {card: me.hand, friend: others}, do: [{move: card, to: friend.hand}]}
          show: {choose: {card: me.hand}, do: [reveal: card]}
          bury: {choose: {card: me.hand}, do: [{move: card, to: deck, at: bottom}]}
          trade: {choose: {cards: {some_of: me.hand, up_to: 2}}, do: [{move: cards, to: deck}]}
          plot: {choose: {n: "numbers(1, 14)"}, do: [set: me.plan = n, reveal: me.plan]}
          build: {choose: {square: squares(field)}, do: [place: square, set: lead = me]}
          raze: {choose: {square: squares(field)}, do: [clear: square, reveal: me.cup]}
"""


def drawn(position, own):
    context = scene(position, seating(["easy"] * position.game.seats, []), own)
    parts = ["felt", "bar", "story", "result"]
    html = "".join(render_to_string(f"games/matches/{part}.html", context) for part in parts)
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("game", [*MODELS, "odd-choices"])
def test_every_open_choice_can_be_pressed_and_no_other(game):
    source = MODELS.get(game, ODD_CHOICES)
    *played, end = random_positions(Match.start(Game(load(source)), Random(1)))

    for position in islice(played, 0, None, len(played) // 5 + 1):
        seat = position.waiting[0]
        page = drawn(position, (seat,))
        controls = page.select("[name=move]:not([disabled], select + *), option:not([disabled])")
        keeping = tuple(f"{button['value']} [" for button in page.select("[name=keeping]"))
        keys = {choice.key for choice in position.choices(seat) if not choice.reason}

        assert {c["value"] for c in controls} == {k for k in keys if not k.startswith(keeping)}
        paths = {pick["data-path"] for pick in page.select("[data-path]:not([disabled])")}
        assert {step["data-after"] for step in page.select("[data-after]")} == paths
        assert len(page.select("[aria-current=step]")) == 1
        assert "None" not in page.text
    assert drawn(end, ()).select_one("[role=status] h3")


def test_the_log_tells_choices_and_counters_in_sentences():
    model = load("""
name: Trade
players: 1
table: {coins: {counter: 3}, fame: {counter: 0}}
flow: [{step: Act, actions: {feast: {do: [set: coins -= 2, set: fame += 1]}, wait: }}]
""")
    position = Match.start(Game(model), Random(1))
    position = position.play(0, position.choices(0)[0].key)

    log = drawn(position, (0,)).select_one(".match-log").get_text()
    assert " chooses “Feast”." in log
    assert "The coins fall from 3 to 1." in log
    assert "The fame rises from 0 to 1." in log


@pytest.mark.parametrize("hands", [1, 2])
def test_a_showdown_names_each_hand_even_when_it_ends_the_match(hands):
    model = load(MODELS["holdem"].replace("default: 6", f"default: {hands}"))
    chance = Random(3)
    position = Match.start(Game(model), chance)
    for _ in range(8):
        seat = position.waiting[0]
        keys = [choice.key for choice in position.choices(seat) if not choice.reason]
        position = position.play(seat, "check" if "check" in keys else "call", chance)

    page = drawn(position, ())
    assert bool(position.waiting) == (hands == 2)
    lines = [line.get_text() for line in page.select_one(".lately").select("li")]
    assert lines == [
        "Computer (1) 4♥ A♦ one pair",
        "Computer (2) 10♠ J♦ one pair",
        "4 go from the pot to Computer (1)’s chips.",
        "Shared cards A♥ 6♣ 9♦ 10♣ 7♣",
    ]
    assert " announces: " in page.select_one(".match-log").get_text()


def holdem_after(*keys):
    position = Match.start(Game(load(MODELS["holdem"])), Random(1))
    for key in keys:
        position = position.play(position.waiting[0], key)
    return drawn(position, position.waiting)


def costs(page):
    return {cost.parent["value"]: cost.text for cost in page.select(".moves .cost")}


def test_an_action_that_pays_says_what_it_costs():
    assert costs(holdem_after()) == {"call": "1 chip", "raise": "3 chips"}
    assert costs(holdem_after("call", "check")) == {"raise": "2 chips"}


@pytest.mark.parametrize(("seen_by", "shown"), [("everyone", {"buy": "3 coins"}), ("nobody", {})])
def test_a_hidden_price_is_not_given_away(seen_by, shown):
    source = f"""
name: Shop
players: 1
table:
  price: {{counter: 3, seen_by: {seen_by}}}
  coins: {{counter: 9, per: player}}
  till: {{counter: 0}}
flow:
  - step: Shop
    actions:
      buy: {{do: [{{pay: price, from: me.coins, to: till}}]}}
result: {{highest: me.coins}}
"""

    assert costs(drawn(Match.start(Game(load(source))), (0,))) == shown


def test_what_a_seat_did_is_taken_down_with_the_round():
    assert holdem_after("call").select_one(".far q").text == "Call"
    assert holdem_after("call", "check").select("q") == []


def test_a_hidden_hand_lies_face_down_though_it_could_be_worked_out():
    page = drawn(Match.start(Game(load(MODELS["goofspiel"]))), (0,))

    assert len(page.select(".near .playing-card[data-key]")) == 13
    assert page.select(".far .playing-card[data-key]") == []
    assert "hand (13)" in page.select_one(".far").text


def test_the_acting_hero_has_their_numbers_beside_their_cards():
    position = Match.start(Game(load(MODELS["last-light"])), Random(1))

    assert drawn(position, (0, 1)).select_one(".acting .hero-facts").text == "Might 0 · wits 2"


@pytest.mark.parametrize("naming", ["", ", as: omen"])
def test_a_card_that_was_peeked_at_can_be_read_by_that_seat_alone(naming):
    source = f"""
name: Oracle
players: 2
cards:
  omens: {{kinds: {{storm: {{text: Lose the ship.}}}}}}
table:
  deck: {{pile: omens, shuffled: true}}
flow:
  - step: Look
    who: player(1)
    actions:
      look:
        do:
          - {{peek: 1, at: deck{naming}}}
          - {{step: Decide, actions: {{stay: {{}}, go: {{}}}}}}
result: {{highest: me.seat}}
"""
    position = Match.start(Game(load(source))).play(0, "look")

    assert drawn(position, (0,)).select_one(".match-bar").text.count("Lose the ship.") == 1
    assert "Lose the ship." not in drawn(position, (1,)).text
