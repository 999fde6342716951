import pytest
from django.urls import reverse

from chronicles.rolls import rules
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import DARK_AGES, V6, V20
from chronicles.sheets.kit import Modifier
from tests.chronicles.sheets.examples import make, sheet
from tests.dice import loaded

VEST = Modifier("Vest", -1, ["Dexterity"], {"bashing": 3})
QUICK = {"book": V20, "Strength": 2, "Dexterity": 3, "Potence": 2, "Celerity": 1}
CHARMING = {"modifiers": [Modifier("Beautiful", 1, ["Social"])]}
BLOCK = {"is_npc": True, "pools": {"Physical": 5, "Social": 4}}


@pytest.mark.parametrize(
    ("given", "intent", "working"),
    [
        (
            {"Manipulation": 2, "Dominate": 2, "Blood_Potency": 10},
            Intent("man + dominate"),
            "Manipulation 2 + Dominate 2 + Blood Potency 5",
        ),
        ({"Blood_Potency": 10}, Intent("man + persuasion"), "Manipulation 1 + Persuasion 0"),
        ({"Blood_Potency": 4}, Intent("auspex", without=["Blood Potency"]), "Auspex 0"),
        ({"Blood_Potency": 4, **BLOCK}, Intent("man + dominate"), "Social pool 4"),
        (QUICK, Intent("str + brawl"), "Strength 2 + Brawl 0 + Potence 2"),
        (QUICK | {"book": DARK_AGES}, Intent("dex + ride"), "Dexterity 3 + Ride 0 + Celerity 1"),
        (QUICK, Intent("dex + celerity"), "Dexterity 3 + Celerity 1"),
        (QUICK | BLOCK, Intent("str + brawl"), "Physical pool 5"),
        (QUICK | {"modifiers": [VEST]}, Intent("dex"), "Dexterity 3 + Celerity 1 - Vest 1"),
        (
            QUICK | {"damage": {"Health": {"lethal": 4}}, "modifiers": [Modifier("Ill", -1)]},
            Intent("str + 1", ignores_ones=True),
            "Strength 2 + 1 + Potence 2",
        ),
        (
            {"book": V20, "damage": {"Health": {"lethal": 7}}},
            Intent("wits", without=["Incapacitated"]),
            "Wits 1",
        ),
        (CHARMING, Intent("cha + drive"), "Charisma 1 + Drive 0 + Beautiful 1"),
        (CHARMING, Intent("wits + etiquette"), "Wits 1 + Etiquette 0"),
        ({"book": V6, "modifiers": [Modifier("Ill", -1, is_on=False)]}, Intent("wits"), "Wits 1"),
    ],
)
def test_a_pool_has_every_die_that_its_book_gives_it_by_name(given, intent, working):
    assert rules.gather(intent, sheet(**given))[1].working == working


def test_blood_potency_adds_its_tables_dice_to_a_discipline():
    pools = [rules.gather(Intent("auspex"), sheet(Blood_Potency=n))[1] for n in range(11)]

    assert [pool.size for pool in pools] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_conditions_and_flaws_carry_modifiers_that_one_roll_can_leave_out(cast):
    mara = make(cast, "Mara", cast.player, Dexterity=5)
    put = {"character": mara, "ends": "hand", "dice": -1}
    cast.player.presses("condition.put", name="Dazed", pools="physical", **put)
    cast.storyteller.presses("condition.put", name="Cursed", hidden="on", **put)
    cast.player.presses(
        "sheet.add-trait", character=mara, name="Limp", dots=1, kind="flaw", dice=-1, pools="dex"
    )
    picked = {"character": mara.pk, "traits": ["Dexterity"], "with-switches": ""}

    foretold = cast.player.client.get(reverse("pool", args=[cast.table.pk]), picked).json()
    with loaded(2, 2, 2):
        cast.player.presses("roll.pool", character=mara, traits=["Dexterity"], without=["Dazed"])

    assert foretold["switches"] == [["Limp", -1], ["Dazed", -1], ["Circumstances", -1]]
    assert cast.player.reads("feed").endswith("Dexterity 5 - Limp 1 - Circumstances 1")
    assert "Flaws Limp" in cast.player.reads("sheet")
    assert "Cursed" not in cast.player.html()


def test_a_modifier_on_an_unknown_trait_is_refused_beside_its_field(cast):
    mara = make(cast, "Mara", cast.player)

    reply = cast.player.tries("sheet.add-modifier", character=mara, name="X", dice=1, pools="wots")

    assert "Did you mean Wits?" in reply.errors["pools"][0]
