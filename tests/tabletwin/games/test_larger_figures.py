"""Figures of games with maps and secrets, computed with OpenSpiel 2.0.2.

Each line of `whole_games.tsv` is a game, the first player's payoff, and the moves of one random
match, each with the number of moves that were open.
"""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tabletwin.games.engine.counting import count
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import POINT, advance
from tabletwin.games.loading import load
from tests.tabletwin.games.playing import MODELS, shipped

WHOLE_GAMES = Path(__file__).with_name("whole_games.tsv").read_text("utf-8").splitlines()
LIARS_DICE = [1, 6, 36, 432, 2808, 10296, 25740, 46332, 61776, 61776, 46332, 25740, 10296, 2808]
TINY_FIREWORKS = {
    "to: 3}, suits: [red, blue]": "to: 2}, suits: [red]",
    "{1: 3, 2: 2}": "{1: 3}",
    '["red", "blue"]': '["red"]',
    "counter: 3, min: 0, max: 3": "counter: 1, min: 0, max: 1",
    "lives: {counter: 2": "lives: {counter: 1",
    "draw: 2": "draw: 1",
    "hints < 3": "hints < 1",
    "card.rank == 3": "card.rank == 2",
    "score == 6": "score == 2",
    "score < 6": "score < 2",
    "together: lives > 0 and score == 2\n  score:": "stakes: true\n  highest:",
}


def tiny_fireworks():
    text = MODELS["fireworks"]
    for old, new in TINY_FIREWORKS.items():
        text = text.replace(old, new)
    return Game(load(text))


def endings(game):
    """How many histories end with each payoff to the first player."""
    found, waiting = Counter(), [game.start()]
    while waiting:
        if (s := waiting.pop())[POINT] is None:
            found[game.judge.payoffs(s)[0]] += 1
            continue
        for move in dict.fromkeys(s[POINT].moves(s)):
            advance(child := s.copy(), move)
            waiting.append(child)
    return found


@pytest.mark.parametrize(
    ("make", "by_depth", "by_payoff", "value", "states"),
    [
        pytest.param(
            lambda: shipped("liars-dice", dice=1),
            [*LIARS_DICE, 468, 36],
            {1: 73712, -1: 73708},
            Fraction(-7, 216),
            [12288, 12288],
            marks=pytest.mark.thorough,
        ),
        pytest.param(
            lambda: shipped("hex", size=3),
            [1, 9, 72, 504, 3024, 15120, 54720, 146880, 207360, 120960],
            {1: 165600, -1: 92160},
            Fraction(1, 3),
            None,
            marks=pytest.mark.thorough,
        ),
        (
            lambda: shipped("sea-battle", size=2, ships=1, shots=3),
            [1, 4, 16, 64, 256, 768, 1920, 3200, 3840],
            {1: 1408, -1: 1856, 0: 2304},
            Fraction(5, 36),
            [1413, 1873],
        ),
        (
            lambda: Game(load(MODELS["nim"])),
            [1, 6, 26, 76, 138, 140, 60],
            {1: 96, -1: 86},
            0,
            [129, 136],
        ),
        (
            tiny_fireworks,
            [1, 2, 3, 9, 15, 23, 48, 50, 82, 144, 88],
            {0: 123, 1: 60, 2: 35},
            Fraction(113, 216),
            None,
        ),
    ],
    ids=["liars-dice", "hex", "sea-battle", "nim", "fireworks"],
)
def test_a_whole_tree_has_its_known_figures(make, by_depth, by_payoff, value, states):
    found = count(game := make())

    assert found.histories_by_depth == by_depth
    assert (found.terminal_histories, endings(game)) == (sum(by_payoff.values()), by_payoff)
    assert found.random_play_value[0] == value
    assert states in (None, found.information_states)


@pytest.mark.parametrize(
    ("name", "options", "by_depth"),
    [
        ("hex", {"size": 11}, [1, 121, 14520]),
        ("mancala", {}, [1, 6, 35, 185, 942, 4690]),
        ("liars-dice", {"dice": 1}, LIARS_DICE[:6]),
        ("nine-mens-morris", {}, [1, 24, 552, 12144]),
        pytest.param(
            "nine-mens-morris", {}, [1, 24, 552, 12144, 255024], marks=pytest.mark.thorough
        ),
    ],
)
def test_a_game_opens_in_its_known_number_of_ways(name, options, by_depth):
    assert count(shipped(name, **options), len(by_depth) - 1).histories_by_depth == by_depth


@pytest.mark.parametrize("line", WHOLE_GAMES, ids=lambda line: line.partition("\t")[0])
def test_a_known_match_offers_as_many_moves_and_ends_the_same(line):
    name, payoff, moves = line.split("\t")
    match = Match.start(shipped(name, size=11) if name == "hex" else shipped(name))

    def called(square):
        """Morris's points go by their number in reading order, from 0."""
        return str(square.number - 1) if name == "nine-mens-morris" else square.name

    for move, _, number in (each.partition("/") for each in moves.split()):
        choices = [each for each in match.choices(match.waiting[0]) if not each.reason]
        keys = {">".join(map(called, choice.arguments)): choice.key for choice in choices}
        assert len(keys) == int(number)
        match = match.play(match.waiting[0], keys[move])

    assert match.outcome.payoffs == (int(payoff), -int(payoff))
