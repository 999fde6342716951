"""Terms and names, taking cards, being stuck, cancelling, what lasts, and campaigns."""

import json

import pytest

from tabletwin.games.engine.counting import count
from tabletwin.games.engine.match import Match
from tabletwin.games.language import limits
from tabletwin.games.language.problems import Fault
from tests.tabletwin.games.playing import open_keys, play, seen, start


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("twice(twice(3)) + twice(1)", 14),
        ("player(2).plus_seat(twice(5))", 12),
        ("worth(row)", 2 + 3 + 4 + 4 + 5),
        ("count(a for a in numbers(1, 3) for b in numbers(a, 3) if a != b if b > 2)", 2),
        ("with_highest(a * b % 7 for a in [2, 3] for b in [4, 5])", 4),
        ("1 if any(a + b == 8 for a in [2, 3] for b in [4, 5]) else 0", 1),
    ],
)
def test_terms_take_arguments_and_a_for_may_hold_another(expression, value):
    match = start(f"""
        cards: {{pack: {{ranks: [{{from: 2, to: 4}}, J], copies: {{4: 2}}}}}}
        table: {{row: {{pile: pack}}}}
        terms:
          twice: {{with: {{n: number}}, is: 2 * n}}
          plus_seat: {{with: {{n: number}}, is: n + me.seat}}
          worth: {{with: {{hand: cards}}, is: sum(card.rank for card in hand)}}
        flow: [say: Done]
        result:
          highest: {expression}
    """)

    assert match.outcome.scores[0] == value


def test_a_local_name_keeps_its_value_until_it_is_set():
    match = start("""
        table: {pot: {counter: 3}}
        flow:
          - let: before = pot
          - let: total = before
          - set: pot = 0
          - {loop: Add, times: 2, do: [set: total += before]}
          - set: pot = total
    """)

    assert seen(match, "pot") == 9


PILES = """
cards: {pack: {ranks: [1, 2, 3], copies: 2}}
table:
  row: {pile: pack}
  deck: {pile: pack, shuffled: true}
  hand: {pile: empty, per: player, seen_by: owner}
flow:
  - step: Take
    who: player(1)
    do: [%s]
"""


def test_cards_are_taken_by_their_description_as_far_as_there_are_any():
    match = start(PILES % "{take: 3, of: last(pack), from: row, to: me.hand}")
    assert (seen(match, "row"), seen(match, "hand", 0)) == (["1", "1", "2", "2"], ["3", "3"])

    match = start(PILES % "{take: all, which: card.rank < 3, from: deck, to: me.hand}")
    assert (seen(match, "hand", 0, by=[0]), seen(match, "hand", 0)) == ([*"1122"], [None] * 4)


def test_chance_picks_among_the_matching_cards_of_a_face_down_pile():
    game = start(PILES % "{take: 1, which: card.rank > 1, from: deck, to: me.hand}").game

    assert count(game).terminal_histories == 2
    assert seen(Match.replay(game, [[None, "2"]]), "hand", 0, by=[0]) == ["2"]


def test_a_refill_may_keep_the_top_card():
    match = start("""
        cards: {pack: {ranks: [1, 2, 3]}}
        table:
          stock: {pile: pack, seen_by: nobody, refill: {from: discards, keep: 1}}
          discards: {pile: empty, stacked: true}
          hand: {pile: empty}
        flow: [{draw: 3, from: stock, to: discards}, {draw: 3, from: stock, to: hand}]
    """)

    assert (seen(match, "discards"), sorted(seen(match, "hand"))) == (["3"], ["1", "2"])


def test_a_player_who_cannot_move_passes_or_loses_as_the_model_says():
    text = """
        table: {coins: {counter: me.seat - 1, per: player}}
        flow:
          - step: Pay
            who: each player
            choose: {amount: [1, 2]}
            needs: {that: amount <= me.coins, reason: too dear}
            if_stuck: %s
    """

    assert start(text % "pass").waiting == (1,)
    assert start(text % "[win: left_of(me)]").outcome.winners == (1,)


DUEL = """
table: {health: {counter: 9, per: player}, hits: {counter: 0}}
flow:
  - loop: Fight
    over: players
    do:
      - step: Act
        actions:
          attack: {choose: {victim: others, force: [1, 2]}, do: [set: victim.health -= force]}
reactions:
  - reaction: Parry
    before: attack
    if: force == 2
    do:
      - {step: Parry, who: victim, actions: {parry: {do: [cancel: attack]}, suffer: }}
  - {reaction: Tally, after: attack, do: [set: hits += force]}
"""


@pytest.mark.parametrize(
    ("moves", "health", "hits"),
    [(["attack 1 1"], 8, 1), (["attack 1 2", "suffer"], 7, 2), (["attack 1 2", "parry"], 9, 0)],
)
def test_a_reaction_before_an_action_knows_its_choices_and_may_cancel_it(moves, health, hits):
    match = play(start(DUEL), *moves)

    assert (seen(match, "health", 1), seen(match, "hits")) == (health, hits)
    assert open_keys(match) == ["attack 0 1", "attack 0 2"]


SPELLS = """
table: {might: {counter: 1, max: 5}, veiled: {flag: false}}
flow:
  - loop: Rounds
    each: round
    times: 2
    do:
      - loop: Turns
        over: players
        do:
          - loop: Cast
            do:
              - step: Act
                actions:
                  surge: {do: [{set: might += 3, lasts: turn}]}
                  train: {do: [set: might += 1]}
                  blink: {do: [{set: veiled = true, lasts: turn}]}
                  hide: {do: [{set: veiled = true, lasts: round}]}
                  done: {do: [end: turn]}
                  rest: {do: [end: round]}
                  flee: {do: [stop: Turns]}
"""


@pytest.mark.parametrize(
    ("moves", "might", "veiled"),
    [
        ("surge", 4, False),
        ("surge train done", 2, False),
        ("surge surge done", 1, False),
        ("surge rest", 1, False),
        ("surge flee", 1, False),
        ("blink hide done", 1, True),
        ("hide blink done", 1, True),
        ("blink hide done done", 1, False),
    ],
)
def test_an_effect_lasts_its_turn_or_round_however_that_ends(moves, might, veiled):
    match = play(start(SPELLS), *moves.split())

    assert (seen(match, "might"), seen(match, "veiled")) == (might, veiled)


def test_only_so_many_effects_can_wait_to_wear_off(monkeypatch):
    monkeypatch.setattr(limits, "LASTING", 2)

    with pytest.raises(Fault, match="More than 2 changes"):
        play(start(SPELLS), "surge", "surge", "surge")


CAMPAIGN = """
cards: {loot: {ranks: [1, 2, 3]}}
table:
  fame: {counter: 0}
  wounds: {counter: 0}
  chest: {pile: loot, stacked: true}
  pack: {pile: empty}
  floor: {pile: empty}
flow:
  - campaign: The road
    scenarios: [delve, delve, delve]
    carries: [%s]
    until: fame == 2
    between: [set: fame += wounds // 9]
subflows:
  delve:
    do:
      - step: Delve
        actions:
          loot:
            limit: once per game
            do:
              - {draw: 1, from: chest, to: pack}
              - {draw: 1, from: chest, to: floor}
              - set: wounds += 1
              - end: game
          triumph: {do: [set: fame += 1]}
"""


def test_a_campaign_carries_over_what_it_names_and_lays_the_rest_anew():
    match = play(start(CAMPAIGN % "fame, pack", players=1), "loot")

    assert match.view().breadcrumb == "scenario 2/3"
    assert [seen(match, name) for name in ("wounds", "pack", "floor")] == [0, ["1"], []]
    assert (seen(match, "chest"), open_keys(match)) == (["3", "2"], ["loot", "triumph"])


def test_cards_that_left_a_pile_which_carries_over_go_back_to_it():
    match = play(start(CAMPAIGN % "chest", players=1), "loot")

    assert sorted(seen(match, "chest")) == ["1", "2", "3"]


def test_a_campaign_is_stored_between_evenings_and_may_end_early():
    match = play(start(CAMPAIGN % "fame", players=1), "triumph")

    later = Match.load(match.game.model, json.loads(json.dumps(match.dump())))

    assert play(later, "triumph").outcome
    assert not play(later, "loot").outcome


def test_actions_of_one_name_need_not_choose_alike_unless_a_reaction_reads_it():
    match = start("""
        flow: [{step: Act, who: player(1), actions: {hit: {choose: {force: [1, 2]}}}}]
        reactions:
          - {reaction: Again, after: hit, do: [{step: Again, actions: {hit: , spare: }}]}
          - {reaction: Cheer, after: hit, do: [say: Hurrah]}
    """)

    assert play(match, "hit 1", "hit").outcome
