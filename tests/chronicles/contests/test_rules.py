import pytest

from chronicles.contests import rules
from chronicles.contests.rules import Choice, Rolled
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result
from chronicles.rolls.rules import gather
from chronicles.sheets.books import DARK_AGES, V6, V20
from chronicles.sheets.books.v20 import soak
from chronicles.sheets.kit import Modifier, SavedRoll
from tests.chronicles.sheets.examples import sheet
from tests.dice import showing

DODGE, POWER = SavedRoll("Dodge", "Dexterity"), SavedRoll("Mesmerize", "Manipulation")
MORTAL = {"is_mortal": True}
VEST = Modifier("Vest", -1, ["Dexterity"], {"bashing": 3, "lethal": 3})


def weapon(damage, kind, pool="Dexterity + Melee"):
    return SavedRoll("Weapon", pool, damage=damage, damage_kind=kind)


def rolled(move, successes=1):
    traits = tuple(move.pool.split(" + "))
    return Rolled(move=move, traits=traits, result=Result(faces=(), total=0, successes=successes))


def settle(attacker, attack, defender, defence, *dice):
    die = showing(*dice)
    settled = rules.settle(attacker, rolled(*attack), defender, rolled(*defence), die)
    assert not die.left
    blows = {("attacker" if b.on_attacker else "defender", b.track): b.marks for b in settled.blows}
    return settled.attacker_wins, blows


def wound(**marks):
    return {("defender", "Health"): marks}


PISTOL, KNIFE, FISTS = weapon("2", "weapon"), weapon("1", "weapon"), weapon("", "superficial")


@pytest.mark.parametrize(
    ("attack", "defence", "victim", "wins", "blows"),
    [
        ((PISTOL, 5), (DODGE, 2), {}, True, wound(superficial=3)),
        ((PISTOL, 5), (DODGE, 2), MORTAL, True, wound(aggravated=5)),
        (
            (PISTOL, 5),
            (DODGE, 2),
            MORTAL | {"modifiers": [Modifier("Vest", armour={"aggravated": 2})]},
            True,
            wound(superficial=2, aggravated=3),
        ),
        ((FISTS, 4), (DODGE, 1), MORTAL, True, wound(superficial=3)),
        ((weapon("1", "aggravated"), 3), (DODGE, 1), {}, True, wound(aggravated=3)),
        ((PISTOL, 2), (DODGE, 2), {}, True, wound(superficial=1)),
        ((PISTOL, 0), (DODGE, 0), {}, False, {}),
        ((PISTOL, 1), (DODGE, 4), {}, False, {}),
        ((FISTS, 1), (KNIFE, 4), {}, False, {("attacker", "Health"): {"superficial": 2}}),
        (
            (PISTOL, 3),
            (KNIFE, 3),
            MORTAL,
            None,
            wound(aggravated=3) | {("attacker", "Health"): {"superficial": 1}},
        ),
        (
            (weapon("", "social"), 4),
            (DODGE, 1),
            {},
            True,
            {("defender", "Willpower"): {"superficial": 3}},
        ),
        ((POWER, 4), (KNIFE, 5), {}, False, {}),
    ],
)
def test_v5_settles_a_conflict(attack, defence, victim, wins, blows):
    assert settle(sheet(), attack, sheet(**victim), defence) == (wins, blows)


@pytest.mark.parametrize("book", [V20, DARK_AGES])
@pytest.mark.parametrize(
    ("move", "successes", "victim", "damage_dice", "soak_dice", "blows"),
    [
        (weapon("2", "lethal"), 3, {}, [6, 7, 1], [6, 1], wound(lethal=1)),
        (weapon("2", "lethal"), 2, MORTAL, [6, 7], [], wound(lethal=2)),
        (weapon("4", "bullet"), 2, {}, [6, 7, 8, 9], [6, 2], wound(bashing=1)),
        (weapon("4", "bullet"), 2, MORTAL, [6, 7, 8, 9], [], wound(lethal=4)),
        (
            weapon("Strength + 1", "aggravated"),
            2,
            {"Fortitude": 1},
            [6] * 4,
            [2],
            wound(aggravated=4),
        ),
        (weapon("Strength", "bashing"), 2, MORTAL, [6] * 3, [6, 2], wound(bashing=2)),
        (weapon("1", "lethal"), 2, {"pools": {"Physical": 5}}, [6], [6, 6, 6], wound()),
        (weapon("1", "lethal"), 2, {}, [1], [], wound()),
        (weapon("4", "lethal"), 1, {}, [], [], {}),
    ],
)
def test_v20_rolls_damage_and_soak(book, move, successes, victim, damage_dice, soak_dice, blows):
    hurt = {"Health": {"lethal": 5}}
    attacker = sheet(book=V20, Strength=2, Potence=1, damage=hurt)
    defender = sheet(
        book=book, **({} if "pools" in victim else {"Stamina": 2}), **victim, damage=hurt
    )

    found = settle(attacker, (move, successes), defender, (DODGE, 1), *damage_dice, *soak_dice)

    assert found[1] == blows


def test_soak_is_stamina_fortitude_and_armour_by_kind():
    tour = sheet(book=V20, Stamina=2, Fortitude=1, modifiers=[VEST])

    assert [soak(tour, kind).size for kind in ("bashing", "lethal", "aggravated")] == [6, 6, 1]


@pytest.mark.parametrize(("mine", "theirs", "wins"), [(3, 1, True), (1, 3, False), (2, 2, None)])
def test_v6_and_a_mixed_table_compare_successes_and_leave_the_damage(mine, theirs, wins):
    six = sheet(book=V6)

    assert settle(six, (POWER, mine), six, (DODGE, theirs)) == (wins, {})
    assert settle(sheet(), (PISTOL, mine), six, (DODGE, theirs)) == (
        wins,
        {("defender", "Health"): None} if wins else {},
    )


@pytest.mark.parametrize(
    ("defender", "attack", "defence"),
    [
        ({"Brawl": 3}, weapon("2", "weapon", "Composure + Firearms"), "Dodge"),
        ({"Brawl": 3}, KNIFE, "Fight back"),
        ({"Athletics": 3}, KNIFE, "Dodge"),
        ({"Melee": 3, "saved_rolls": [KNIFE]}, FISTS, "Weapon"),
        ({}, POWER, "Resist"),
        ({}, SavedRoll("Sneak", "Dexterity + Stealth"), "Notice"),
        ({}, SavedRoll("Race", "Dexterity + Drive"), "The same pool"),
        ({"damage": {"Health": {"aggravated": 4}}}, KNIFE, "No defence"),
        ({"book": V20, "Melee": 2}, KNIFE, "Parry"),
        ({"book": V20, "damage": {"Health": {"lethal": 6}}}, KNIFE, "No defence"),
        ({"book": V6}, POWER, "The same pool"),
    ],
)
def test_the_defender_is_offered_a_sensible_defence(defender, attack, defence):
    assert rules.defences(sheet(**defender), sheet(), rolled(attack))[0].name == defence


def test_a_split_shares_out_the_smaller_pool():
    anton = sheet(book=V20, Dexterity=4, Melee=3, Athletics=1)
    dodge = SavedRoll("Dodge", "Dexterity + Athletics")
    intent = Choice.plain(KNIFE, anton).intent

    split, kept = rules.with_extras(Choice(move=KNIFE, intent=intent, split_with=dodge), anton)
    rest, _ = rules.with_extras(Choice.plain(dodge, anton), anton, left_over=kept)

    assert [gather(each, anton)[1].size for each in (split, rest)] == [3, 2]
    with pytest.raises(BadRoll, match="5 to share"):
        rules.with_extras(Choice(move=KNIFE, intent=intent, split_with=dodge, dice=5), anton)
