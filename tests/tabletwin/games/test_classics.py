"""Well-known games that are not shipped, played for the words of the language that they need."""

import json
from random import Random

import pytest

from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.counting import count
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.loading import check, load, shipped_names
from tests.tabletwin.games.playing import MODELS, at_random, open_keys, play, seen, start


def game(name, **options):
    return Game(load(MODELS[name]), options)


def board(match):
    return {q.name: (seat, kind) for row in seen(match, "board") for q, seat, kind in row if kind}


@pytest.mark.parametrize("name", sorted(MODELS.keys() - set(shipped_names())))
def test_a_classic_is_played_to_its_end_replays_exactly_and_suits_the_computer(name):
    first, *_, last = at_random(game(name), seed=1)

    again = Match.load(last.game.model, json.loads(json.dumps(last.dump())))
    assert again.outcome == last.outcome is not None
    assert choose(first, first.waiting[0], Strength(3), Random(0)) in open_keys(first)
    assert check(MODELS[name]) == ()


def test_reversi_opens_in_its_known_number_of_ways():
    assert count(game("reversi"), depth=4).histories_by_depth == [1, 4, 12, 56, 244]


def test_a_hand_of_hearts_gives_out_26_points():
    *_, last = at_random(game("hearts"), seed=2)

    assert sum(last.outcome.scores) == 26


def test_three_passed_cards_are_known_to_the_two_players_alone():
    match = Match.start(game("hearts"), Random(0))
    assert len(open_keys(match)) == 286
    passed = [open_keys(match, seat)[0] for seat in range(4)]
    with pytest.raises(NotAllowed, match="Pass: choose 3"):
        match.play(0, "pass []")

    match = play(match, *passed)

    cards = set(passed[0].removeprefix("pass [").removesuffix("]").split(","))
    assert cards <= set(seen(match, "hand", 1, by=[1]))
    assert set(seen(match, "hand", 1, by=[0])) == {*cards, None}
    assert set(seen(match, "hand", 1, by=[2])) == {None}
    assert not [card for card in cards if card in repr([e.values for e in match.events([2])])]


def test_a_liar_loses_a_die_and_the_table_is_told():
    whole = game("liars-dice", length="to the last die")
    match = play(Match.start(whole, Random(0)), "bid 10 6", "call")

    assert [len(seen(match, "cup", seat)) for seat in (0, 1)] == [4, 5]
    said = next(event.values for event in match.events() if event.kind == "said")
    assert said[-2:] == (0, " loses.")


def test_a_piece_jumps_is_crowned_and_keeps_its_kind():
    steps = ["step d2 c3", "step a5 b4", "jump c3 a5", "step c5 d4", "wait", "step b6 c5"]
    match = play(Match.start(game("draughts")), *steps)
    assert "b4" not in board(match)
    assert "step a5 b4" not in open_keys(match)

    match = play(match, "step a5 b6", "wait", "step b6 a5")

    assert board(match)["a5"] == (0, "king")
    assert "b6" not in board(match)


def test_a_list_may_offer_texts_and_a_note_keeps_one():
    match = start(
        """
        table: {call: {note: empty}}
        flow:
          - {step: Call, who: player(1), choose: {side: ["red", ♠]}, do: [set: call = side]}
        """
    )

    assert open_keys(match) == ["call red", "call ♠"]
    assert seen(play(match, "call red"), "call") == "red"


def test_a_rank_goes_by_its_name():
    match = start(
        """
        cards: {pack: {ranks: [9, 10, J, Q]}}
        table: {row: {pile: pack}}
        flow:
          - step: Take
            who: player(1)
            choose: {card: row}
            needs: {that: card.rank >= "J", reason: it is no court card}
        """
    )

    assert open_keys(match) == ["take J", "take Q"]
