"""Each construct of the language, played."""

import pytest

from tabletwin.games.engine.counting import count
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language import limits
from tabletwin.games.language.problems import Fault
from tests.tabletwin.games.playing import open_keys, play, seen, shipped, start

CARDS = """
cards:
  set: {ranks: [1, 2, 3, 4]}
table:
  deck: {pile: set, shuffled: true, refill: discards}
  discards: {pile: empty}
  hand: {pile: empty, per: player, seen_by: owner}
flow:
  - loop: Turns
    over: players
    times: 9
    do:
      - step: Act
        actions:
          wait:
          take: {do: [{draw: 1, from: deck, to: me.hand}]}
          look: {do: [{peek: 2, at: deck}]}
          mix: {do: [shuffle: deck]}
          show: {do: [reveal: me.hand]}
          steal: {do: [{draw: 1, from: left_of(me).hand, to: me.hand}]}
          top: {choose: {card: me.hand}, do: [{move: card, to: deck}]}
          bury: {choose: {card: me.hand}, do: [{move: card, to: deck, at: bottom}]}
          drop: {do: [{move: me.hand, to: discards}]}
"""


def test_peeked_cards_are_known_to_the_peeker_alone_and_come_next():
    match = play(start(CARDS), "look")
    *under, second, top = seen(match, "deck", by=[0])

    assert (under, seen(match, "deck", by=[1])) == ([None, None], [None] * 4)
    assert match.events([1])[-2].values == (None, None)
    match = play(match, "take", "take")
    assert (seen(match, "hand", 1, by=[0]), seen(match, "hand", 0, by=[0])) == ([top], [second])


def test_what_has_been_named_is_shown_only_to_those_who_know_it():
    match = start("""
        cards: {set: {ranks: [7], copies: 2}}
        table: {deck: {pile: set, shuffled: true}}
        flow: [{subflow: test, for: player(1), with: {difficulty: 8}}]
        subflows:
          test:
            with: {difficulty: number}
            do: [{peek: 1, at: deck, as: omen}, {step: Heed it, actions: {stay: , go: }}]
    """)

    def named(seat):
        return [variable.name for variable, _ in match.view([seat]).named]

    assert (named(0), named(1)) == (["difficulty", "omen"], ["difficulty"])


def test_a_shuffle_ends_what_was_known():
    assert seen(play(start(CARDS), "look", "mix"), "deck", by=[0]) == [None] * 4


@pytest.mark.parametrize(("action", "position"), [("top", 0), ("bury", 3)])
def test_a_card_put_on_top_is_drawn_first_and_one_underneath_last(action, position):
    match = play(start(CARDS), "take", "wait")
    [card] = seen(match, "hand", 0, by=[0])

    match = play(match, f"{action} {card}", *["take", "wait"] * 4)

    assert seen(match, "hand", 1, by=[1]).index(card) == position


def test_a_shown_hand_is_forgotten_when_one_of_its_cards_leaves_unseen():
    match = play(start(CARDS), "take", "wait", "take", "wait", "show", "wait")
    cards = seen(match, "hand", 0, by=[1])
    one, other = (play(match, f"bury {card}") for card in cards)

    assert None not in cards
    assert (one.view([1]), one.events([1])) == (other.view([1]), other.events([1]))


def test_a_stolen_card_is_known_to_both_players_but_not_to_onlookers():
    match = play(start(CARDS), "take", "wait", "take", "steal")

    assert seen(match, "hand", 1, by=[0]) == seen(match, "hand", 1, by=[1]) != [None]
    assert seen(match, "hand", 1) == [None]


def test_an_empty_deck_is_refilled_and_with_nothing_left_nothing_is_drawn():
    match = play(start(CARDS), *["take"] * 5)
    assert [len(seen(match, "hand", seat)) for seat in (0, 1)] == [2, 2]

    match = play(match, "drop", "take")
    assert (len(seen(match, "deck")), seen(match, "discards")) == (1, [])


def test_undo_takes_back_only_ones_own_move_that_met_no_chance_and_showed_nothing():
    match = start(CARDS)
    assert play(match, "wait").undone([0]).view([0]) == match.view([0])

    known_top = play(match, "look", "take")
    shown = play(match, "take", "wait", "show")
    refused = [
        (match, 0),
        (play(match, "wait"), 1),
        (play(match, "take"), 0),
        (known_top, 1),
        (shown, 0),
    ]
    assert not any(each.undone([seat]) for each, seat in refused)


def test_undo_takes_the_computers_reply_back_too_unless_it_could_tell_a_secret():
    opening = Match.start(shipped("tic-tac-toe"))
    answered = play(opening, "mark_a_square a1", "mark_a_square b2")

    assert answered.undone([0], computers=[1]).moves == ()
    assert answered.undone([0]) is None
    assert play(start(CARDS), "wait", "wait").undone([0], computers=[1]) is None


def test_undo_does_not_take_back_the_computers_throw():
    mine = ["aim single", "miss"] * 3
    match = play(Match.start(shipped("darts")), *mine, "aim single", "treble")

    assert match.undone([0], computers=[1]) is None


def test_a_guess_at_something_hidden_cannot_be_undone():
    match = start("""
        table:
          code: {counter: 2, seen_by: nobody}
        flow:
          - loop: Guess
            over: players
            do:
              - step: Guess
                choose: {n: [1, 2]}
                do: [{branch: n == code, then: [win: me]}]
    """)

    assert seen(match, "code", by=[0, 1]) is None
    assert not play(match, "guess 1").undone([0])


def test_closed_actions_stay_visible_with_their_reasons_and_limits_come_back():
    match = start("""
        table:
          gold: {counter: 1, per: player}
        flow:
          - loop: Days
            each: round
            times: 2
            do:
              - loop: Turns
                over: players
                times: 2
                do:
                  - step: Act
                    actions:
                      shout: {limit: once per round}
                      boast: {when: me.gold > 5}
                      buy:
                        choose: {price: [1, 2]}
                        needs: {that: me.gold >= price, reason: too dear}
    """)
    match = play(match, "shout", "shout")

    reasons = [(choice.key, choice.reason) for choice in match.choices(0)]
    assert reasons == [("shout", "once per round"), ("buy 1", ""), ("buy 2", "too dear")]
    assert match.choices(1) == []
    with pytest.raises(NotAllowed, match="too dear"):
        match.play(0, "buy 2")
    with pytest.raises(NotAllowed, match="not this seat"):
        match.play(1, "buy 1")
    match = play(match, "buy 1", "buy 1", "shout")
    assert match.view().breadcrumb == "round 2, turn: player 2 · 2/2"


WINDOW = """
    table:
      tricks: {counter: me.seat - 1, per: player}
    flow:
      - window: Anything?
        ask: %s
        actions:
          trick: {needs: {that: me.tricks > 0, reason: none left}, do: [set: me.tricks -= 1]}
"""


def test_a_window_goes_round_until_everyone_has_passed_in_a_row():
    match = play(start(WINDOW % "always", players=3), "pass", "trick", "pass", "pass")

    assert match.waiting == (1,)
    assert play(match, "pass").outcome


def test_a_window_may_pass_over_those_who_can_do_nothing():
    assert start(WINDOW % "if able", players=3).waiting == (1,)


def test_reactions_fire_for_the_owner_within_their_limit_and_never_set_themselves_off():
    match = start("""
        table:
          life: {counter: 9, per: player}
          hits: {counter: 0}
          turns: {counter: 0}
        flow:
          - loop: Turns
            over: players
            times: 2
            do:
              - step: Act
                actions:
                  hit: {do: [set: left_of(me).life -= 1]}
        reactions:
          - {reaction: Bleed, falls: life, limit: once per game, do: [set: me.life -= 2]}
          - {reaction: Tally, after: hit, if: me == player(1), do: [set: hits += 1]}
          - {reaction: Clock, ends: turn, do: [set: turns += 1]}
    """)

    match = play(match, "hit", "hit", "hit")

    assert [seen(match, "life", 0), seen(match, "life", 1)] == [6, 5]
    assert (seen(match, "hits"), seen(match, "turns")) == (2, 3)


def test_a_secret_choice_and_hidden_dice_stay_with_their_owner():
    text = """
        table:
          plan: {counter: 0, per: player, seen_by: owner}
          cup: {dice: 2, per: player, seen_by: owner}
        flow:
          - step: Plan
            who: each player
            secret: true
            choose: {n: [1, 2]}
            do: [set: me.plan = n, roll: me.cup]
          - {step: Lift, who: player(1), do: [reveal: me.cup]}
    """
    one, other = (play(start(text), key) for key in ("plan 1", "plan 2"))

    assert (one.view([1]), one.events([1])) == (other.view([1]), other.events([1]))
    assert (seen(one, "plan", 0, by=[0]), seen(one, "cup", 0, by=[1])) == (1, (None, None))
    assert None not in seen(play(one, "plan 1"), "cup", 0)
    assert count(one.game).information_states == [1, 1]


@pytest.mark.parametrize(
    ("result", "winners", "payoffs"),
    [
        ("{highest: me.seat}", (3,), (-1, -1, -1, 1)),
        ("{lowest: me.seat, stakes: true}", (0,), (-1, -2, -3, -4)),
        ("{highest: 0}", (), (0, 0, 0, 0)),
        ("{highest: me.seat // 3, ties: -me.seat}", (2,), (-1, -1, 1, -1)),
        ("{highest: me.seat, teams: me.seat % 2}", (1, 3), (-1, 1, -1, 1)),
        ("{wins: me.seat == 1, teams: me.seat % 2}", (0, 2), (1, -1, 1, -1)),
        ("{together: true}", (0, 1, 2, 3), (1, 1, 1, 1)),
        ("{together: false}", (), (-1, -1, -1, -1)),
    ],
)
def test_the_result_names_the_winners(result, winners, payoffs):
    outcome = start(f"flow: [say: Done]\nresult: {result}", players=4).outcome

    assert (outcome.winners, outcome.payoffs) == (winners, payoffs)


def test_counters_keep_their_limits_and_paying_loses_nothing():
    match = start("""
        table:
          purse: {counter: 5, min: 0}
          pot: {counter: 0, max: 9}
          won: {counter: 0, per: player}
          heat: {counter: 0, max: 3}
        flow:
          - {pay: 7, from: purse, to: pot}
          - {share: pot, to: me.won}
          - set: heat += 8
    """)

    assert [
        seen(match, *spot) for spot in [["purse"], ["pot"], ["won", 0], ["won", 1], ["heat"]]
    ] == [0, 0, 3, 2, 3]


def test_pieces_can_be_set_up_moved_and_taken():
    match = start("""
        table:
          field: {board: {columns: 2, rows: 2}}
        setup:
          do:
            - {place: "square(field, 1, 1)", for: player(1)}
            - {place: "square(field, 2, 1)", for: player(2)}
        flow:
          - step: Move
            who: player(1)
            choose: {piece: "squares(field, me)", goal: neighbours(piece)}
            do: [clear: piece, place: goal]
    """)
    assert open_keys(match) == ["move a1 a2", "move a1 b1"]

    rows = seen(play(match, "move a1 b1"), "field")
    assert [[seat for _, seat, _ in row] for row in rows] == [[None, None], [None, 0]]


@pytest.mark.parametrize(
    ("instruction", "words"),
    [
        ("set: n = 1 // n", "divides by zero"),
        ("set: n = 1000000000 + 1", "left the range"),
        ("set: n = chief.seat", "nobody"),
        ("{loop: Spin, do: [set: n = 1]}", "works on and on"),
        ("{loop: Spin, do: [{roll: 6, as: face}]}", "works on and on"),
        ("set: n = count(numbers(1, 9999))", "over 1,000"),
        ("set: n = max(max(max(a for a in many) for b in many) for c in many)", "works on and on"),
        ("{step: Stuck, actions: {no: {needs: {that: n > 0, reason: never}}}}", "can do nothing"),
        ("{step: Wide, choose: {a: many, b: many}}", "choices"),
    ],
)
def test_a_fault_names_its_line_and_leaves_the_match_as_it_was(instruction, words):
    match = start(f"""
        table: {{n: {{counter: 0}}, chief: {{marker: nobody}}}}
        terms: {{many: "numbers(1, 999)"}}
        flow:
          - step: Act
            who: player(1)
            actions:
              fine:
              wrong:
                do:
                  - {instruction}
    """)
    before = match.state.copy()

    with pytest.raises(Fault, match=f"line 12, .*{words}"):
        match.play(0, "wrong")
    assert match.state == before
    assert play(match, "fine").outcome


def test_a_hero_that_another_player_has_is_swapped():
    setup = Setup(shipped("last-light").model)
    assert [answer.held_by for answer in setup.answers("hero", 0)] == [None, 1, None, None]

    assert setup.choose("hero", "harpooner", 0).options["hero"] == ["harpooner", "keeper"]


def test_an_excluded_option_is_closed_with_its_reason():
    setup = Setup(shipped("last-light").model, {"players": 1})

    assert setup.answers("hero")[3].reason == "the Cook will not stay alone"
    with pytest.raises(NotAllowed, match="a storm takes"):
        setup.choose("weather", "storm")
    with pytest.raises(NotAllowed, match="different hero"):
        shipped("last-light", hero="cook,cook")


def test_the_top_of_an_empty_pile_is_no_card():
    match = start("""
        cards: {set: {ranks: [5]}}
        table: {none: {pile: empty}, one: {pile: set}}
        flow: [say: Done]
        result: {highest: "rank([top(none), top(one)]) + top(none).rank"}
    """)

    assert match.outcome.scores == (5, 5)


def test_cards_of_two_sets_with_one_label_replay_as_themselves():
    text = """
        cards: {red: {ranks: [1]}, blue: {ranks: [1]}}
        table: {a: {pile: red, shuffled: true}, b: {pile: blue, shuffled: true}, up: {pile: empty}}
        flow: [{move: b, to: a}, shuffle: a, {draw: 1, from: a, to: up}]
    """
    matches = [start(text, seed=seed) for seed in range(8)]

    assert len({match.moves for match in matches}) == 2
    assert all(Match.replay(m.game, m.moves).view() == m.view() for m in matches)


def test_a_match_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 10)
    match = play(start(CARDS), *["wait"] * 10)

    with pytest.raises(Fault, match="too long"):
        play(match, "wait")
    with pytest.raises(Fault, match="too long"):
        match.game.play_out(match.game.start(), lambda: 0)
