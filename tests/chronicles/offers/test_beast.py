import pytest

from chronicles.members.models import Chronicle
from chronicles.offers.models import Offer
from chronicles.rolls.rules import Intent, gather
from chronicles.sheets.books import V20
from chronicles.sheets.kit import SavedRoll
from tests.cast import Cast
from tests.chronicles.offers.scenes import borne, now, offered, take
from tests.chronicles.sheets.examples import make
from tests.dice import loaded


@pytest.fixture
def v20(db):
    return Cast(Chronicle.Kind.V20)


def dice_for(character, pool):
    return gather(Intent(pool), now(character))[1].size


def test_a_failed_rouse_at_hunger_5_leads_by_offers_to_a_frenzy_that_feels_no_wounds(cast):
    mara = make(
        cast, "Mara", cast.player, Hunger=4, Strength=4, damage={"Health": {"superficial": 4}}
    )
    with loaded(2):
        cast.player.presses("roll.check", character=mara, check="rouse")
    assert offered(mara) == []
    with loaded(2):
        cast.player.presses("roll.check", character=mara, check="rouse")
    assert "frenzy test at difficulty 4" in cast.player.reads("offers")
    assert cast.other_player.reads("offers") == ""

    with loaded(9, 9, 9, 2):
        take(cast.player, mara, "frenzy-test")
    assert (offered(mara), borne(mara), dice_for(mara, "str")) == (["frenzy"], [], 2)
    take(cast.storyteller, mara, "frenzy")

    assert "Frenzy no wound penalty" in cast.other_player.reads("cast")
    assert dice_for(mara, "str") == 4
    cast.player.presses("condition.end", condition=mara.conditions.get())
    assert dice_for(mara, "str") == 2


def test_an_offer_is_changed_or_waved_away_once_and_only_by_its_own_people(cast):
    mara = make(cast, "Mara", cast.player, Hunger=5)
    with loaded(2, 2):
        for _ in range(2):
            cast.player.presses("roll.check", character=mara, check="rouse")
    offer = Offer.objects.get()
    assert not cast.other_player.tries("offer.wave-away", offer=offer).ok

    with loaded(9, 9, 2, 2):
        reply = cast.storyteller.presses("offer.adjust", offer=offer, number=2)

    assert (reply.message, offered(mara)) == ("Frenzy resisted.", [])
    assert not cast.player.tries("offer.apply", offer=offer).ok


@pytest.mark.parametrize(
    ("faces", "difficulty", "cause"),
    [
        ((2, 2, 1), "", "bestial failure"),
        ((8, 2, 1), 2, "bestial failure"),
        ((10, 2, 10), "", "messy critical"),
        ((8, 2, 1), "", ""),
        ((10, 10, 2), "", ""),
        ((1, 2, 2), 2, ""),
    ],
)
def test_a_compulsion_is_offered_for_a_bestial_failure_or_a_messy_critical(
    cast, faces, difficulty, cause
):
    mara = make(cast, "Mara", cast.player, Wits=3)

    with loaded(*faces):
        cast.player.presses("roll.pool", character=mara, traits=["Wits"], difficulty=difficulty)

    assert offered(mara) == (["compulsion"] if cause else [])
    assert cause in cast.player.reads("offers")


@pytest.mark.parametrize(
    ("die", "name"), [(3, "Hunger"), (4, "Dominance"), (7, "Harm"), (8, "Paranoia"), (10, "Brujah")]
)
def test_a_compulsion_is_rolled_and_costs_two_dice(cast, die, name):
    mara = make(cast, "Mara", cast.player, Strength=4, details={"Clan": "Brujah"})
    with loaded(1, die):
        cast.player.presses("roll.pool", character=mara, traits=["Wits"])
        take(cast.player, mara, "compulsion")

    assert (borne(mara), dice_for(mara, "str")) == ([(f"{name} compulsion", -2)], 2)


def test_a_reroll_that_wins_takes_the_compulsion_back(cast):
    mara = make(cast, "Mara", cast.player, Wits=2)
    with loaded(2, 1, 9):
        cast.player.presses("roll.pool", character=mara, traits=["Wits"])
        cast.player.presses("roll.reroll", roll=cast.table.last_rolls.get(), dice=[0])

    assert offered(mara) == []


@pytest.mark.parametrize(
    ("hers", "his", "rerolled", "cause"),
    [
        ((10, 10), (7, 2, 2, 2, 2), None, "messy critical"),
        ((10, 10), (7, 7, 7, 7, 7), None, ""),
        ((7, 1), (7, 7, 2, 2, 2), None, "bestial failure"),
        ((2, 1), (2, 2, 2, 2, 2), 9, ""),
    ],
)
def test_a_contest_offers_a_compulsion_as_it_closes_by_who_won(cast, hers, his, rerolled, cause):
    mara = make(cast, "Mara", cast.player, Wits=2)
    ivo = make(cast, "Ivo", cast.other_player, Wits=5)
    with loaded(*hers, *his):
        cast.player.presses("contest.start", character=mara, target=ivo, pool="wits")
        contest = cast.table.contests.get()
        cast.other_player.presses("contest.answer", contest=contest, pool="wits")
    assert offered(mara) == []
    if rerolled:
        with loaded(rerolled):
            cast.player.presses("contest.reroll", contest=contest, character=mara, dice=[0])

    cast.player.presses("contest.close", contest=contest)

    assert offered(mara) == (["compulsion"] if cause else [])
    assert cause in cast.player.reads("offers")


def test_a_card_in_the_cast_counts_stains_once_there_are_some(cast):
    mara = make(cast, "Mara", cast.player)
    assert "Stains" not in cast.storyteller.reads("cast")

    cast.player.presses("sheet.step", character=mara, trait="Stains", by=2)

    assert "Stains 2" in cast.storyteller.reads("cast")


def test_what_follows_from_a_storytellers_secret_roll_is_kept_from_the_player(cast):
    mara = make(cast, "Mara", cast.player)
    with loaded(1):
        cast.storyteller.presses("roll.pool", character=mara, traits=["Wits"], secret="on")

    assert "compulsion" in cast.storyteller.reads("offers")
    assert cast.player.reads("offers") == ""
    assert not cast.player.tries("offer.apply", offer=Offer.objects.get()).ok


def test_players_learn_nothing_of_an_npcs_compulsion(cast):
    sheriff = make(cast, "Sheriff", is_npc=True)
    cast.storyteller.presses("cast.bring-in", character=sheriff)
    with loaded(1, 8):
        cast.storyteller.presses("roll.pool", character=sheriff, traits=["Wits"])
        take(cast.storyteller, sheriff, "compulsion")

    assert "Paranoia" in cast.storyteller.html()
    assert "Paranoia" not in cast.player.html()


def test_stains_beyond_humanity_mark_willpower_and_cost_dice_until_remorse(cast):
    mara = make(cast, "Mara", cast.player, Stains=2, Resolve=4, Strength=4)
    cast.player.presses("sheet.step", character=mara, trait="Stains", by=1)
    assert offered(mara) == []
    for _ in range(2):
        cast.player.presses("sheet.step", character=mara, trait="Stains", by=1)

    take(cast.player, mara, "overwhelmed")

    assert now(mara).damage == {"Willpower": {"aggravated": 2}}
    assert (borne(mara), dice_for(mara, "str")) == ([("Too many stains", -2)], 2)
    with loaded(8):
        cast.player.presses("roll.check", character=mara, check="remorse")
    assert borne(mara) == []


@pytest.mark.parametrize(("die", "kinds"), [(1, ["stain"]), (10, ["stain"]), (5, [])])
def test_an_oblivion_rouse_of_1_or_10_offers_a_stain(cast, die, kinds):
    power = SavedRoll("Shadow Cast", costs={"rouse": 1})
    mara = make(cast, "Mara", cast.player, saved_rolls=[power], powers={"Oblivion": [power.name]})

    with loaded(die):
        cast.player.presses("roll.saved", character=mara, name=power.name)

    assert offered(mara) == kinds


def test_a_v20_frenzy_is_resisted_turn_by_turn_until_five_successes(v20):
    ivo = make(v20, "Ivo", v20.player, book=V20, traits={"Self-Control": 3})
    with loaded(8, 8, 7):
        v20.player.presses("roll.check", character=ivo, check="frenzy", difficulty=8)
    assert "2 of 5 successes · roll again next turn, at difficulty 8" in v20.player.reads("offers")

    with loaded(8, 9, 10):
        assert take(v20.player, ivo, "hold-on").message == "Resisted."
    assert offered(ivo) == []


def test_a_failed_v20_fear_test_offers_a_frenzy_without_wound_penalties(v20):
    ivo = make(v20, "Ivo", v20.player, book=V20, Strength=4, damage={"Health": {"lethal": 4}})
    with loaded(3):
        v20.player.presses("feed.say", text="/roll fear")
    assert dice_for(ivo, "str") == 2

    take(v20.player, ivo, "frenzy")

    assert (borne(ivo), dice_for(ivo, "str")) == ([("Fear frenzy", 0)], 4)


def test_v20_degeneration_rolls_a_paths_virtue_at_8_and_offers_the_loss(v20):
    traits = {"Path of Night": 5, "Conviction": 2}
    ivo = make(v20, "Ivo", v20.player, book=V20, traits=traits, details={"Path": "Path of Night"})
    with loaded(7, 7):
        v20.player.presses("roll.check", character=ivo, check="degeneration")
    assert now(ivo).dots("Path of Night") == 5

    take(v20.player, ivo, "degenerate")

    assert now(ivo).dots("Path of Night") == 4


@pytest.mark.parametrize(
    ("check", "die", "outcome"),
    [
        ("frenzy", 1, "Botch: frenzy"),
        ("frenzy", 2, "Frenzy"),
        ("fear", 1, "Botch: fear frenzy"),
        ("degeneration", 1, "Botch: degeneration"),
    ],
)
def test_a_v20_test_that_botches_says_so(v20, check, die, outcome):
    ivo = make(v20, "Ivo", v20.player, book=V20)

    with loaded(die):
        v20.player.presses("roll.check", character=ivo, check=check)

    assert v20.table.lines.first().result.outcome == outcome


def test_a_v20_tests_difficulty_starts_at_the_one_that_it_would_roll_against(v20):
    dialog = v20.player.dialog("roll.check", character=make(v20, "Ivo", v20.player, book=V20))

    assert dialog.text.count("<option selected>6</option>") == 2
