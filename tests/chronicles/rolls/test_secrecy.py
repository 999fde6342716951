"""No roll of any sort shows a player an NPC's dots, or ignores Storyteller only."""

import re

import pytest

from chronicles.rolls.models import LastRoll, RollRequest
from chronicles.sheets import actions
from chronicles.sheets.books import V20
from fecht.course.models import Fecht
from tests.cast import Cast
from tests.chronicles.sheets.examples import make
from tests.fecht.scenes import refused, types

TELLING = ["(str + brawl)", "str * 1", "(str)d1", "(str)d10>=1", "str * 10 + 1d6", "str + 0d6"]
REACTING = '{"initVal": 1, "reactOnly": 1, "reacts": ["🔥"], "reactsM": ["Lunge: ROLL"]}'
WAYS = {
    "typed": ["/roll Boss: ROLL"],
    "a manoeuvre": [
        "!fechtstart",
        "!join @Boss A",
        "!p >",
        "!t",
        "!r Hit: ROLL",
        "!endturnall",
        "!res",
    ],
    "inline": ["!fechtstart", "!join @Boss A", "!say I roar !`ROLL`"],
    "an initiative": ["!fechtstart", "!phase {}", "!join @Boss A", "!init ROLL", "!p >"],
    "a reaction": [
        *("!fechtstart", f'!phase [{REACTING}, {{"initReact": 1}}]', "!join @Boss A", "!p >"),
        *("!t", "!pick 🔥", "!res", "!p >"),
    ],
}


def npc(cast, **sheet):
    boss = make(cast, "Boss", is_npc=True, **sheet)
    actions.bring_in(boss)
    return boss


@pytest.mark.parametrize(
    ("way", "roll"), [*((way, TELLING[0]) for way in WAYS), *(("typed", r) for r in TELLING[1:])]
)
def test_a_player_reads_the_same_whatever_the_npcs_dots(db, way, roll):
    def page(strength):
        cast = Cast()
        npc(cast, Strength=strength, Brawl=2)
        types(cast.storyteller, *(line.replace("ROLL", roll) for line in WAYS[way]))
        if way != "an initiative":
            assert f"Strength {strength}" in cast.storyteller.reads("feed")
        return re.sub(r"\s+", " ", cast.player.page().get_text(" "))

    assert page(2) == page(5)


@pytest.mark.parametrize("roll", ["str + brawl", "str + 1d10", "(str)d10>=6", "2d6", "(3 + 4)"])
def test_an_npcs_roll_that_the_dice_decide_is_still_shown(cast, roll):
    npc(cast, Strength=3)

    types(cast.storyteller, f"/roll Boss: {roll} # a swing")

    assert "a swing" in cast.player.reads("feed")


def test_a_player_who_is_game_master_is_not_told_why_an_npc_cannot_roll(db):
    cast = Cast("v20")
    boss = npc(cast, book=V20, Strength=3)
    types(cast.storyteller, "!fechtstart", "!phase {}", "!join @Boss A", "!init 1", "!p >", "!t")
    types(cast.storyteller, "!r Hit: str", "!endturnall")
    Fecht.objects.update(game_master=cast.player.member)
    actions.hurt(boss, "Health", "lethal", 6)

    assert "Strength 3" in refused(cast.storyteller, "!res")
    assert "Strength" not in refused(cast.player, "!res")


def test_storyteller_only_holds_for_every_roll_until_it_is_turned_off(live, cast):
    mara = make(cast, "Mara", cast.player, Wits=3, Hunger=5, Resolve=3, Dexterity=5, Stealth=3)
    other = make(cast, "Una", cast.player)
    cast.storyteller.presses("roll.ask", text="wits", characters=[mara])
    types(cast.player, "/roll Mara: dex + stealth")
    anna, before = cast.player, cast.other_player.reads("feed")

    anna.presses("roll.keep-secret", secret="on")
    anna.presses("roll.reroll", roll=LastRoll.objects.get(), dice=[0])
    anna.presses("sheet.open", character=other, editing="on")
    anna.presses("sheet.open", character=mara)
    anna.presses("roll.pool", character=mara, traits=["Wits"], surge="on")
    anna.presses("roll.check", character=mara, check="rouse")
    anna.presses("roll.answer", request=RollRequest.objects.get())
    types(anna, "/roll wits", "/roll 1d6", "/roll frenzy")

    assert cast.other_player.reads("feed") == before
    assert anna.reads("feed").count("Storyteller only") == 8
    assert anna.page().select_one("#panel-sheet [name=secret]").has_attr("checked")
    anna.presses("roll.keep-secret")
    types(anna, "/roll 1d6 # in the open")
    assert "in the open" in cast.other_player.reads("feed")


def test_storyteller_only_holds_for_plain_dice_and_for_rolls_in_speech(cast):
    cast.storyteller.presses("roll.keep-secret", secret="on")

    types(cast.storyteller, "/roll 6", "!s It takes !`1d6` hours")

    assert cast.player.reads("feed").endswith("It takes [?] hours")
    assert not cast.player.page().select(".line.roll")


def test_a_whispered_fecht_command_rolls_in_secret(cast):
    types(cast.storyteller, "!fechtstart", "!phase {}", "!join:Orc A", "!p >")

    for line in ["!init 1d6", "!init-t 1d6"]:
        cast.storyteller.presses("feed.say", text=line, whisper_with=cast.player.member)
    types(cast.storyteller, "!t", "!r Hit: 1d6", "!endturnall")
    cast.storyteller.presses("feed.say", text="!res", whisper_with=cast.player.member)

    assert len(cast.storyteller.page().select(".line.roll")) == 3
    assert not cast.other_player.page().select(".line.roll, .fecht-outcome")
