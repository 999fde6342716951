from datetime import date, time

import pytest
from bs4 import BeautifulSoup

from chronicles.members.models import Chronicle
from chronicles.nights import rules
from chronicles.sheets.books import V20, v5_blood
from chronicles.sheets.books.v20 import soak
from tests.cast import Cast
from tests.chronicles.offers.scenes import borne, now, offered, take
from tests.chronicles.sheets.examples import make, sheet
from tests.dice import loaded


@pytest.fixture
def v20(db):
    return Cast(Chronicle.Kind.V20)


@pytest.mark.parametrize(
    ("potency", "hunger", "choice", "after"),
    [
        *((1, 4, "sip", 3), (1, 4, "drink", 2), (1, 5, "harmful", 1), (1, 5, "kill", 0)),
        *((1, 2, "harmful", 1), (1, 0, "sip", 0), (1, 4, "animal", 3), (1, 4, "large-animal", 2)),
        *((2, 4, "animal", 4), (2, 4, "large-animal", 3), (3, 4, "large-animal", 4)),
        *((4, 4, "sip", 4), (4, 4, "drink", 3), (5, 4, "harmful", 2), (8, 5, "harmful", 3)),
        *((10, 5, "harmful", 4), (10, 5, "kill", 0), (8, 1, "drink", 1)),
    ],
)
def test_a_meal_slakes_within_blood_potencys_limits(potency, hunger, choice, after):
    assert v5_blood.hunger_after(sheet(Blood_Potency=potency, Hunger=hunger), choice) == after


def test_a_hunt_offers_a_meal_whose_resonance_lasts_until_the_next(cast):
    mara = make(cast, "Mara", cast.player, Hunger=4, details={"Predator": "Scene Queen"})
    dialog = BeautifulSoup(cast.player.dialog("blood.hunt", character=mara).text, "html.parser")
    pool = dialog.select_one("[name=pool]")["value"]
    assert pool == "Manipulation + Persuasion"

    with loaded(8, 9, 3, 7):
        cast.player.presses("blood.hunt", character=mara, pool=pool, keeps_pool="on")
    assert "Intense choleric resonance: +1 Celerity and Potence" in cast.player.reads("offers")
    take(cast.player, mara, "meal", choice="drink")

    assert (now(mara).dots("Hunger"), borne(mara)) == (2, [("Choleric resonance", 1)])
    assert now(mara).modifiers[0].pools == ["Celerity", "Potence"]
    assert "Hunt" not in cast.player.reads("last-roll")
    with loaded(2, 9, 9, 1):
        cast.player.presses("roll.saved", character=mara, name="Hunt")
    assert "finds no blood" in cast.player.reads("offers")
    take(cast.player, mara, "meal", choice="animal")
    assert borne(mara) == []


def test_a_kill_offers_a_stain_and_hunger_5_ends_its_resonance(cast):
    mara = make(cast, "Mara", cast.player, Hunger=3)
    with loaded(10, 10, 10):
        cast.player.presses("blood.use", character=mara, deed="feed")
    assert not cast.player.tries("offer.apply", offer=cast.table.offers.get()).ok
    take(cast.player, mara, "meal", choice="kill")
    take(cast.player, mara, "stain")
    assert [now(mara).dots(name) for name in ("Hunger", "Stains")] == [0, 1]
    assert borne(mara) == [("Sanguine resonance", 1)]

    cast.player.presses("sheet.set", character=mara, trait="Hunger", dots=5)

    assert borne(mara) == []


def test_a_bad_hunting_pool_is_named_beside_its_field(cast):
    mara = make(cast, "Mara", cast.player)

    assert list(cast.player.tries("blood.hunt", character=mara, pool="charm").errors) == ["pool"]


@pytest.mark.parametrize(("potency", "left"), [(1, 3), (2, 2), (4, 1), (10, 0)])
def test_mending_is_one_press_and_one_change(cast, potency, left):
    mara = make(
        cast, "Mara", cast.player, Blood_Potency=potency, damage={"Health": {"superficial": 4}}
    )

    with loaded(2):
        reply = cast.player.presses("blood.use", character=mara, deed="mend")

    assert reply.message == f"Mara mends {4 - left} superficial. Hunger rises."
    assert (len(now(mara).tracks["Health"].marks), mara.sheet.dots("Hunger")) == (left, 2)
    cast.player.presses("change.undo", character=mara, change=mara.changes.get())
    assert (len(now(mara).tracks["Health"].marks), mara.sheet.dots("Hunger")) == (4, 1)


def test_nobody_pays_for_mending_nothing_and_a_mortal_has_no_blood(cast):
    mara, eva = make(cast, "Mara", cast.player), make(cast, "Eva", cast.player, is_mortal=True)

    with loaded():
        unhurt = cast.player.tries("blood.use", character=mara, deed="mend")
        mortal = cast.player.tries("blood.use", character=eva, deed="blush")

    assert unhurt.message == "Mara has no superficial damage to mend."
    assert mortal.message == "Eva cannot use blood for that."


def test_mending_aggravated_past_hunger_5_offers_torpor(cast):
    mara = make(cast, "Mara", cast.player, Hunger=4, damage={"Health": {"aggravated": 2}})
    with loaded(2, 8, 2):
        cast.player.presses("blood.use", character=mara, deed="mend-aggravated")

    assert (now(mara).damage, offered(mara)) == ({"Health": {"aggravated": 1}}, ["torpor"])


@pytest.mark.parametrize(("humanity", "dice", "hunger"), [(7, [2], 2), (8, [2, 8], 1), (9, [], 1)])
def test_blush_of_life_costs_by_humanity(cast, humanity, dice, hunger):
    mara = make(cast, "Mara", cast.player, Humanity=humanity)

    with loaded(*dice):
        cast.player.presses("blood.use", character=mara, deed="blush")

    assert (now(mara).dots("Hunger"), borne(mara)) == (hunger, [("Blush of Life", 0)])


def test_players_are_told_nothing_of_an_npcs_blood(cast):
    sheriff = make(cast, "Sheriff", is_npc=True, damage={"Health": {"superficial": 1}})
    cast.storyteller.presses("cast.bring-in", character=sheriff)
    before = cast.player.reads("feed"), cast.player.reads("cast")

    for deed in ("mend", "blush", "wake"):
        cast.storyteller.presses("blood.use", character=sheriff, deed=deed)

    assert (cast.player.reads("feed"), cast.player.reads("cast")) == before


def test_v20_blood_mends_and_raises_an_attribute_until_the_next_scene(v20):
    ivo = make(v20, "Ivo", v20.player, book=V20, damage={"Health": {"bashing": 1, "lethal": 1}})
    v20.player.presses("blood.use", character=ivo, deed="mend")
    for _ in range(2):
        v20.player.presses("blood.use", character=ivo, deed="raise", choice="Stamina")

    assert (now(ivo).dots("Blood Pool"), ivo.sheet.damage) == (7, {"Health": {"bashing": 1}})
    assert soak(now(ivo), "lethal").working == "Stamina 1 + Raised Stamina 2"
    v20.storyteller.presses("page.save", title="The docks", audience="storyteller")
    v20.storyteller.presses("page.stage", page=v20.table.pages.get())
    assert borne(ivo) == []


def test_too_little_blood_refuses_a_player_and_never_the_storyteller(v20):
    ivo = make(v20, "Ivo", v20.player, book=V20, Blood_Pool=4, damage={"Health": {"aggravated": 1}})
    mend = {"character": ivo, "deed": "mend-aggravated"}

    assert "too little blood" in v20.player.tries("blood.use", **mend).message
    v20.storyteller.presses("blood.use", **mend)

    assert (now(ivo).dots("Blood Pool"), ivo.sheet.tracks["Health"].marks) == (0, ())


@pytest.mark.parametrize(
    ("day", "hour", "night"),
    [
        (date(2030, 1, 31), time(23), date(2030, 2, 1)),
        (date(2030, 2, 1), time(4), date(2030, 2, 1)),
        (None, time(4), None),
        (date.max, time(23), date.max),
    ],
)
def test_the_next_night_begins_at_the_next_dusk(day, hour, night):
    assert rules.next_night(day, hour) == night


def test_a_new_night_wakes_the_chosen_and_moves_the_clock_in_one_press(db):
    cast = Cast(Chronicle.Kind.CUSTOM)
    assert cast.storyteller.reads("new-night") == ""
    mara, starved = make(cast, "Mara", Humanity=9), make(cast, "Dominik", Hunger=5)
    ivo, asleep = make(cast, "Ivo", book=V20, details={"Generation": "8"}), make(cast, "Ilse")
    cast.storyteller.presses("game-clock.set", date="2030-03-01", time="23:30")
    cast.storyteller.presses("blood.use", character=mara, deed="blush")

    with loaded(2, 2):
        cast.storyteller.presses("night.begin", characters=[mara, starved, ivo])

    assert [now(each).dots("Hunger") for each in (mara, starved, asleep)] == [2, 5, 1]
    assert (now(ivo).dots("Blood Pool"), offered(starved), borne(mara)) == (14, ["torpor"], [])
    assert "21:00 Saturday 2 March 2030" in cast.player.reads("game-clock")


def test_the_sheet_offers_mend_only_while_there_is_something_to_mend(cast):
    mara = make(cast, "Mara", cast.player)
    assert "Mend" not in cast.player.reads("sheet")

    cast.player.presses(
        "character.damage", character=mara, track="Health", kind="superficial", amount=2
    )

    assert "Mend" in cast.player.reads("sheet")
