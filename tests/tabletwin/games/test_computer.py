from random import Random

import pytest

from tabletwin.games.computer import search
from tabletwin.games.computer.playtest import playtest
from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.match import Match
from tests.tabletwin.games.playing import open_keys, play, shipped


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
    ("name", "options"),
    [
        ("four-in-a-row", {}),
        ("pig", {"target": 50}),
        ("five-dice", {}),
        ("goofspiel", {"cards": 7}),
    ],
)
def test_even_a_short_search_beats_random_play(name, options):
    *_, report = playtest(shipped(name, **options), [None, Strength(60)], games=6, seed=1)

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
