import pytest

from tabletwin.games.reading import english as en


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("a knife", "two knives"),
        ("a child", "two children"),
        ("a wolf", "two wolves"),
        ("an hour", "two hours"),
        ("a die", "two dice"),
        ("a bonus", "two bonuses"),
        ("a mine", "two mines"),
        ("a unit", "two units"),
        ("an 8 card", "two 8 cards"),
        ("a man of the watch", "two men of the watch"),
    ],
)
def test_a_noun_is_counted_from_either_of_its_forms(one, two):
    for label in (one.partition(" ")[2], two.partition(" ")[2]):
        assert (en.a(en.singular(label)), en.counted(2, label)) == (one, two)
