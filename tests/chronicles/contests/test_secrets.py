"""What a contest tells players of an NPC, and of a secret roll."""

import re
from dataclasses import replace

import pytest

from chronicles.sheets.books import V20
from chronicles.sheets.kit import Modifier, SavedRoll
from tests.cast import Cast
from tests.chronicles.contests.scenes import DAMAGE, PISTOL, exchange, npc
from tests.chronicles.rolls.test_rolls import now
from tests.chronicles.sheets.examples import make
from tests.dice import loaded
from tests.fecht.scenes import types


@pytest.mark.parametrize("npc_attacks", [True, False])
def test_players_read_the_same_whatever_an_npcs_pool_weapon_soak_and_track(db, npc_attacks):
    def seen(name, size, soak):
        cast = Cast("v20")
        blade = SavedRoll(name, "Dexterity + Melee", damage=str(size), damage_kind="lethal")
        anton = make(cast, "Anton", cast.player, book=V20, Dexterity=2, is_mortal=True)
        armour = [Modifier(f"{name} mail", armour={"bashing": soak})]
        thug = npc(
            cast,
            book=V20,
            pools={"Physical": size},
            saved_rolls=[blade],
            modifiers=armour,
            Health=size + 6,
        )
        if npc_attacks:
            dice = [7, *[2] * (size - 1), 2, 2, 7, *[2] * (size - 1)]
            exchange(cast.storyteller, thug, cast.player, anton, *dice)
        else:
            dice = [7, 7, *[2] * size, 7, 7, *[7 if soak else 2] * ((size + 1) // 2 + soak)]
            exchange(cast.player, anton, cast.storyteller, thug, *dice)
        pages = [cast.player.page()]
        cast.storyteller.presses("offer.apply", offer=DAMAGE.get(table=cast.table))
        pages.append(cast.player.page())
        return [re.sub(r"\s+", " ", page.get_text(" ")) for page in pages]

    assert seen("Axe", 2, 0) == seen("Sword", 5, 2)


@pytest.mark.parametrize("npc_attacks", [True, False])
def test_a_wound_reads_the_same_from_a_heavy_weapon_a_wide_margin_or_a_tie(db, npc_attacks):
    def seen(weapon, successes):
        cast, dice = Cast("v5"), [*[7] * successes, *[2] * (5 - successes)]
        blade = SavedRoll("Blade", "Dexterity + Melee", damage=str(weapon), damage_kind="weapon")
        mara = make(cast, "Mara", cast.player, is_mortal=True, Health=9)
        thug = npc(cast, pools={"Physical": 5}, saved_rolls=[blade], is_mortal=True)
        sides = [(cast.storyteller, thug, "Blade", dice), (cast.player, mara, "Fight back", [7])]
        if not npc_attacks:
            sides = [(cast.player, mara, "Brawl", [7]), sides[0]]
        (first, attacker, attack, thrown), (second, defender, defence, answered) = sides
        with loaded(*thrown, *answered):
            first.presses("contest.start", character=attacker, target=defender, move=attack)
            pages = [cast.player.page()]
            second.presses("contest.answer", contest=cast.table.contests.get(), move=defence)
        pages.append(cast.player.page())
        cast.player.presses("offer.apply", offer=DAMAGE.get(character=mara))
        card = cast.player.reads("contests")
        for offer in DAMAGE.filter(character=thug):
            cast.storyteller.presses("offer.apply", offer=offer)
        pages.append(cast.player.page())
        assert now(mara).damage == {"Health": {"aggravated": 4}}
        return [card, *(re.sub(r"\s+", " ", page.get_text(" ")) for page in pages)]

    assert seen(0, 5) == seen(2, 3) == seen(3, 1)


def test_players_see_an_npcs_successes_and_the_margin_where_it_does_no_damage(cast, mara, thug):
    exchange(cast.player, mara, cast.storyteller, thug, 6, 7, 8, 9, 2)

    assert "1 success" in cast.other_player.reads("contests")
    assert "Mara wins by 2. Thug is hit." in cast.other_player.reads("contests")


def test_the_fechts_board_does_not_show_the_successes_of_an_npcs_weapon(cast, mara):
    npc(cast, saved_rolls=[replace(PISTOL, name="Luger")])
    types(
        cast.storyteller, "!fechtstart", '!phase {"initVal": 1}', "!join @Anna A", "!join @Thug B"
    )
    types(cast.storyteller, "!turn @Thug", "!r @Thug Fire: luger", "!endturnall")
    types(cast.storyteller, "!turn @Mara", "!rp @Mara 1 Duck: dex + athletics", "!endturnall")

    with loaded(6, 7, 8, 9, 2):
        types(cast.storyteller, "!res")

    page = cast.player.page().get_text(" ").casefold()
    assert "1 success" in page
    assert "3 successes" not in page
    assert "luger" not in page


def test_a_secret_roll_in_a_contest_shows_the_others_only_who_won(cast, mara, thug):
    cast.storyteller.presses("roll.keep-secret", secret="on")

    exchange(cast.storyteller, thug, cast.player, mara, 6, 7, 8, 2, 2)

    assert "Thug Storyteller only" in cast.player.reads("contests")
    assert "Thug hits. " in cast.player.reads("contests")
