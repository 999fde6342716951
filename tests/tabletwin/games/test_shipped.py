"""What holds for every shipped game."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tabletwin.games.computer.guessing import Guesser
from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.match import Match
from tabletwin.games.language.model import Pile
from tabletwin.games.loading import check, shipped_names, shipped_source
from tests.tabletwin.games.playing import at_random, open_keys, shipped

NAMES = shipped_names()
CHIPS = ("chips", "bet", "pot")


def sizes(name):
    players = shipped(name).model.players.values
    return [
        shipped(name, players=value.value) for value in dict.fromkeys((players[0], players[-1]))
    ]


def components(match):
    spots = match.game.layout.spots.items()
    piles = [match.state[at] for at, spot in spots if isinstance(spot.component, Pile)]
    has_chips = "chips" in match.game.model.table
    chips = sum(match.state[at] for at, spot in spots if has_chips and spot.component.name in CHIPS)
    return Counter(card for pile in piles for card in pile), chips


def test_there_are_seventeen_games_and_none_earns_a_warning():
    assert len(NAMES) == 17
    assert [problem for name in NAMES for problem in check(shipped_source(name))] == []


@pytest.mark.parametrize("name", NAMES)
def test_random_play_ends_keeps_its_components_and_replays_exactly(name):
    for seed, game in enumerate(sizes(name)):
        first, *later = at_random(game, seed)
        assert all(components(match) == components(first) for match in later)

        last, everyone = later[-1], range(game.seats)
        again = Match.load(game.model, json.loads(json.dumps(last.dump())))
        assert again.outcome == last.outcome is not None
        assert repr(again.view(everyone).table) == repr(last.view(everyone).table)
        assert [m.moves for m in last.history()] == [m.moves for m in (first, *later)]


@pytest.mark.parametrize("name", NAMES)
def test_many_random_games_end_without_a_fault(name):
    random = Random(1).random
    for game in sizes(name):
        assert all(len(game.play_out(game.start(), random)) == game.seats for _ in range(12))


@pytest.mark.parametrize("name", ["kuhn-poker", "leduc-poker", "holdem", "last-light"])
def test_what_a_seat_cannot_see_changes_neither_its_view_nor_its_computer_move(name):
    game, random, differed = shipped(name), Random(9), 0
    for seed in range(3):
        for match in list(at_random(game, seed))[:-1][:24:3]:
            seat = match.waiting[0]
            twin = replace(match, state=Guesser(game, match.state, seat).guess(random))
            differed += twin.view([1 - seat]).table != match.view([1 - seat]).table
            assert twin.view([seat]) == match.view([seat])
            assert choose(twin, seat, Strength(12), Random(1)) == choose(
                match, seat, Strength(12), Random(1)
            )
    assert differed


@pytest.mark.parametrize(
    ("name", "deal", "other_deal"),
    [
        ("kuhn-poker", ["Q", "J"], ["Q", "K"]),
        ("leduc-poker", ["Q♠", "J♥"], ["Q♠", "K♠"]),
        ("holdem", ["A♠", "9♥", "2♦", "7♣"], ["A♠", "9♥", "A♥", "A♦"]),
        ("last-light", ["rum", "prism", "flare", "flare"], ["rum", "prism", "plank", "foghorn"]),
    ],
)
def test_another_seats_cards_leave_no_trace(name, deal, other_deal):
    game = shipped(name)
    one, other = (Match.replay(game, [[None, card] for card in d]) for d in (deal, other_deal))

    for seats in ([0], []):
        assert (one.view(seats), one.events(seats)) == (other.view(seats), other.events(seats))
    assert one.view([0, 1]) != other.view([0, 1])
    for seed in range(3):
        guesses = [Guesser(game, m.state, 0).guess(Random(seed)) for m in (one, other)]
        assert [guesses[0][at] for at in game.layout.spots] == [
            guesses[1][at] for at in game.layout.spots
        ]
        assert len({choose(m, 0, Strength(25), Random(seed)) for m in (one, other)}) == 1


def test_a_secret_bid_leaves_no_trace_until_both_have_bid():
    match = Match.start(shipped("goofspiel", cards=5), Random(1))
    assert match.waiting == (0, 1)
    low, high = (match.play(1, key) for key in ("bid 1♠", "bid 5♠"))

    assert (low.view([0]), low.events([0])) == (high.view([0]), high.events([0]))
    assert [choice.key for choice in low.view([1]).committed] == ["bid 1♠"]
    assert len({choose(m, 0, Strength(60), Random(1)) for m in (low, high)}) == 1

    bids = [e for e in low.play(0, open_keys(low)[1]).events() if e.kind == "moved"][1:3]
    assert [(e.source.owner, e.values[0].name) for e in bids] == [(0, "2♠"), (1, "1♠")]
