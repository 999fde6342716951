"""Checks that take minutes. pytest collects them only by name: see docs/games/engine.md."""

import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tabletwin.games.computer.playtest import players_for, playtest
from tabletwin.games.computer.search import STRENGTHS, Strength, choose
from tabletwin.games.engine import poker
from tabletwin.games.engine.counting import count
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import shipped_names, shipped_source
from tests.tabletwin.games.playing import shipped
from tests.tabletwin.games.test_bad_models import mutate, plays_or_is_refused
from tests.tabletwin.games.test_figures import POKER_HANDS, deck, hand_name


def against_random(name, games):
    """The computer's payoff in each game, half of them from each seat."""
    game, payoffs, slowest = shipped(name), [], 0
    for seat, names in enumerate((["computer", "random"], ["random", "computer"])):
        *_, report = playtest(game, players_for(game, names), games // 2, seed=seat)
        payoffs += [outcome.payoffs[seat] for outcome in report.outcomes]
        slowest = max(slowest, report.slowest_move)
    won, lost = sum(p > 0 for p in payoffs), sum(p < 0 for p in payoffs)
    sys.stdout.write(
        f"\n{name}: won {won}, lost {lost} of {games}, {sum(payoffs) / games:+.2f} a game"
    )
    sys.stdout.write(f", slowest move {slowest:.2f} s\n")
    assert slowest <= 1
    return payoffs


def test_four_in_a_row_to_depth_8():
    found = count(shipped("four-in-a-row"), depth=8)

    assert found.histories_by_depth[7:] == [823536, 5673234]
    assert found.terminal_histories == 13032 + 44430


def test_goofspiel_with_four_cards():
    assert count(shipped("goofspiel", cards=4)).terminal_histories == 24**3


def test_every_poker_hand():
    hands = combinations(deck().values(), 5)

    assert Counter(hand_name(hand) for hand in hands) == POKER_HANDS


@pytest.mark.parametrize("name", shipped_names())
def test_many_mangled_models(name):
    random, text = Random(1), shipped_source(name)

    verdicts = {plays_or_is_refused(mutate(text, random), random) for _ in range(150)}

    assert verdicts == {True, False}


def test_the_computer_never_loses_tic_tac_toe():
    assert min(against_random("tic-tac-toe", 100)) >= 0


def test_the_computer_wins_four_in_a_row():
    assert against_random("four-in-a-row", 100).count(1) >= 95


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("kuhn-poker", 600),
        ("leduc-poker", 200),
        ("holdem", 8),
        ("goofspiel", 8),
        ("pig", 8),
        ("five-dice", 2),
        ("darts", 30),
    ],
)
def test_the_computer_beats_random_play(name, games):
    assert sum(against_random(name, games)) > 0


def last_to_act_on_the_river(game, random, keys):
    match = Match.start(game, random)
    for key in keys.split():
        match = match.play(match.waiting[0], key, random)
    return match


def holding(match):
    [seat] = match.waiting
    piles = (s for s in match.view([seat]).table if s.component.name in ("hand", "board"))
    cards = [card.face for spot in piles for card in spot.value if card.face]
    return ["no pair", "a pair", "better"][min(poker.HANDS.index(poker.name(cards)), 2)]


@pytest.mark.parametrize(
    ("pot", "keys"),
    [(4, "call check check check check check check"), (20, "raise call " * 3 + "check")],
    ids=["small pot", "large pot"],
)
def test_at_holdem_the_computer_bluffs_for_a_large_pot_and_not_for_a_small_one(pot, keys):
    game, random = shipped("holdem", players=2, hands=1), Random(1)
    strength, moves = Strength(STRENGTHS["normal"].iterations), {}
    for _ in range(200):
        match = last_to_act_on_the_river(game, random, keys)
        made = moves.setdefault(holding(match), Counter())
        made[choose(match, match.waiting[0], strength, random)] += 1

    for hand, made in sorted(moves.items()):
        sys.stdout.write(f"\nPot of {pot}, with {hand}: it bets {made['raise']} of {made.total()}")
    assert (moves["no pair"]["raise"] > moves["no pair"]["check"]) == (pot == 20)
