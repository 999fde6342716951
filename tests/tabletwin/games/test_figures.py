"""Known figures, computed with OpenSpiel 2.0.2 or published, through the general engine."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod, sqrt
from random import Random

import pytest

from tabletwin.games.engine import poker
from tabletwin.games.engine.counting import TooLarge, count
from tabletwin.games.engine.match import Match
from tests.tabletwin.games.playing import open_keys, play, seen, shipped

POKER_HANDS = {
    "straight flush": 40,
    "four of a kind": 624,
    "full house": 3744,
    "flush": 5108,
    "straight": 10200,
    "three of a kind": 54912,
    "two pairs": 123552,
    "one pair": 1098240,
    "high card": 1302540,
}


def hand_name(cards):
    return poker.name(cards)


def deck():
    return {card.name: card for card in shipped("holdem").model.card_sets["playing_cards"].cards}


@pytest.mark.parametrize(
    ("name", "options", "histories", "states", "value"),
    [
        ("tic-tac-toe", {}, 255168, [180361, 114417], Fraction(737, 1260) - Fraction(121, 420)),
        ("kuhn-poker", {}, 30, [6, 6], Fraction(1, 8)),
        ("kuhn-poker", {"players": 3}, 312, [16, 16, 16], Fraction(15, 64)),
        ("leduc-poker", {}, 5520, [468, 468], Fraction(-5, 64)),
        ("goofspiel", {"cards": 3}, 216, [57, 57], 0),
    ],
)
def test_a_whole_tree_has_its_known_size_and_value(name, options, histories, states, value):
    found = count(shipped(name, **options))

    assert (found.terminal_histories, found.information_states) == (histories, states)
    assert found.random_play_value[0] == value
    assert sum(found.random_play_value) == 0


def test_a_tree_cut_short_has_counts_but_no_value():
    found = count(shipped("four-in-a-row"), depth=4)

    assert found.histories_by_depth == [1, 7, 49, 343, 2401]
    assert found.random_play_value is None


@pytest.mark.parametrize(
    ("name", "options"),
    [("pig", {}), ("pig", {"target": 1}), ("pig", {"target": 6}), ("holdem", {})],
)
def test_a_tree_without_end_or_beyond_reach_is_refused(name, options):
    with pytest.raises(TooLarge, match="--depth"):
        count(shipped(name, **options))


@pytest.mark.parametrize(
    ("columns", "winners"),
    [
        ("6133524", (0,)),
        ("06150354", (1,)),
        ("12014534130532", (1,)),
        ("45454024341", (0,)),
        ("143365230", (0,)),
        ("36616120446304414022245", (0,)),
        ("436014551150160155104632660465204242223333", ()),
    ],
)
def test_four_in_a_row_ends_on_the_last_disc_of_a_known_game(columns, winners):
    match = Match.start(shipped("four-in-a-row"))
    for column in columns:
        choices = match.choices(match.waiting[0])
        match = play(
            match, next(c.key for c in choices if c.arguments[0].column == int(column) + 1)
        )

    assert match.outcome.winners == winners


@pytest.mark.parametrize(("target", "rate"), [(6, 0.571029), (10, 0.548372)])
def test_the_first_player_wins_random_pig_at_the_known_rate(target, rate):
    game, random, games = shipped("pig", target=target), Random(1).random, 6000

    wins = sum(game.play_out(game.start(), random)[0] > 0 for _ in range(games))

    assert wins / games == pytest.approx(rate, abs=3 * sqrt(0.25 / games))


def test_poker_hands_come_in_the_published_numbers():
    """One hand stands for all that have its ranks, and are or are not of one suit."""
    cards = {(c.properties["rank"], "♠♥♦♣".index(c.properties["suit"])): c for c in deck().values()}
    found = Counter()
    for ranks in combinations(range(2, 15), 5):
        found[hand_name(cards[rank, 0] for rank in ranks)] += 4
    for ranks in combinations_with_replacement(range(2, 15), 5):
        ways = prod(comb(4, times) for times in Counter(ranks).values()) - 4 * (
            len(set(ranks)) == 5
        )
        if ways:
            hand = [cards[rank, place % 4] for place, rank in enumerate(ranks)]
            found[hand_name(hand)] += ways

    assert found == POKER_HANDS


def test_poker_hands_rank_by_kind_then_by_their_cards():
    hands = [
        "A♠ K♥ 9♦ 5♣ 3♠",
        "2♠ 2♥ 5♦ 4♣ 3♠",
        "2♠ 2♥ A♦ 4♣ 3♠",
        "3♠ 3♥ 2♦ 2♣ 4♠",
        "A♠ A♥ A♦ K♣ Q♠",
        "A♠ 2♥ 3♦ 4♣ 5♠",
        "6♠ 2♥ 3♦ 4♣ 5♠",
        "7♠ 2♠ 3♠ 4♠ 5♠",
        "2♠ 2♥ 2♦ A♣ A♠",
        "3♠ 3♥ 3♦ 2♣ 2♠",
        "2♠ 2♥ 2♦ 2♣ 3♠",
        "A♠ 2♠ 3♠ 4♠ 5♠",
        "A♠ K♠ Q♠ J♠ 10♠",
    ]
    cards = deck()
    strengths = [poker.strength(cards[name] for name in hand.split()) for hand in hands]

    assert strengths == sorted(set(strengths))


def test_seven_cards_are_as_strong_as_their_best_five():
    random, cards = Random(1), list(deck().values())
    for pool in (cards, cards[:20]):
        for _ in range(300):
            seven = random.sample(pool, 7)
            assert poker.strength(seven) == max(map(poker.strength, combinations(seven, 5)))


def test_five_dice_gives_three_rolls_and_scores_what_lies_there():
    rolled = [[None, face] for face in "22333"]
    match = Match.replay(shipped("five-dice", players=1), rolled)
    sheet = seen(match, "sheet", 0, by=[0])
    assert sheet.worth == (0, 4, 9, 0, 0, 0, 13, 0, 25, 0, 0, 0, 13)

    again = [[0, "roll_again [3,3,3]"], [None, "3"], [None, "1"], [0, "roll_again [3,3,3,3]"]]
    match = Match.replay(match.game, [*rolled, *again, [None, "3"]])
    assert match.choices(0)[0].reason == "twice per turn"
    assert seen(play(match, "score five_alike"), "sheet", 0).total == 50


def test_five_dice_pays_the_upper_bonus_from_63():
    moves = []
    for face, box in enumerate(["ones", "twos", "threes", "fours", "fives", "sixes"], 1):
        dice = [face] * 3 + [face % 6 + 1] * 2
        moves += [*([None, str(die)] for die in dice), [0, f"score {box}"]]
    match = Match.replay(shipped("five-dice", players=1), [*moves, *[[None, "1"]] * 5])

    assert seen(match, "sheet", 0).total == 63 + 35


def test_in_holdem_the_big_blind_speaks_last_and_may_raise():
    match = Match.start(shipped("holdem", players=3), Random(1))
    assert match.waiting == (0,)

    match = play(match, "call", "call")
    assert (match.waiting, open_keys(match)) == ((2,), ["check", "raise"])

    match = play(match, "check")
    assert (match.waiting, seen(match, "pot"), len(seen(match, "board"))) == ((1,), 6, 3)


def test_a_person_enters_their_darts_and_a_shanghai_wins_at_once():
    match = play(Match.start(shipped("darts")), "aim single")
    assert open_keys(match) == ["single", "double", "treble", "miss"]

    match = play(match, "treble", "aim single", "single", "aim double", "double")
    assert (match.outcome.winners, match.outcome.scores) == ((0,), (6, 0))


@pytest.mark.parametrize(("name", "depth"), [("leduc-poker", None), ("tic-tac-toe", 4)])
def test_a_tree_that_does_not_fit_in_memory_is_counted_in_parts(name, depth, monkeypatch):
    at_once = count(shipped(name), depth)
    monkeypatch.setattr("tabletwin.games.engine.counting.MOST_SLOTS", 3_000)

    assert count(shipped(name), depth) == at_once
