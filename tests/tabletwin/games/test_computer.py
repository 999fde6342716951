from collections import Counter
from random import Random

import pytest

from tabletwin.games.computer import search
from tabletwin.games.computer.playtest import playtest
from tabletwin.games.computer.search import STRENGTHS, Strength, choose
from tabletwin.games.engine.match import Match
from tests.tabletwin.games.playing import open_keys, play, shipped, start


def test_the_computer_blocks_a_line_and_completes_its_own():
    match = play(
        Match.start(shipped("tic-tac-toe")), *(f"mark_a_square {s}" for s in ("a1", "b2", "a2"))
    )
    assert choose(match, 1, Strength(300), Random(1)) == "mark_a_square a3"

    match = play(match, "mark_a_square b1")
    assert choose(match, 0, Strength(300), Random(1)) == "mark_a_square a3"


@pytest.mark.parametrize(("card", "answer"), [("K", "call"), ("J", "fold")])
def test_the_computer_answers_a_bet_by_its_own_card(card, answer):
    match = Match.replay(shipped("kuhn-poker"), [[None, "Q"], [None, card], [0, "bet"]])

    assert choose(match, 1, Strength(100), Random(1)) == answer


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [
        ("four-in-a-row", {}, 6),
        ("pig", {"target": 50}, 6),
        ("five-dice", {}, 6),
        ("goofspiel", {"cards": 7}, 20),
    ],
)
def test_even_a_short_search_beats_random_play(name, options, games):
    *_, report = playtest(shipped(name, **options), [None, Strength(60)], games, seed=1)

    wins = report.summary()["wins"]
    assert wins[1] > 2 * wins[0]


def test_the_computer_moves_when_its_time_is_up(monkeypatch):
    ticks = iter(range(50))
    monkeypatch.setattr(search, "monotonic", lambda: next(ticks))
    match = Match.start(shipped("four-in-a-row"))

    assert choose(match, 0, Strength(10**9, seconds=20), Random(1)) in open_keys(match)


def test_the_computer_throws_by_the_models_odds():
    match, random = play(Match.start(shipped("darts")), "aim treble"), Random(1)

    throws = [choose(match, 0, random=random) for _ in range(500)]

    assert "double" not in throws
    assert throws.count("treble") / 500 == pytest.approx(0.2, abs=0.05)


def dropped(*squares):
    return play(Match.start(shipped("four-in-a-row")), *(f"drop_a_disc {q}" for q in squares))


def chosen(match, strength, seeds=8):
    return Counter(choose(match, match.waiting[0], strength, Random(n)) for n in range(seeds))


def test_even_the_easy_computer_wins_at_once_and_stops_a_win_at_once():
    match, easy = dropped("a1", "g1", "a2", "g2", "a3"), Strength(STRENGTHS["easy"].iterations)

    assert set(chosen(match, easy)) == {"drop_a_disc a4"}
    assert set(chosen(play(match, "drop_a_disc g3"), easy)) == {"drop_a_disc a4"}


def test_the_computer_makes_a_threat_on_both_sides_and_forestalls_one():
    match = dropped("c1", "c2", "d1")

    assert set(chosen(match, Strength(800), 3)) <= {"drop_a_disc b1", "drop_a_disc e1"}
    match = play(match, "drop_a_disc d2")
    assert set(chosen(match, Strength(200))) <= {"drop_a_disc b1", "drop_a_disc e1"}


def test_the_computer_finds_the_one_winning_move_at_nim_which_random_play_hides():
    match = start("""
        table: {stones: {counter: 14}}
        flow:
          - loop: Turns
            over: players
            until: false
            do:
              - step: Take
                choose: {n: "numbers(1, min(3, stones))"}
                do: [set: stones -= n, {branch: stones == 0, then: [win: me]}]
    """)

    assert set(chosen(match, Strength(2_000), 3)) == {"take 2"}


def test_a_win_that_no_roll_can_spoil_is_taken_over_one_that_is_likely():
    match = start("""
        flow:
          - step: Go
            who: player(1)
            actions:
              dash: {do: [{roll: 100, as: n}, win: me if n > 1 else left_of(me)]}
              walk: {do: [{roll: 4, as: n}, win: me]}
    """)

    assert set(chosen(match, Strength(10))) == {"walk"}


def test_a_move_that_loses_at_once_whatever_is_hidden_is_never_made():
    match = start("""
        cards: {pack: {ranks: [{from: 1, to: 50}]}}
        table: {deck: {pile: pack, shuffled: true}, shown: {pile: empty}}
        flow:
          - step: Go
            who: player(1)
            actions:
              resign: {do: [win: left_of(me)]}
              hope: {do: [{draw: 1, from: deck, to: shown}]}
        result: {wins: (rank(shown) == 50) == (me == player(1))}
    """)

    assert set(chosen(match, Strength(10))) == {"hope"}


@pytest.mark.parametrize(
    ("deal", "past", "move"),
    [("QJ", ["check"], "bet"), ("KJ", ["check"], "bet"), ("JQ", ["bet"], "call")],
)
def test_at_kuhn_poker_it_bluffs_the_jack_and_calls_with_the_queen_one_time_in_three(
    deal, past, move
):
    match = play(Match.replay(shipped("kuhn-poker"), [[None, card] for card in deal]), *past)

    assert chosen(match, Strength(3_000), 300)[move] == pytest.approx(100, abs=25)


def test_a_choice_made_at_once_is_mixed_by_what_it_pays_whichever_seat_answers_first():
    match = start("""
        table: {coin: {counter: 0, per: player}}
        terms:
          gain: 1 + 4 * player(1).coin if player(1).coin == player(2).coin else -1
        flow:
          - step: Show
            who: each player
            at_once: true
            choose: {n: [0, 1]}
            do: [set: me.coin = n]
        result: {highest: gain if me == player(1) else 0 - gain, stakes: true}
    """)

    for position in (match, play(match, "show 1")):
        moves = [choose(position, 1, Strength(3_000), Random(seed)) for seed in range(200)]
        assert moves.count("show 1") == pytest.approx(50, abs=18)
