import json
import random
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from chronicles.dice import chance, notation
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result
from tests.dice import loaded, showing


@pytest.mark.parametrize(
    ("text", "thrown", "total", "successes"),
    [
        ("1d6+3", [4], 7, None),
        (" 2 D 6 \u2212 1 [fire]", [4, 5], 8, None),
        ("3d10>=7", [6, 7, 10], 23, 2),
        ("3d10 > 7", [6, 7, 10], 23, 1),
        ("3d10<7", [6, 7, 10], 23, 1),
        ("2d10>=7+2", [6, 7], 15, 3),
        ("3d10>=6f1", [1, 1, 6], 8, -1),
        ("4d6kh3", [1, 5, 3, 6], 14, None),
        ("4d6dl1", [1, 5, 3, 6], 14, None),
        ("4d6d1", [1, 5, 3, 6], 14, None),
        ("4d6dh1", [1, 5, 3, 6], 9, None),
        ("2d20kl", [17, 4], 4, None),
        ("2d6kh5", [1, 2], 3, None),
        ("3d6!", [6, 6, 2, 1, 3], 18, None),
        ("2d6!!kh1", [6, 2, 5], 8, None),
        ("1d6!p", [6, 6, 2], 12, None),
        ("1d6!>4", [5, 4], 9, None),
        ("2d10>=8!", [10, 8, 3], 21, 2),
        ("2d6r<2", [1, 1, 2, 5], 7, None),
        ("1d6ro<3", [1, 2], 2, None),
        ("2d6sd", [1, 2], 3, None),
        ("4dF", [1, 2, 3, 3], 1, None),
        ("d%", [100], 100, None),
        ("(1d4)d6", [2, 3, 4], 7, None),
        ("1d(2*4)", [8], 8, None),
        ("floor(1d20/2)", [7], 3, None),
        ("ceil(1d20/2)", [7], 4, None),
        ("round(1d20/2)", [5], 3, None),
        ("abs(1-1d6)", [6], 5, None),
        ("1d20/2", [7], 3.5, None),
        ("-2+3*4", [], 10, None),
        ("0d6", [], 0, None),
        ("3d10cs>=6", [5, 6, 10], 21, 2),
        ("3d10CS>6", [5, 6, 10], 21, 1),
        ("2d6cs", [5, 6], 11, 1),
        ("3d10cs>=6df=1", [1, 6, 7], 14, 1),
        ("2d6x", [6, 6, 1, 3], 16, None),
        ("2d10x>=9cs>=8", [9, 8, 2], 19, 2),
        ("1d6xo", [6, 6], 12, None),
        ("1d6rr<3", [1, 2, 3], 3, None),
        ("3d6min2", [1, 2, 6], 10, None),
        ("3d6max4kh2", [6, 5, 1], 8, None),
        ("max(1d6, 1d8, 2) + min(1, 5)", [3, 7], 8, None),
        ("{1d8,1d6}kh1", [2, 5], 5, None),
        ("{2d6+1, 1d20}kl + 1", [3, 4, 9], 9, None),
        ("{1d6, 1d6, 4}>=4", [3, 5], 12, 2),
        ("{1d4, {1d6, 1d8}kh}dl1", [1, 2, 7], 7, None),
        ("5d6kh(2+2)", [1, 2, 3, 4, 5], 14, None),
        ("2d10>=(3+4)", [6, 7], 13, 1),
        ("1d6r!=6", [1, 5, 3, 6], 6, None),
        ("1d6!=5", [5, 6], 11, None),
        ("3d6kh2dl1", [1, 4, 6], 6, None),
        ("7", [], 7, None),
    ],
)
def test_notation_comes_to_its_total_and_successes(text, thrown, total, successes):
    die = showing(*thrown)

    result = notation.roll(text, die)

    assert (result.total, result.successes, die.left) == (total, successes, [])
    assert Result.from_json(json.loads(json.dumps(result.as_json()))) == result


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("5d10>6", "7 or more succeeds"),
        ("5d10<4", "3 or less succeeds"),
        ("5d10>=6f<3", "2 or less cancels a success"),
        ("2d6!>5", "6 or more explodes"),
        ("2d6r1", "1 is rerolled as often as it comes"),
        ("1d6r!=6", "anything but 6 is rerolled as often as it comes"),
        ("4d6kh2dl1", "keeps the highest 2, then of those drops the lowest 1"),
    ],
)
def test_the_working_says_what_other_tools_would_read_otherwise(text, reading):
    assert notation.roll(text, chance.practice_die()).working == f"{text} · {reading}"


def test_the_dice_of_a_dropped_member_of_a_group_are_drawn_as_dropped():
    faces = notation.roll("1d4 + {2d6, 1d8}kl1", showing(1, 3, 4, 5)).faces

    assert [face.worth for face in faces] == ["plain", "dropped", "dropped", "plain"]


def test_names_are_looked_up_wherever_a_number_can_stand():
    text = "(dex + animal ken)d10>=6 + dominate"

    result = notation.roll(text, showing(6, 2, 9), {"dex": 2, "animal ken": 1, "dominate": 4}.get)

    assert result.successes == 6
    assert notation.names_in(text) == ["dex", "animal ken", "dominate"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Say what to roll"),
        ("1001d6", "at most 1,000 dice"),
        ("1d1!", "never end"),
        ("1d6!>0", "never end"),
        ("1d6r<7", "never end"),
        ("1d2r1!", "never end"),
        ("1d6r<4r>3", "never end"),
        ("2d6x10", "To multiply, write"),
        ("1d6r!=7", "never end"),
        ("{4}kh3", "needs a comma"),
        ("{1, 2}!", "only kept, dropped or compared"),
        ("4d6kh(1/2)", "not 0.5"),
        ("1d0", "sides must be a whole number from 1"),
        ("1d9999999", "at most 1,000,000 sides"),
        ("(1/2)d6", "not 0.5"),
        ("1/0", "divides by zero"),
        ("2d6+", "ends too soon"),
        ("2d6 $ 3", "character 5"),
        ("5d10f1", "Failures need successes"),
        ("9" * 40, "go up to"),
        ("1+" * 200 + "1", "at most 300 characters"),
        ("wits", "no sheet"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause_before_a_die_is_thrown(text, cause):
    with pytest.raises(BadRoll, match=cause):
        notation.roll(text, showing())


@pytest.mark.parametrize("text", ["600d6+600d6", "1000d1000000!>1", "1000d1000000r>1"])
def test_the_handfuls_of_a_roll_share_its_limits(text):
    with pytest.raises(BadRoll, match="dice"):
        notation.check(text)


PIECES = [*"0123456789dDfF%!<>=+-*/() .krplhso[]İſ", "d6", "d10", "kh", "floor(", "999", ">="]
PIECES += ["{", "}", ",", "x", "cs", "!=", "min", "max(", "kh("]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_rolled_or_refused(text):
    seeded = random.Random(1)

    with suppress(BadRoll):
        assert abs(notation.roll(text, lambda n: seeded.randint(1, n)).total) <= notation.LARGEST


def test_the_deepest_nesting_that_fits_is_rolled():
    assert notation.roll("-" * 298 + "1", showing()).total == 1


def test_the_systems_die_shows_every_face_and_no_other():
    assert {chance.die(4) for _ in range(400)} == {1, 2, 3, 4}


def test_the_command_prints_a_line_a_roll_or_json():
    lines, data = StringIO(), StringIO()

    with loaded(1, 5, 3, 7, 9, 2, 8):
        call_command("roll", "3d6kh2", stdout=lines)
        call_command("roll", "2d10>=7", "--times", "2", "--json", stdout=data)

    assert lines.getvalue() == "8  [(1) 5 3]\n"
    assert json.loads(data.getvalue()) == {"totals": [16, 10], "successes": [2, 1]}
    with pytest.raises(CommandError, match="never end"):
        call_command("roll", "1d1!")
