import pytest

from chronicles.sheets.books import DARK_AGES, V5, V6, V20
from chronicles.sheets.damage import Boxes
from chronicles.sheets.names import MissingTrait, UnknownTrait
from chronicles.sheets.rules import copy_name
from tests.chronicles.sheets.examples import sheet

KINDS = {"s": "superficial", "a": "aggravated", "b": "bashing", "l": "lethal"}


@pytest.mark.parametrize(
    ("typed", "trait"),
    [
        ("DEX", "Dexterity"),
        ("animal  ken", "Animal Ken"),
        ("animalken", "Animal Ken"),
        ("str", "Strength"),
        ("stree", "Streetwise"),
        ("thin blood", "Thin-Blood Alchemy"),
        ("hav", "Haven"),
    ],
)
def test_a_name_forgives_case_spacing_and_abbreviation(typed, trait):
    assert sheet(Haven=1).find(typed) == trait


@pytest.mark.parametrize(
    ("book", "typed", "message"),
    [
        (V5, "dexterty", "Did you mean Dexterity?"),
        (V5, "per", "could be Performance or Persuasion"),
        (V20, "composure", "this V20 sheet has no Composure"),
        (DARK_AGES, "firearms", "this Dark Ages sheet has no Firearms"),
        (V6, "brawl", "this V6 sheet has no Brawl"),
    ],
)
def test_an_unknown_name_says_what_was_near(book, typed, message):
    with pytest.raises(UnknownTrait, match=message):
        sheet(book=book).find(typed)


def test_a_trait_never_raised_is_0_and_one_that_the_book_lacks_is_missing():
    assert sheet(book=V20).pool(["Wits", "Celerity"]).working == "Wits 1 + Celerity 0"
    with pytest.raises(MissingTrait):
        sheet(book=V20).pool(["Composure", "Awareness"])


@pytest.mark.parametrize(
    ("traits", "working"),
    [
        (["Composure", "Insight"], "Social pool 3"),
        (["Brawl", "Wits"], "Mental pool 2"),
        (["Composure", "Awareness"], "Awareness pool 6"),
        (["Brawl"], "Physical pool 5"),
    ],
)
def test_a_stat_block_answers_with_an_exception_or_its_first_attributes_pool(traits, working):
    pools = {"Physical": 5, "Social": 3, "Mental": 2, "Awareness": 6}

    assert sheet(pools=pools).pool(traits).working == working


def test_v5_tracks_follow_the_attributes_unless_the_sheet_overrides_them():
    tracks = sheet(Stamina=2, Composure=3, Resolve=4).tracks

    assert (tracks["Health"].length, tracks["Willpower"].length) == (5, 7)
    assert sheet(Stamina=2, Health=9).tracks["Health"].length == 9


@pytest.mark.parametrize(
    ("book", "before", "blow", "after", "beyond"),
    [
        (V5, "ssss.", "sss", "aasss", 0),
        (V5, "ss...", "a", "ass..", 0),
        (V5, "asss", "aa", "aaas", 0),
        (V5, "aas", "sss", "aaa", 2),
        (V20, "bb.....", "l", "lbb....", 0),
        (V20, "llbbbbb", "bb", "llllbbb", 0),
        (V20, "llllllb", "aa", "aalllll", 0),
        (V20, "llllllb", "bbb", "lllllll", 2),
        (V20, "bbbbbbb", "l", "bbbbbbb", 1),
    ],
)
def test_damage_marks_a_track_by_its_books_rules(book, before, blow, after, beyond):
    boxes = Boxes(book.tracks[0], len(before), tuple(KINDS[m] for m in before.strip(".")))

    boxes, left_over = boxes.take(KINDS[blow[0]], len(blow))

    drawn = "".join(mark[0] for mark in boxes.marks) + "." * boxes.empty
    assert (drawn, left_over) == (after, beyond)


def test_only_the_worst_v20_level_counts():
    wounds = [sheet(book=V20, damage={"Health": {"lethal": n}}).wound for n in range(1, 7)]

    assert [wound.dice for wound in wounds] == [0, -1, -1, -2, -2, -5]


def test_a_full_track_impairs_its_own_pools_and_all_aggravated_is_torpor_or_death():
    hurt = sheet(damage={"Health": {"superficial": 4}})
    shaken = sheet(damage={"Willpower": {"superficial": 2}})
    fallen = {"damage": {"Health": {"aggravated": 4}}}

    assert [bool(hurt.penalty([t])) for t in ("Strength", "Charisma", "Wits")] == [1, 0, 0]
    assert [bool(shaken.penalty([t])) for t in ("Strength", "Charisma", "Wits")] == [0, 1, 1]
    assert sheet(**fallen).state("Health") == "Torpor"
    assert sheet(**fallen, is_mortal=True).state("Health") == "Dead"


def test_a_copy_takes_the_next_free_number():
    assert copy_name("Thug", ["Thug"], 60) == "Thug 2"
    assert copy_name("Thug 2", ["Thug", "thug 2"], 60) == "Thug 3"
    assert len(copy_name("x" * 60, [], 60)) <= 60
