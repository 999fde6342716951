import random

import pytest
from django.core.management import CommandError, call_command

from fecht import rules
from fecht.manoeuvres.rules import Declaration
from fecht.phases.rules import Override, Phase
from fecht.rules import Position
from fecht.sorting import Scheme, Slot

ORDERS = [
    "-3 -2.2 -2.1 -2 -1 0 1 1.1 1.2 2 2.1 3 4 4.1",
    "1 1.1 1.2 2 2.1 3 4 4.1 0 -1 -2 -2.1 -2.2 -3",
    "4 4.1 3 2 2.1 1 1.1 1.2 0 -1 -2 -2.1 -2.2 -3",
    "4 4.1 3 2 2.1 1 1.1 1.2 0 -3 -2 -2.1 -2.2 -1",
]


def sort(scheme, *values):
    return call_command("phases", "sort", str(int(scheme)), "--", *values)


@pytest.mark.parametrize("scheme", Scheme)
def test_a_scheme_gives_its_order_from_any_other_for_slots_and_initiatives(scheme):
    wanted = ORDERS[scheme].split()
    for seed in range(10):
        values = random.Random(seed).sample(wanted, len(wanted))

        assert sort(scheme, *values) == ORDERS[scheme]
        assert sorted(values, key=lambda value: scheme.rank_number(float(value))) == wanted


def test_the_tenth_reply_follows_the_ninth_but_decimals_stay_decimals():
    assert sort(2, "2.10", "2.9", "2.1") == "2.1 2.9 2.10"
    assert sort(0, "1.1", "0.5", "1.05", "-0.5", "0") == "-0.5 0 0.5 1.05 1.1"
    assert rules.next_slot(Phase(), [Slot(2), Slot(2, 9)], 1, reply_to=2) == Slot(2, 10)


@pytest.mark.parametrize(("scheme", "value", "said"), [(4, "1", "SCHEME"), (0, "two", "“two”")])
def test_sorting_refuses_what_is_no_scheme_or_no_number(scheme, value, said):
    with pytest.raises(CommandError, match=said):
        sort(scheme, value)


@pytest.mark.parametrize(
    ("settings", "side", "reaction", "value"),
    [
        ({}, 2, 3, 7),
        ({"fixed_initiative": 5}, 2, 3, 5),
        ({"fixed_initiative": 5, "by_side": Override.OR_KEEP}, 2, 3, 2),
        ({"fixed_initiative": 5, "by_side": Override.OR_KEEP}, None, 3, 5),
        ({"fixed_initiative": 5, "by_side": Override.OR_ZERO}, None, 3, 0),
        ({"by_side": Override.OR_ZERO, "by_reaction": Override.OR_KEEP}, 2, 3, 3),
        ({"by_side": Override.OR_ZERO, "by_reaction": Override.OR_KEEP}, 2, None, 2),
        ({"by_reaction": Override.OR_KEEP}, 2, 0, 0),
        ({"by_reaction": Override.OR_ZERO}, 2, None, 0),
    ],
)
def test_overrides_apply_in_order(settings, side, reaction, value):
    assert rules.place(Phase(**settings), 7, side=side, reaction=reaction, lot=0).value == value


def ladder(phase, **rolls):
    places = {
        name: rules.place(phase, roll, side=None, reaction=None, lot=-lot)
        for lot, (name, roll) in enumerate(rolls.items())
    }
    return " ".join("".join(turn) for turn in rules.ladder(phase, places))


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("fixed", [1, -1])
def test_imposed_ties_are_split_by_the_whole_absolute_roll_with_the_lower_first(scheme, fixed):
    phase = Phase(fixed_initiative=fixed, splits_ties=True, turn_order=scheme)

    assert ladder(phase, a=10, b=-9, c=2.5, d=2) == "dc b a"


def test_equals_share_a_turn_or_go_by_lot_and_zero_is_left_out_unless_wanted():
    rolls = {"a": 1, "b": 1, "c": 0, "d": -1}

    assert ladder(Phase(), **rolls) == "d ba"
    assert ladder(Phase(single_turns=True, includes_zero=True), **rolls) == "d c b a"


def test_negative_slots_count_on_with_the_others():
    assert rules.next_slot(Phase(negative_slots=True), [Slot(1), Slot(-2)], -4) == Slot(-3)
    assert rules.next_slot(Phase(), [Slot(1)], -4) == Slot(2)


def test_phases_wrap_into_rounds():
    assert Position(0, 1).following(3) == (1, 1)
    assert Position(1, 3).following(3) == Position(1, 2).forward_to(1) == (2, 1)
    assert (Position(2, 1).preceding(3), Position(1, 1).preceding(3)) == ((1, 3), None)
    assert Position(1, 2).way_to(Position(2, 1), 3) == [(1, 3), (2, 1)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Wait", ("Wait", "", "", False)),
        ("!r Cut: 1d6+3", ("Cut", "1d6+3", "", False)),
        ("Wait # aim: low", ("Wait", "", "aim: low", False)),
        ("Cut:5d10>=6 # high \\s", ("Cut", "5d10>=6", "high", True)),
    ],
)
def test_a_manoeuvre_is_a_label_a_roll_and_a_comment(text, parts):
    assert Declaration.read(text) == Declaration(*parts)
