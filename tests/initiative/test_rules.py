import pytest

from chronicles.rolls.rules import roll
from chronicles.sheets.books import BOOKS, V20
from initiative.rules.ranking import Ranking
from initiative.rules.scoring import OFFERED, RULES, Options, Score, Throw, thrown
from tests.chronicles.sheets.examples import sheet
from tests.dice import showing

CALM = {"Composure": 3, "Awareness": 2, "Wits": 4, "Dexterity": 2}
QUICK = {"Dexterity": 3, "Wits": 2, "Celerity": 1}
HURT = QUICK | {"damage": {"Health": {"lethal": 4}}}
DOWN = QUICK | {"damage": {"Health": {"lethal": 7}}}
POOLS = {"is_npc": True, "pools": {"Physical": 6, "Social": 4, "Mental": 3}}
WOUNDS = {"subtracts_wounds": True}
ROLLED = "Dexterity 3 + Wits 2 + Celerity 1"


def pool(counting, text="dex + wits"):
    return {"pool": text, "counting": counting}


def score(rule, of, options=None, dice=()):
    found = RULES[rule].score(of, Options(**options or {}))
    if isinstance(found, Throw):
        return thrown(found.working, found.ties, roll(found.intent, of, showing(*dice)))
    return found


CASES = {
    "v5": [
        ("initiative-rating", CALM, {}, [], 5, "Composure 3 + Awareness 2"),
        ("initiative-rating", POOLS, {}, [], 4, "Social pool 4"),
        ("social-conflict", CALM, {}, [], 4, "Wits 4 + Etiquette 0"),
        ("who-goes-first", CALM, {}, [], 4, "Everything else"),
        ("own-book", CALM, {}, [], 5, "Composure 3 + Awareness 2"),
        ("named-pool", CALM, pool("dots"), [], 6, "Dexterity 2 + Wits 4"),
        ("named-pool", CALM, pool("die"), [7], 13, "Dexterity 2 + Wits 4 + die 7"),
        ("named-pool", CALM, pool("successes", "dex"), [10, 10], 4, "Dexterity 2 · 4 successes"),
        ("named-pool", CALM, pool("dots", "Alertness"), [], None, "this V5 sheet has no Alertness"),
        ("wits", CALM, {}, [], None, "Wits orders V6 characters, and this is a V5 sheet"),
    ],
    "v20": [
        ("roll", QUICK, {}, [7], 13, f"{ROLLED} + die 7"),
        ("roll", HURT, {}, [7], 13, f"{ROLLED} + die 7"),
        ("roll", HURT, WOUNDS, [7], 11, f"{ROLLED} - Wounded 2 + die 7"),
        ("roll", DOWN, WOUNDS, [], None, "Incapacitated, and cannot act"),
        ("roll", POOLS, {}, [2], 8, "Physical pool 6 + die 2"),
        ("own-book", QUICK, {}, [1], 7, f"{ROLLED} + die 1"),
        ("by-hand", QUICK, {}, [], None, "type one, or move them by hand"),
        ("named-pool", {}, pool("dots", "Composure"), [], None, "this V20 sheet has no Composure"),
        (
            "named-pool",
            QUICK,
            pool("successes", "dex"),
            [6, 9, 1, 2],
            1,
            "Dexterity 3 + Celerity 1 · difficulty 6 · 1 success",
        ),
    ],
    "dark-ages": [
        ("roll", {"Wits": 3}, {}, [10], 14, "Dexterity 1 + Wits 3 + Celerity 0 + die 10"),
        ("own-book", QUICK, {}, [4], 10, f"{ROLLED} + die 4"),
    ],
    "v6": [
        ("own-book", CALM, {}, [], 4, "Wits 4"),
        ("own-book", {"is_npc": True}, {}, [], None, "a V6 NPC goes where you put them"),
        ("wits", CALM, {}, [], 4, "Wits 4"),
        ("wits", {"is_npc": True}, {}, [], None, ""),
    ],
}


@pytest.mark.parametrize(("book", "case"), [(b, c) for b, cases in CASES.items() for c in cases])
def test_each_rule_gives_a_number_with_its_working_or_a_reason(book, case):
    rule, given, options, dice, number, working = case

    found = score(rule, sheet(book=BOOKS[book], **given), options, dice)

    assert (found.number, found.working) == (number, working)


def test_each_kind_of_chronicle_offers_its_own_rules():
    own, named = "Each sheet's own book", "A pool you name"

    assert {kind: [rule.title for rule in rules] for kind, rules in OFFERED.items()} == {
        "v5": ["Initiative rating", "Social conflict", "Who goes first", own, named],
        "v20": ["Roll", own, "By hand", named],
        "dark-ages": ["Roll", own, "By hand", named],
        "custom": [own, "By hand", named, "Wits"],
    }


def test_v5_ties_go_to_players_then_vampires_then_composure_then_as_they_stood():
    def rating(composure, awareness, **kind):
        return score("initiative-rating", sheet(Composure=composure, Awareness=awareness, **kind))

    scores = {
        "no sheet": score("initiative-rating", None),
        "mortal npc": rating(5, 0, is_npc=True, is_mortal=True),
        "npc": rating(4, 1, is_npc=True),
        "mortal": rating(4, 1, is_mortal=True),
        "first": rating(2, 3),
        "second": rating(2, 3),
        "composed": rating(3, 2),
        "quick": rating(1, 5, is_npc=True),
    }

    assert ", ".join(Ranking(scores).of_everyone()) == (
        "quick, composed, first, second, mortal, npc, mortal npc, no sheet"
    )


def test_v20_ties_go_to_the_higher_total_without_the_die():
    scores = {
        "lucky": score("roll", sheet(book=V20), dice=[8]),
        "quick npc": score("roll", sheet(book=V20, is_npc=True, **QUICK), dice=[4]),
    }

    assert Ranking(scores).of_everyone() == ["quick npc", "lucky"]


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ({"A": 9, "B": 3, "C": None, "X": 5}, "AXBC"),
        ({"X": 5, "A": 5, "B": 3}, "AXB"),
        ({"A": None, "B": None, "X": 0}, "XAB"),
        ({"X": None, "A": 2, "B": 1}, "ABX"),
        ({"A": 1, "B": 9, "C": 8, "D": 2, "X": 5}, "ABCXD"),
        ({"A": 8, "B": 3, "C": 2, "D": 9, "X": 5}, "AXBCD"),
    ],
)
def test_a_new_number_takes_its_place_and_moves_nobody_else(numbers, expected):
    scores = {name: Score(number, "") for name, number in numbers.items()}

    assert "".join(Ranking(scores).of_one("X")) == expected
