"""Who sees what. Two matches that differ only in what a seat cannot see look the same to it."""

from random import Random

import pytest

from tabletwin.games.computer.guessing import Guesser
from tabletwin.games.computer.search import Strength, choose
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.engine.state import POINT, advance
from tabletwin.games.loading import load
from tests.tabletwin.games.matches.test_drawing import drawn
from tests.tabletwin.games.playing import MODELS, at_random, open_keys, play, seen, shipped, start


def looks(match, seats):
    return match.view(seats), match.events(seats)


def twins(match, random):
    """Matches in which one move, or one card or die, was another."""
    s = match.game.start()
    for number, (seat, key) in enumerate(match.moves):
        if seat is not None:
            s[POINT].turn_to(s, seat)
        moves = {s[POINT].key(move): move for move in s[POINT].moves(s)}
        for other in random.sample(sorted(moves.keys() - {key}), min(len(moves) - 1, 2)):
            # What was dealt elsewhere has to change places with it.
            swapped = {key: other, other: key} if seat is None else {}
            for rest in (swapped, {}):
                later = [
                    (s, rest.get(k, k) if s is None else k) for s, k in match.moves[number + 1 :]
                ]
                try:
                    yield Match.replay(match.game, [*match.moves[:number], (seat, other), *later])
                    break
                except NotAllowed:
                    continue
        advance(s, moves[key])


@pytest.mark.parametrize(
    ("name", "options", "moves"),
    [
        ("sea-battle", {"size": 4, "ships": 2}, 8),
        ("liars-dice", {"dice": 2}, 1),
        ("wreckers", {"players": 5}, 8),
        ("fireworks", {}, 3),
        ("manhunt", {}, 3),
        ("market-town", {}, 1),
    ],
)
def test_a_seat_that_was_told_the_same_is_shown_the_same_and_plays_the_same(name, options, moves):
    game, random, compared = Game(load(MODELS[name]), options), Random(1), 0
    match = list(at_random(game, seed=4))[moves]
    seat = match.waiting[0]
    for twin in twins(match, random):
        for seats in ((), (seat,)):
            if twin.events(seats) == match.events(seats):
                compared += 1
                assert twin.view(seats) == match.view(seats)
                if compared < 6:
                    assert drawn(twin, seats) == drawn(match, seats)
                if seats and compared < 12:
                    assert (
                        len({choose(m, seat, Strength(6), Random(1)) for m in (twin, match)}) == 1
                    )
    assert compared


def test_where_the_ships_lie_leaves_no_trace():
    match = Match.start(shipped("sea-battle", size=3, ships=1))
    one, other = (
        play(match, "hide_the_ship 1:a1 1:a2", key, "fire 2:c3")
        for key in ("hide_the_ship 2:a1 2:b1", "hide_the_ship 2:b1 2:b2")
    )

    assert (looks(one, [0]), looks(one, [])) == (looks(other, [0]), looks(other, []))
    assert one.view([1]) != other.view([1])


ROLES = """
cards: {roles: {kinds: {wolf: {copies: 2}, lamb: {copies: 2}}}}
table:
  deck: {pile: roles, shuffled: true}
  role: {pile: empty, per: player, seen_by: owner}
  plan: {counter: 0, seen_by: wolves}
  den: {board: {columns: 2, rows: 1}, seen_by: nobody, start: [1 2]}
terms:
  wolves: p for p in players if wolf in p.role
flow:
  - {step: Deal, who: each player, do: [{draw: 1, from: deck, to: me.role}]}
  - step: Night
    who: wolves
    secret: actor
    choose: {victim: others}
    needs: {that: victim.seat != plan, reason: that is the plan already}
    do:
      - set: plan = victim.seat
      - {reveal: victim.role, to: wolves}
      - {reveal: "square(den, 1, 1)", to: me}
      - {say: "{victim} it is.", to: me}
      - {roll: 2, as: howl}
  - {step: Day, who: player(1), actions: {talk: }}
"""


NIGHT, FIREWORKS = start(ROLES, players=4).game, Game(load(MODELS["fireworks"]))


def night(*roles):
    return Match.replay(NIGHT, [[None, role] for role in roles[:3]])


def test_everyone_is_asked_when_a_secret_actor_acts_and_the_others_can_only_wait():
    match = night("wolf", "lamb", "wolf", "lamb")

    assert match.waiting == (0, 1, 2, 3)
    assert (open_keys(match, 1), open_keys(match, 2)) == (
        ["_wait"],
        ["night 3", "night 0", "night 1"],
    )
    with pytest.raises(NotAllowed):
        match.play(1, "night 0")
    assert looks(moved := match.play(2, "night 1"), [1]) == looks(match, [1])
    assert moved.undone([2]) is None


def test_who_acted_in_secret_and_what_the_team_saw_leaves_no_trace():
    one = play(night("wolf", "lamb", "wolf", "lamb"), "night 1", "_wait", "night 3", "_wait")
    other = play(night("lamb", "lamb", "wolf", "wolf"), "_wait", "_wait", "night 0", "night 1")

    assert (looks(one, [1]), looks(one, [])) == (looks(other, [1]), looks(other, []))
    assert [seen(one, "plan", by=[seat]) for seat in range(4)] == [4, None, 4, None]
    assert [seen(one, "role", 1, by=[seat]) for seat in (0, 2, 3)] == [["lamb"], ["lamb"], [None]]
    assert [[seat for _, seat, _ in seen(one, "den", by=[s])[0]] for s in (0, 1)] == [
        [0, None],
        [None, None],
    ]


def test_a_hand_shown_to_one_player_is_seen_by_them_and_the_rest_learn_only_that():
    match = start(
        """
        cards: {pack: {ranks: [7]}}
        table:
          deck: {pile: pack, shuffled: true}
          hand: {pile: empty, per: player, seen_by: owner}
        flow: [{draw: 1, from: deck, to: player(1).hand}, {reveal: player(1).hand, to: player(2)}]
        """,
        players=3,
    )

    assert [seen(match, "hand", 0, by=by) for by in ([1], [2], [])] == [["7"], [None], [None]]
    assert [(e.values, e.to) for e in match.events([2])[1:]] == [((None,), (1,))]


def test_partners_see_and_may_choose_by_what_they_share():
    match = start(
        """
        table: {signal: {counter: me.seat, per: player, seen_by: "[me, partner]"}}
        terms: {partner: left_of(left_of(me))}
        flow: [{step: Say, who: player(1), choose: {n: "[me.signal, partner.signal]"}}]
        """,
        players=4,
    )

    assert [seen(match, "signal", 0, by=[seat]) for seat in range(4)] == [1, None, 1, None]
    assert open_keys(match) == ["say 1", "say 3"]


def fireworks(*cards):
    return Match.replay(FIREWORKS, [[None, card] for card in cards])


def test_a_hand_that_faces_away_is_seen_by_the_others_alone_and_played_by_its_places():
    match = fireworks("1 of red", "3 of blue", "2 of red", "1 of blue")
    twin = fireworks("2 of blue", "1 of red", "2 of red", "1 of blue")

    assert looks(match, [0]) == looks(twin, [0])
    assert (seen(match, "hand", 0, by=[1]), seen(match, "hand", 0)) == (
        ["1 of red", "3 of blue"],
        [None, None],
    )
    assert seen(play(match, "play 2"), "discards") == ["3 of blue"]


def test_a_clue_stays_with_its_card_and_the_computer_goes_by_it():
    match = play(fireworks("1 of red", "1 of red", "1 of blue", "2 of red"), "name_a_number 1 1")

    def clues(match):
        [hand] = (s for s in match.view([1]).table if (s.component.name, s.owner) == ("hand", 1))
        return ["".join(sorted({kind.rank_label for kind in card.could_be})) for card in hand.value]

    assert clues(match) == ["1", "23"]
    assert clues(play(match, "play 1")) == ["23", ""]
    hand = match.game.layout.instances(match.game.model.table["hand"])[1]
    guesser, random = Guesser(match.game, match.state, 1), Random(1)
    ranks = {"".join(card.rank_label for card in guesser.guess(random)[hand]) for _ in range(40)}
    assert ranks == {"12", "13"}


def test_a_hidden_figure_is_seen_when_it_is_revealed_and_until_it_moves():
    match = Match.start(Game(load(MODELS["manhunt"])))
    match = play(match, "slip_away market", "search square", "slip_away chapel")
    assert seen(match, "thief").name == "chapel"

    match = play(match, "search docks", "search square", "slip_away market")
    assert (seen(match, "thief", by=[1]), seen(match, "thief", by=[0]).name) == (None, "market")
