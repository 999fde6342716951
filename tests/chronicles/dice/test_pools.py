"""Every throw of a small pool is judged, and the counts are held against odds worked by hand."""

from collections import Counter
from itertools import product

import pytest

from chronicles.dice import v5, v6, v20
from chronicles.dice.chance import BadRoll
from tests.dice import showing


def odds(dice, roll):
    return Counter(roll(showing(*throw)).outcome for throw in product(range(1, 11), repeat=dice))


def test_v5_two_dice_with_one_hunger_against_two():
    assert odds(2, lambda die: v5.roll(2, 1, 2, die)) == {
        "Messy critical": 1,
        "Win": 5 * 5 - 1,
        "Bestial failure": 10,
        "Total failure": 5 * 4,
        "Failure": 5 * 4 + 5 * 5,
    }


def test_v5_three_dice_with_one_hunger_against_four_need_a_pair_of_tens():
    assert odds(3, lambda die: v5.roll(3, 1, 4, die)) == {
        "Critical win": 9,
        "Messy critical": 100 - 9 * 9,
        "Bestial failure": 100 - 1,
        "Total failure": 5 * 5 * 4,
        "Failure": 1000 - 9 - 19 - 99 - 100,
    }


@pytest.mark.parametrize(
    ("thrown", "hunger", "successes", "outcome"),
    [
        ([10, 10], 0, 4, "Possible critical win"),
        ([10, 10, 10], 1, 5, "Possible messy critical"),
        ([10, 10, 10, 10], 9, 8, "Possible messy critical"),
        ([10, 10, 1], 2, 4, "Possible messy critical or bestial failure"),
        ([6, 1], 1, 1, "Possible bestial failure"),
        ([5, 1], 1, 0, "Bestial failure"),
        ([1, 7], 1, 1, ""),
    ],
)
def test_v5_with_no_difficulty_says_what_is_possible(thrown, hunger, successes, outcome):
    result = v5.roll(len(thrown), hunger, None, showing(*thrown))

    assert (result.successes, result.outcome) == (successes, outcome)


def test_a_v5_pool_is_at_least_one_die_and_a_win_at_least_one_success():
    assert odds(1, lambda die: v5.roll(-2, 0, 0, die)) == {"Win": 5, "Total failure": 5}


def test_willpower_rerolls_up_to_three_dice_and_never_hunger():
    faces = v5.roll(5, 1, 4, showing(2, 3, 4, 10, 1)).faces

    result = v5.reroll(faces, {0, 2}, 4, showing(10, 5))

    assert ([f.value for f in result.faces], result.outcome) == ([10, 3, 5, 10, 1], "Critical win")
    for places in [set(), {4}, {0, 1, 2, 3}, {9}]:
        with pytest.raises(BadRoll):
            v5.reroll(faces, places, 4, showing())


def test_v5_checks():
    assert odds(1, v5.rouse)["Hunger rises"] == 5
    assert odds(2, lambda die: v5.rouse(die, with_reroll=True))["Hunger rises"] == 25
    assert odds(2, lambda die: v5.remorse(7, 1, die))["Humanity falls"] == 25
    assert odds(1, lambda die: v5.remorse(7, 5, die))["Humanity falls"] == 5
    assert odds(3, lambda die: v5.frenzy(1, 8, 1, die)) == {"Frenzy": 125, "Frenzy resisted": 875}
    assert [v5.surge_dice(potency) for potency in range(11)] == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


@pytest.mark.parametrize("difficulty", range(2, 11))
@pytest.mark.parametrize("pool", [1, 2, 3])
def test_a_v20_botch_is_no_succeeding_die_and_a_one(pool, difficulty):
    botches = odds(pool, lambda die: v20.roll(pool, difficulty, die))["Botch"]

    assert botches == (difficulty - 1) ** pool - (difficulty - 2) ** pool


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"Success": 25 + 40, "Failure": 16 + 10, "Botch": 9}),
        ({"specialty": True}, {"Success": 25 + 40 + 2, "Failure": 16 + 8, "Botch": 9}),
        ({"willpower": True}, {"Success": 100}),
        ({"ignores_ones": True}, {"Success": 75, "Failure": 25}),
    ],
)
def test_v20_two_dice_at_six(options, expected):
    assert odds(2, lambda die: v20.roll(2, 6, die, **options)) == expected


@pytest.mark.parametrize(("success", "failures"), [(8, 7**3), (9, 8**3)])
def test_v6_counts_from_the_chronicles_success_number(success, failures):
    assert odds(3, lambda die: v6.roll(3, success, 1, die))["Failure"] == failures
