"""The computer imagines only worlds that agree with what its seat has seen."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tabletwin.games.computer import forcing, search
from tabletwin.games.computer.deducing import worlds
from tabletwin.games.computer.evidence import says_more_than_the_table
from tabletwin.games.computer.guessing import Guesser
from tabletwin.games.computer.masking import masked
from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.events import Logged
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import POINT
from tabletwin.games.loading import load
from tests.tabletwin.games.playing import MODELS, at_random, open_keys, play, seen, shipped, start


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


def searched(match, monkeypatch, iterations=30):
    """The worlds in which the computer's search starts."""
    found = []
    monkeypatch.setattr(search.Search, "iterate", lambda _, s, root: found.append(s))
    choose(match, match.waiting[0], Strength(iterations), Random(1))
    assert found
    return [Match(match.game, s) for s in found]


def with_a_choice(name, seed, after, **options):
    positions = list(at_random(Game(load(MODELS[name]), options), seed))[after:-1]
    return next(match for match in positions if len(open_keys(match)) > 1)


@pytest.mark.parametrize(("seed", "after"), [(0, 40), (3, 32)])
def test_in_a_full_hand_of_hearts_every_world_keeps_to_the_suits_not_followed(
    seed, after, monkeypatch
):
    match = with_a_choice("hearts", seed, after)
    plays = [
        (event.source.owner, event.values[0].properties["suit"])
        for event in match.events()
        if event.kind == "moved" and event.target.component.name == "played"
    ]
    lacked = {
        (seat, plays[n - n % 4][1])
        for n, (seat, suit) in enumerate(plays)
        if suit != plays[n - n % 4][1]
    }

    found = searched(match, monkeypatch, iterations=60)

    assert {seat for seat, _ in lacked} - set(match.waiting)
    assert len({repr(world.view(range(4)).table) for world in found}) > 3
    for world, (seat, suit) in product(found, lacked):
        assert not any(card.endswith(suit) for card in seen(world, "hand", seat, by=[seat]))


@pytest.mark.parametrize("after", [60, 78])
def test_late_in_sea_battle_every_world_has_a_whole_fleet_on_the_hits(after, monkeypatch):
    match = with_a_choice("sea-battle", 1, after)
    [seat] = match.waiting
    shots = {
        (spot.component.item, spot.component.name == "hit")
        for spot in match.view().table
        if spot.component.name in ("hit", "missed") and spot.value and spot.owner != seat
    }

    for world in searched(match, monkeypatch)[:8]:
        sea = seen(world, "sea", 1 - seat, by=[1 - seat])
        ships = {square for row in sea for square, owner, _ in row if owner is not None}
        assert len(ships) == 12
        assert all((square in ships) == is_hit for square, is_hit in shots)
        assert world.view([seat]).table == match.view([seat]).table


@pytest.mark.parametrize(("name", "after"), [("hearts", 36), ("sea-battle", 30)])
def test_the_worlds_are_the_same_with_every_secret_taken_from_the_match(name, after):
    match = with_a_choice(name, 1, after)
    [seat], everyone = match.waiting, range(match.game.seats)
    twins = [replace(match, state=world.state) for world in imagined(match, seat, wanted=3)]
    twin = next(t for t in twins if t.view(everyone).table != match.view(everyone).table)
    blind = replace(
        twin,
        moves=tuple((who, key if who == seat else "") for who, key in match.moves),
        log=tuple(Logged(event) for event in match.events([seat])),
    )

    one, other = (imagined(each, seat, wanted=3) for each in (match, blind))

    assert [w.view(everyone).table for w in one] == [w.view(everyone).table for w in other]


def test_cards_with_one_back_are_not_imagined_in_a_pile_that_they_never_went_to(monkeypatch):
    match = start("""
        cards: {pack: {ranks: [{from: 1, to: 9}], suits: [♠, ♥]}}
        table:
          spades: {pile: pack, only: card.suit == "♠", shuffled: true}
          hearts: {pile: pack, only: card.suit == "♥", shuffled: true}
          hand: {pile: empty, per: player, seen_by: owner}
        flow:
          - {draw: 4, from: hearts, to: player(2).hand}
          - {step: Go, who: player(1), choose: {n: [1, 2]}}
    """)

    hands = [seen(world, "hand", 1, by=[1]) for world in searched(match, monkeypatch)]

    assert {card[-1] for hand in hands for card in hand} == {"♥"}
    assert len({frozenset(hand) for hand in hands}) > 5


def test_a_card_that_was_shown_and_perhaps_put_aside_is_never_imagined_in_the_deck(monkeypatch):
    match = start("""
        cards: {pack: {ranks: [{from: 1, to: 30}]}}
        table:
          deck: {pile: pack, shuffled: true}
          hand: {pile: empty, per: player, seen_by: owner}
          aside: {pile: empty, seen_by: nobody}
        flow:
          - {draw: 3, from: deck, to: player(2).hand}
          - reveal: player(2).hand
          - {step: Drop, who: player(2), choose: {card: me.hand}, do: [{move: card, to: aside}]}
          - {step: Go, who: player(1), choose: {n: [1, 2]}}
    """)
    shown = set(seen(match, "hand", 1))
    match = play(match, open_keys(match)[0])

    hands = {frozenset(seen(world, "hand", 1, by=[1])) for world in searched(match, monkeypatch)}

    assert hands == {frozenset(shown - {card}) for card in shown}


def test_a_hidden_counter_is_not_guessed_at_before_the_first_move_either(monkeypatch):
    match = start("""
        table: {parts: {counter: 0, min: 0, max: 9, seen_by: nobody}}
        flow:
          - set: parts = 3
          - {step: Go, who: player(1), choose: {n: [1, 2]}}
    """)
    [address] = match.game.layout.spots

    assert {world.state[address] for world in searched(match, monkeypatch)} == {3}


@pytest.fixture
def no_world_is_found(monkeypatch):
    def forbidden(*_):
        pytest.fail("It made up a world.")

    monkeypatch.setattr(search, "worlds", lambda *_, **__: [])
    monkeypatch.setattr(Guesser, "guess", forbidden)
    monkeypatch.setattr(search.Search, "iterate", forbidden)


@pytest.mark.parametrize(
    ("further", "made"),
    [("", {"guess 1", "guess 2", "wait"}), ("claim: {do: [win: me]}", {"claim"})],
    ids=["a loss in sight", "a win in sight"],
)
def test_without_a_world_it_goes_by_what_is_in_sight_and_by_no_secret(
    further, made, no_world_is_found
):
    match = start(f"""
        table: {{secret: {{counter: 0, seen_by: nobody}}}}
        flow:
          - step: Plot
            who: player(1)
            secret: true
            choose: {{n: [1, 2]}}
            do: [set: secret = n]
          - step: Dare
            who: player(2)
            actions:
              guess: {{choose: {{n: [1, 2]}}, do: [{{branch: n == secret, then: [win: me]}}]}}
              resign: {{do: [win: player(1)]}}
              wait: {{}}
              {further}
    """)

    for plot in ("plot 1", "plot 2"):
        moves = {choose(play(match, plot), 1, Strength(2), Random(seed)) for seed in range(20)}
        assert moves == made


@pytest.mark.parametrize(
    "name",
    ["crazy-eights", "fireworks", "hearts", "last-light", "manhunt", "sea-battle", "wreckers"],
)
def test_any_move_can_be_tried_on_a_table_whose_secrets_are_masked(name):
    game = Game(load(MODELS[name]))
    for match in list(at_random(game, seed=1))[:-1][:120]:
        guesser = Guesser(game, match.state, match.waiting[0])
        point, table = guesser.known[POINT], masked(guesser)
        moves = point.moves(guesser.known.copy())

        kept = forcing.worth_trying(game, [table], moves, 10_000, lambda: True)

        assert kept
        assert all(move in moves for move in kept)
