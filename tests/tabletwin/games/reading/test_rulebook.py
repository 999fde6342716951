import re

import pytest

from tabletwin.games.loading import load
from tabletwin.games.reading.handling import handling_steps
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.rulebook import rulebook
from tests.tabletwin.games.playing import MODELS, RELEASED

HEADINGS = [
    "Goal and end of the game",
    "On the table",
    "Setting up",
    "How the game goes",
    "Reactions",
]

TABLE = """
name: Trial
players: 3
cards:
  playing_cards: {ranks: [1, 2, 3, 4, 5], suits: [♠, ♥, ♦, ♣]}
table:
  deck: {pile: playing_cards, shuffled: true}
  hand: {pile: empty, per: player, seen_by: owner}
  coins: {counter: 3, per: player}
  pot: {counter: 0}
  out: {flag: false, per: player}
  late: {flag: false, label: it is late}
  leader: {marker: player(1)}
  grid: {board: {columns: 3, rows: 3}, piece: stone}
  dice: {dice: 2}
"""


def turn(*nodes):
    return load(
        TABLE
        + "flow:\n  - loop: Play\n    over: players\n    do:\n"
        + "".join(f"      - {n}\n" for n in nodes)
    )


def first_part(*nodes):
    return outline(turn(*nodes)).flow[0].parts[0]


@pytest.mark.parametrize("name", MODELS)
def test_a_games_rules_have_the_five_sections_and_show_no_code(name):
    text = rulebook(load(MODELS[name])).markdown()

    assert re.findall(r"^## (.+)", text, re.MULTILINE) == HEADINGS
    assert not re.findall(r"\w_\w|\w\(|[=<>{}]|\bme\b|\w\.\w|\bp\b|None|True|False", text)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("me.coins >= 2 * pot", "your coins are at least twice the pot"),
        ("not (pot > 1 and late)", "the pot is at most 1 or it is not late"),
        (
            "pot > 1 and (late or me.out)",
            "the pot is more than 1, and either it is late or you are out",
        ),
        (
            "(pot + 1) * 3 == pot // 2",
            "(the pot plus 1) times 3 equals (the pot divided by 2, rounded down)",
        ),
        (
            "pot % (me.coins * 3) > 1",
            "the remainder of the pot divided by (your coins times 3) is more than 1",
        ),
        ("not any(p.out for p in others)", "no other player is out"),
        ("not all(p.out for p in players)", "a player is not out"),
        (
            "all(p.coins > 0 or p.out for p in players)",
            "every player’s coins are more than 0 or they are out",
        ),
        ("any(c.rank == 5 for c in me.hand)", "there is a card in your hand whose rank is 5"),
        (
            "count(p for p in players if p.coins == 0) == 1",
            "there is exactly one player whose coins are 0",
        ),
        ("count(me.hand) > 0", "there is at least one card in your hand"),
        ("count(me.hand) == 0", "there are no cards in your hand"),
        ("leader == nobody", "there is no leader"),
        ("is_empty(squares(grid, me))", "you have no stones on the grid"),
        ("square(grid, 2, 3).owner == nobody", "b3 is empty"),
        (
            "me == with_lowest(p.coins for p in others)",
            "you are the other player with the lowest coins",
        ),
        ("me != leader", "you are not the leader"),
        (
            "left_of(me).coins < leader.coins",
            "the coins of the player to your left are less than the leader’s coins",
        ),
        ("not has_line(grid, 3, me)", "you do not have three stones in a line"),
        ("sum(dice) not in [7, 11]", "the total of the dice is not 7 or 11"),
    ],
)
def test_a_condition_reads_as_english(condition, words):
    assert first_part(f'{{branch: "{condition}", then: [set: pot = 0]}}').text == f"If {words}"


@pytest.mark.parametrize(
    ("node", "marks"),
    [
        ("{step: A, do: [set: pot = 1]}", (Mark.AUTOMATIC,)),
        ("{step: A, do: [shuffle: deck]}", (Mark.AUTOMATIC,)),
        ("{step: A, do: [{draw: 1, from: deck, to: me.hand}]}", (Mark.CHANCE,)),
        ("{step: A, actions: {a: , b: }}", (Mark.CHOICE,)),
        ("{step: A, actions: {a: , b: {do: [roll: dice]}}}", (Mark.CHOICE, Mark.CHANCE)),
        ("{skill: A, outcomes: {hit: {odds: 1}, miss: {odds: 1}}}", (Mark.SKILL,)),
        ("{window: A, actions: {a: {limit: once per turn}}}", (Mark.WINDOW,)),
    ],
)
def test_a_step_is_marked_by_what_decides_in_it(node, marks):
    assert first_part(node).marks == marks


def test_a_die_called_die_is_not_introduced():
    step = first_part("{step: A, do: [{roll: 6, as: die}, set: pot += die]}")

    assert "this is" not in step.text
    assert "the die to the pot" in step.text


def test_two_picks_with_one_letter_names_are_told_apart():
    step = first_part("{step: A, choose: {a: [1, 2], b: [1, 2]}, do: [set: pot = a * b]}")

    assert "Set the pot to the number A times the number B." in step.text


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("hearts", "Choose three cards from your hand. Move those cards to your passed cards."),
        ("hearts", "and there is a card in your hand whose suit is the suit led: you must follow"),
        ("hearts", "Points: 1 for each ♥ and 13 for each Q♠."),
        ("kuhn-poker", "If there are at most two players, leave out any card whose rank is A."),
        ("goofspiel", "Each player whose bid card is higher than every other player’s bid card"),
        ("last-light", "The game ends at once when a player’s health falls to 0."),
        ("holdem", "and announces the name of the best poker hand from their hand and the shared"),
        ("liars-dice", "take turns until the round ends."),
        ("goose", "Move your goose forward by the number rolled."),
    ],
)
def test_a_rule_is_told_as_a_rulebook_would(game, words):
    assert words in rulebook(load(RELEASED[game])).markdown()


def test_only_the_poker_hands_that_the_cards_can_make_are_explained():
    assert "Flush" in rulebook(load(MODELS["holdem"])).markdown()
    assert "Flush" not in rulebook(load(MODELS["leduc-poker"])).markdown()


def test_a_branch_is_never_a_diamond():
    branch = first_part("{branch: late, then: [{step: A, actions: {a: , b: }}]}")

    assert (branch.sign, branch.marks) == (Sign.BRANCH, ())


def test_an_authors_text_stays_text_in_markdown():
    assert r"\<b\>\*bold\*" in rulebook(turn('say: "<b>*bold*"')).markdown()


def setting_up(*steps, table=TABLE):
    return handling_steps(load(f"{table}setup:\n  do: [{', '.join(steps)}]\nflow: [say: Done]\n"))


def test_a_thick_deck_takes_no_more_handling_than_a_thin_one():
    thick = TABLE.replace("1, 2, 3, 4, 5", ", ".join(map(str, range(1, 14))))

    # The deck and its shuffle, three players' coins, the pot, the marker, the board, the dice.
    assert setting_up("say: Go") == setting_up("say: Go", table=thick) == 9


@pytest.mark.parametrize(
    ("step", "more"),
    [
        ("{step: Deal, who: each player, do: [{draw: 5, from: deck, to: me.hand}]}", 3),
        ("{loop: Deal, over: players, times: 5, do: [{draw: 1, from: deck, to: me.hand}]}", 3),
        ("shuffle: deck", 1),
        ("roll: dice", 1),
        ("set: pot = 20", 1),
        ("{loop: Lay, over: squares(grid), as: square, do: [{place: square, for: leader}]}", 9),
    ],
)
def test_handling_is_counted_by_motions_and_pieces_one_by_one(step, more):
    assert setting_up(step) - setting_up("say: Go") == more


def test_true_and_false_are_offered_as_yes_and_no():
    model = turn("{step: Vote, choose: {answer: '[true, false]'}, do: [set: late = answer]}")

    assert "yes or no" in rulebook(model).markdown()
