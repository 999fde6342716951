"""Sentences that a person can learn a game from."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tabletwin.games.engine.game import Game
from tabletwin.games.loading import check, load, warnings_of
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.ending import when_it_ends
from tabletwin.games.reading.handling import handling_steps
from tabletwin.games.reading.rulebook import rulebook
from tests.tabletwin.games.playing import MODELS, RELEASED
from tests.tabletwin.games.reading.test_rulebook import TABLE, first_part, turn


def rules(text, **agreed):
    model = load(text)
    if agreed:
        model = replace(model, agreed=Game(model, agreed).options)
    return rulebook(model).markdown()


@pytest.mark.parametrize(
    ("node", "words"),
    [
        (
            "set: pot = sum(c.rank for c in me.hand if c.rank == pot - 1) - me.coins",
            "(the total rank among the cards in your hand whose rank equals the pot minus 1) minus",
        ),
        (
            "win: right_of(me) if late else me",
            "If it is late, the player to your right wins the game at once; otherwise you win the",
        ),
        (
            "set: late = any(any(a.row == b.row for b in empty(grid)) for a in squares(grid))",
            "(call it the square A) for which there is an empty square of the grid for which the "
            "square A’s row equals its row",
        ),
        (
            "{step: A, who: [me], only: me.out, do: [set: pot = 0]}",
            "If you are out, you set the pot to 0.",
        ),
        ("set: player(me.coins).out = true", "The player whose number is your coins is now out."),
        (
            "set: late = pot > 1 and not (me.out and late)",
            "the pot is more than 1, and either you are not out or it is not late",
        ),
        ("{set: pot += 1, lasts: turn}", "Until the end of this turn, add 1 to the pot."),
        (
            "{take: 2, which: card.rank > 3, from: deck, to: me.hand}",
            "to your hand two cards whose rank is more than 3. The deck is then shuffled.",
        ),
        ("{reveal: me.hand, to: leader}", "Show your hand to the leader alone."),
        ("set: late = me.out == late", "both or neither of these is so (you are out; it is late)"),
        (
            "{reveal: me.hand, to: '[p for p in players if p.out]'}",
            "Show your hand to nobody but the players who are out.",
        ),
        (
            "set: pot = distance(square(grid, 1, 1), square(grid, 1, pot)) + 1",
            "whose column is 1 and whose row is the pot) plus 1.",
        ),
        ("let: spare = pot - 1", "From here on, the spare is the pot minus 1."),
    ],
)
def test_an_instruction_says_one_thing_only(node, words):
    assert words in first_part(node).text


def shapes(leaves, forms):
    """Every way to nest the forms two deep."""
    once = [form.format(*leaves[:2]) for form in forms]
    twice = [
        form.format(*pair)
        for form, inner in product(forms, once)
        for pair in ((inner, leaves[2]), (leaves[2], inner))
    ]
    return [form.format(inner, leaves[3]) for form, inner in product(forms, twice)] + twice


@pytest.mark.parametrize(
    ("leaves", "forms"),
    [
        ("abcd", ["({} - {})", "({} * {})", "({} // ({} + 9))", "max({}, {})"]),
        (["a > 1", "b > 1", "c > 1", "d > 1"], ["({} and {})", "({} or {})", "(not ({} and {}))"]),
    ],
)
def test_expressions_that_differ_in_meaning_never_read_the_same(leaves, forms):
    expressions, random = shapes(leaves, forms), Random(1)
    table = "".join(f"  {name}: {{counter: 0}}\n" for name in "abcd")
    terms = "".join(f"  t{number}: {each}\n" for number, each in enumerate(expressions))
    model = load(f"name: A\nplayers: 1\ntable:\n{table}terms:\n{terms}flow: [say: Hi]")
    trials = [{name: random.randint(0, 4) for name in "abcd"} for _ in range(60)]

    meanings = {}
    for term, text in zip(model.terms.values(), expressions, strict=True):
        try:
            values = [eval(text, {}, trial) for trial in trials]
        except ZeroDivisionError:
            continue
        assert meanings.setdefault(Voice().noun(term.meaning).text, values) == values, text


def test_the_rules_tell_of_no_poker_hand_that_two_cards_cannot_make():
    text = rules(RELEASED["leduc-poker"])

    assert "your best two cards" in text
    assert ("One pair" in text, "Two pairs" in text, "that is the end of" in text) == (
        True,
        False,
        False,
    )


def test_bookkeeping_stays_out_of_the_rules_unless_a_rule_hangs_on_it():
    assert "due to act" not in rules(MODELS["holdem"])
    assert "due to act" in rules(RELEASED["holdem"])
    assert "“due” here, which is bookkeeping" in str(check(RELEASED["holdem"])[0])


def test_a_formula_of_the_options_is_a_small_table_and_in_a_match_a_number():
    assert "| At most | 12 | 28 | 44 | 60 |" in rules(MODELS["last-light"])

    agreed = rules(MODELS["last-light"], players=3, weather="storm")
    assert "|" not in agreed
    for words in ("For three players", "above 44", "**Weather.** Agreed: storm", "drowned to 5"):
        assert words in agreed


def test_an_author_may_word_a_term_an_action_a_step_and_the_result():
    text = rules(
        TABLE
        + """
setup: {options: {goal: {values: [5, 7]}}}
terms: {rich: {is: me.coins > pot, text: You have more than the pot.}}
flow:
  - {step: Feast, text: "Eat until you have {goal}.", do: [set: pot = 99]}
  - step: Act
    who: each player
    actions:
      boast: {when: rich, do: [set: pot = 1]}
      beg: {text: Hold out your hat., do: [set: pot = 98, {step: Thank, actions: {bow: , nod: }}]}
result: {highest: me.coins, text: The richest wins.}
""",
        goal=7,
    )

    for words in ("Eat until you have 7.", "Only if you are rich", "**Rich.** You have more than"):
        assert words in text
    for words in ("Hold out your hat.", "**Bow.**", "- The richest wins.\n\n"):
        assert words in text
    assert "98" not in text
    assert "99" not in text


@pytest.mark.parametrize(
    ("node", "words"),
    [
        (
            "set: late = any(any(a.row == b.row for b in empty(grid)) for a in squares(grid))",
            "name a thing",
        ),
        ("set: pot = ((pot + 1) * 3 + 2) * (pot + 4)", "brackets within brackets"),
        ("{loop: A, times: 2, as: n, do: [set: pot = n]}", "by a letter"),
        ("{loop: A, over: empty(grid), as: where, do: [place: where]}", "no noun"),
        (f"set: pot = {' + '.join(['left_of(me).coins'] * 7)}", "runs to 66 words"),
    ],
)
def test_a_sentence_that_will_read_badly_earns_a_warning_until_it_has_a_text(node, words):
    def warnings(node):
        return [p for p in warnings_of(turn(node)) if p.message.startswith("In the rules")]

    [warning] = warnings(node)

    assert (words in warning.message, warning.at.line) == (True, 20)
    assert (
        warnings(f"step: Work\n        text: Work it out.\n        do:\n          - {node}") == []
    )


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("nim", "Choose a heap and an amount from 1 to the heap’s stones."),
        ("nim", "**If you cannot.** You win the game at once."),
        ("fireworks", "Choose a card in your hand, without looking at it."),
        ("fireworks", "Choose another player as the friend and a suit of the cards in"),
        ("manhunt", "Choose the goal: a place next to your officer’s place"),
        ("market-town", "Each player moves six coppers from"),
        ("fireworks", "all cards whose suit is the colour"),
        ("fireworks", "three of each 1, two of each 2 and one of each 3"),
        ("market-town", "the money is the worth of your played cards plus the discount"),
        ("manhunt", "**Bank.** Linked to Market and Docks."),
        ("manhunt", "seen only by player 1"),
        ("ashen-vale", "but keep the nights won, the nights lost, each player’s hand and"),
    ],
)
def test_maps_figures_and_sight_are_told_as_a_rulebook_would(game, words):
    assert words in rules(MODELS[game])


@pytest.mark.parametrize(
    ("table", "steps"),
    [
        ("", 1),
        ("seeds: {counter: 4 if item.number < 3 else 0, per: land}", 3),
        ("rats: {figures: beasts, has: {wounds: 1}}", 2),
        ("rats: {figures: beasts, at: 'space(land, 1)'}", 4),
        ("sea: {board: {hexes: 2}, start: [1 ., 2 2]}", 5),
    ],
)
def test_only_what_goes_to_a_place_of_its_own_is_handled_one_by_one(table, steps):
    beasts = "lists: {beasts: {kinds: {rat: {copies: 3}}}}"
    text = f"name: A\nplayers: 2\n{beasts}\ntable:\n  land: {{board: {{ring: 6}}}}\n  {table}\n"

    assert handling_steps(load(f"{text}flow: [say: Hi]")) == steps


def test_a_cards_effect_keeps_its_parts_apart():
    text = rules("""
name: A
players: 1
cards: {pack: {kinds: {dare: {effect: [{step: Dare, actions: {leap: {do: [win: me]}, stay: }}]}}}}
flow: [{resolve: dare}]
""")

    assert "\n    - ◆ **Leap.** You win the game at once.\n    - ◆ **Stay.**" in text


@pytest.mark.parametrize(
    "words",
    [
        "If nobody has won by the end, the game is a draw.",
        "You win the game at once after “Jump”, if your reach is",
        "as the start and a square among the jumps from the start as the target.",
        "as the start. Then choose the target: a square next to the start that is empty.",
    ],
)
def test_a_first_draft_reads_plainly(words):
    assert words in rules("""
name: A
players: 2
table: {field: {board: {columns: 3, rows: 3}, start: [1 . 2, . . ., . . .]}}
terms:
  jumps: {with: {origin: square}, label: "jumps from {origin}", is: "neighbours(origin, 2)"}
  reach: {with: {who: player}, label: "reach of {who}", is: "count(squares(field, who))"}
flow:
  - step: Move
    who: each player
    actions:
      walk:
        choose:
          start: squares(field, me)
          target: "[s for s in neighbours(start) if s.owner == nobody]"
        do: [{move: start, to: target}]
      jump:
        choose: {start: "squares(field, me)", target: jumps(start)}
        do: [{move: start, to: target}, {branch: reach(me) > 1, then: [win: me]}]
result: {wins: false}
""")


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("not any(p.rich for p in others) and pot > 2", "no other player is rich and the pot is"),
        ("not any(p.rich and pot > 2 for p in others)", "for whom (they are rich and the pot is"),
        ("not any(p.lucky for p in others if p.armed)", "for whom (they are armed, and they are"),
        ("any(p.rich and p.armed for p in others)", "player who is rich and who is armed"),
        ("all(not p.rich for p in others)", "no other player is rich, set"),
        ("not all(not p.rich for p in others)", "another player is rich, set"),
        ("all(p.rich or p.armed for p in others)", "every other player is rich or is armed"),
    ],
)
def test_it_is_plain_where_a_filter_ends(condition, words):
    assert words in rules(f"""
name: A
players: 3
table:
  pot: {{counter: 2}}
  rich: {{flag: false, per: player}}
  armed: {{flag: false, per: player}}
terms: {{lucky: me.rich and pot > 2}}
flow: [{{step: Act, who: each player, do: [{{branch: {condition}, then: [set: pot = 1]}}]}}]
""")


def test_what_stands_on_a_faulty_map_is_not_blamed():
    (problem,) = check("""
name: A
players: 2
lists: {beasts: {kinds: {wolf: {copies: 2}}}}
table: {town: {map: {gate: [cript], crypt: []}}, pack: {figures: beasts, has: {wounds: 0}}}
flow: [say: Hi]
""")

    assert "crypt" in problem.hint


def test_the_rules_of_a_match_list_the_fleet_that_was_agreed():
    def fleet(text):
        ships = ("galleon", "frigate", "sloop", "brig", "cutter")
        return [ship for ship in ships if ship in text.lower()]

    assert fleet(rules(MODELS["sea-battle"], ships=2)) == ["brig", "cutter"]
    assert len(fleet(rules(MODELS["sea-battle"]))) == 5


@pytest.mark.parametrize(
    ("use", "is_listed"),
    [
        ("set: pot = 1", False),
        ("set: pot = whale.size", True),
        ("set: pot = count(beasts)", True),
        ("set: pot = count(b for b in beasts if b.size > pot)", True),
    ],
)
def test_an_item_that_an_option_leaves_out_stays_listed_if_play_can_meet_it(use, is_listed):
    text = f"""
name: A
players: 1
lists: {{beasts: {{kinds: {{mouse: {{size: 1}}, whale: {{size: 2}}}}}}}}
table: {{pot: {{counter: 0}}}}
setup: {{options: {{largest: {{values: [1, 2]}}}}}}
flow: [set: pot = sum(b.size for b in beasts if b.size <= largest), {use}]
"""

    assert ("**Whale.**" in rules(text, largest=1)) == is_listed


POINTER = "The game can be won at once {}, as told below."


@pytest.mark.parametrize(
    ("node", "words"),
    [
        (
            "{step: Act, actions: {jump: {when: me.out, do: [{branch: late, then: [win: me]}]}}}",
            "You win the game at once after “Jump” (allowed only if you are out), if it is late.",
        ),
        (
            "{branch: late, then: [{step: Act, actions: {jump: {do: [win: me]}}}]}",
            "You win the game at once after “Jump”, if it is late.",
        ),
        (
            "{step: Count, do: [let: gap = pot - 1, {branch: gap > 2, then: [win: me]}]}",
            POINTER.format("in “Count”"),
        ),
        (
            "{step: Crown, choose: {heir: players}, do: [win: heir]}",
            POINTER.format("after “Crown”"),
        ),
        (
            "{step: Count, who: leader, do: [{branch: me.coins > 2, then: [win: me]}]}",
            POINTER.format("in “Count”"),
        ),
    ],
)
def test_the_goal_gives_a_win_with_all_that_leads_to_it_or_else_points_to_it(node, words):
    assert words in when_it_ends(turn(node))


def test_a_win_in_a_reaction_keeps_its_occasion():
    assert "You win the game at once when the pot rises, if the pot is more than 2." in rules("""
name: A
players: 2
table: {pot: {counter: 0}}
flow: [{loop: Turns, over: players, do: [{step: Pay, do: [set: pot += 1]}]}]
reactions: [{reaction: Rich, rises: pot, do: [{branch: pot > 2, then: [win: me]}]}]
""")


@pytest.mark.parametrize(
    "words",
    [
        "the wounds for each figure of the pack",
        "the tally for each item of the folk list",
        "Choose a court card as the guess",
        "the square of the land with the lowest danger",
        "Go through “Visit”. The goal is the square of the land whose number is the pot.",
        "the start’s row is 1 or the square S’s row is 2",
    ],
)
def test_one_of_many_is_called_so(words):
    assert words in rules("""
name: A
players: 1
cards: {court: {kinds: {guard: {}, king: {}}}}
lists: {folk: {kinds: {wolf: {copies: 2}}}}
table:
  land: {board: {columns: 3, rows: 3}}
  pack: {figures: folk, has: {wounds: 0}}
  tally: {counter: 0, per: folk}
  pot: {counter: 1}
terms: {danger: {with: {spot: square}, label: "danger of {spot}", is: spot.row}}
flow:
  - step: Act
    who: each player
    actions:
      guess: {choose: {guess: court}}
      hide: {do: [place: with_lowest(danger(s) for s in squares(land))]}
      go: {do: [{subflow: visit, with: {goal: "space(land, pot)"}}]}
      walk:
        choose:
          start: squares(land)
          target: s for s in neighbours(start) if start.row == 1 or s.row == 2
subflows: {visit: {with: {goal: square}, do: [clear: goal]}}
""")
