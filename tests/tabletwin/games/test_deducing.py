"""The computer imagines only worlds that agree with what its seat has seen."""

from random import Random

import pytest

from tabletwin.games.computer.deducing import worlds
from tabletwin.games.computer.evidence import says_more_than_the_table
from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load
from tests.tabletwin.games.playing import MODELS, at_random, play, seen, shipped, start


def imagined(match, seat, wanted=30, tries=20_000):
    states = worlds(match, seat, wanted, Random(1), lambda tried: tried < tries)
    assert states
    return [Match(match.game, s) for s in states]


@pytest.mark.parametrize("seed", range(6))
def test_a_card_that_a_public_counter_gives_away_is_guessed(seed):
    text = """
        cards: {pack: {ranks: [1, 2, 3]}}
        table:
          deck: {pile: pack, shuffled: true}
          secret: {pile: empty, seen_by: nobody}
          double: {counter: 0}
        flow:
          - {draw: 1, from: deck, to: secret}
          - set: double = 2 * rank(secret)
          - step: Guess
            choose: {n: [1, 2, 3]}
            do: [{branch: n == rank(secret), then: [win: me]}]
    """
    match = start(text, players=1, seed=seed)

    assert choose(match, 0, Strength(30), Random(seed)) == f"guess {seen(match, 'double') // 2}"


def test_a_hidden_counter_is_only_ever_what_the_rules_could_have_made_it():
    match = start("""
        table: {parts: {counter: 0, seen_by: nobody}, gold: {counter: 0, per: player}}
        flow:
          - {step: Plot, who: player(1), secret: true, choose: {n: [2, 3]}, do: [set: parts = n]}
          - step: Dare
            who: player(2)
            actions:
              grab: {do: [set: me.gold += 12 // parts]}
              flee: {do: [set: me.gold -= 1]}
        result: {highest: me.gold}
    """)

    assert choose(play(match, "plot 2"), 1, Strength(30), Random(1)) == "grab"


def test_an_imagined_fleet_lies_on_every_hit_and_on_no_miss():
    match = list(at_random(shipped("sea-battle", size=4, ships=2), seed=1))[16]
    shots = {
        (spot.component.item, spot.component.name == "hit")
        for spot in match.view().table
        if spot.component.name in ("hit", "missed") and spot.value and spot.owner == 1
    }

    assert {is_hit for _, is_hit in shots} == {True, False}
    for world in imagined(match, 0):
        ships = {q for row in seen(world, "sea", 1, by=[1]) for q, seat, _ in row if seat == 1}
        assert len(ships) == 5
        assert all((square in ships) == is_hit for square, is_hit in shots)


def test_nobody_is_imagined_to_hold_a_suit_that_they_did_not_follow():
    game = start("""
        cards: {pack: {ranks: [1, 2, 3, 4], suits: [♠, ♥]}}
        table:
          deck: {pile: pack, shuffled: true}
          hand: {pile: empty, per: player, seen_by: owner}
          trick: {pile: empty}
        flow:
          - {step: Deal, who: each player, do: [{draw: 3, from: deck, to: me.hand}]}
          - step: Follow spades
            who: "[player(2), player(1)]"
            choose: {card: me.hand}
            needs: {that: card.suit == "♠" or all(c.suit == "♥" for c in me.hand), reason: follow}
            do: [{move: card, to: trick}]
    """).game
    deal = [[None, card] for card in ("1♠", "2♠", "1♥", "2♥", "3♥", "4♥")]
    match = play(Match.replay(game, deal), "follow_spades 2♥")

    hands = {tuple(sorted(seen(world, "hand", 1, by=[1]))) for world in imagined(match, 0)}

    assert hands == {("3♥", "4♥")}


@pytest.mark.parametrize("name", ["wreckers", "manhunt", "liars-dice", "last-light", "goofspiel"])
def test_an_imagined_world_looks_to_the_seat_like_the_real_one(name):
    positions = list(at_random(Game(load(MODELS[name])), seed=2))
    match = positions[min(len(positions) * 2 // 3, 30)]
    seat = match.waiting[0]

    for world in imagined(match, seat, wanted=5):
        assert world.view([seat]).table == match.view([seat]).table


def test_where_only_cards_are_hidden_and_nothing_told_of_them_a_new_deal_will_do():
    assert not any(says_more_than_the_table(m) for m in list(at_random(shipped("holdem"), 1))[:-1])
