import pytest

from chronicles.rolls.models import LastRoll, RollRequest
from chronicles.sheets import actions, schema
from chronicles.sheets.books import V20
from chronicles.sheets.kit import Modifier, SavedRoll
from tests.cast import Cast
from tests.chronicles.rolls.test_rolls import now, types
from tests.chronicles.sheets.examples import make
from tests.chronicles.sheets.test_files import PROGENY, WOD5E, WOD20, sheets
from tests.dice import loaded

SENSE = SavedRoll("Sense the Unseen", "Wits / Resolve + Auspex", costs={"rouse": 1}, level=1)
GAZE = SavedRoll("Dread Gaze", "Charisma", 7, costs={"blood": 2, "willpower": 1})


@pytest.fixture
def cast(db):
    return Cast("custom")


@pytest.fixture
def mara(cast):
    return make(cast, "Mara", cast.player, Resolve=2, saved_rolls=[SENSE])


def test_one_press_rolls_the_better_choice_and_then_pays_its_rouse(cast, mara):
    with loaded(7, 8, 2, 3):
        cast.player.presses("roll.saved", character=mara, name="Sense the Unseen")

    feed = cast.other_player.reads("feed")
    assert "Rouse check with a reroll for Sense the Unseen" in feed
    assert feed.endswith("Sense the Unseen 2 successes 7 8 Resolve 2 + Auspex 0 · Hunger rises")
    assert (now(mara).dots("Hunger"), LastRoll.objects.get().can_reroll) == (2, True)
    assert len(cast.player.page().select(".line.brief")) == 1


def test_blood_and_willpower_are_paid_and_only_a_player_is_refused_for_lack_of_them(cast):
    anton = make(cast, "Anton", cast.player, book=V20, Blood_Pool=3, saved_rolls=[GAZE])
    gaze = {"character": anton, "name": "Dread Gaze"}

    cast.player.presses("roll.saved", **gaze)
    assert "too little Blood" in cast.player.tries("roll.saved", **gaze).message
    assert (now(anton).dots("Blood Pool"), now(anton).tracks["Willpower"].empty) == (1, 4)
    cast.storyteller.presses("roll.saved", **gaze)
    assert now(anton).dots("Blood Pool") == 0


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("sense the unseen", "Resolve 2 + Auspex 0 · Hunger holds"),
        ("Mara: sense + 1 vs 2", "Resolve 2 + Auspex 0 + 1 · difficulty 2 · Hunger holds"),
        ("resolve", "6 6 Resolve 2"),
    ],
)
def test_roll_takes_a_saved_rolls_name(cast, mara, monkeypatch, text, ending):
    monkeypatch.setattr("chronicles.dice.chance.die", lambda sides: 6)

    cast.player.presses("feed.say", text=f"/roll {text}")

    assert cast.player.reads("feed").endswith(ending)


def test_a_power_with_no_pool_only_pays(cast):
    wings = make(cast, "Mara", cast.player, saved_rolls=[SavedRoll("Soar", costs={"rouse": 1})])

    with loaded(2):
        reply = cast.player.presses("roll.saved", character=wings, name="Soar")

    assert (reply.message, now(wings).dots("Hunger")) == ("Soar · Hunger rises", 2)


def test_players_learn_neither_the_name_nor_the_cost_of_an_npcs_roll(cast):
    thug = make(cast, "Thug", is_npc=True, pools={"Mental": 2}, saved_rolls=[SENSE])
    actions.bring_in(thug)

    cast.storyteller.presses("roll.saved", character=thug, name=SENSE.name)

    assert SENSE.name in cast.storyteller.reads("feed")
    assert "Thug Wits + Auspex" in cast.player.reads("feed")
    assert not [word for word in ("Unseen", "Rouse check") if word in cast.player.reads("feed")]


def test_a_roll_is_repeated_and_saved_from_its_card_by_its_own_player(cast, mara):
    types(cast.player, "/roll res + 1 vs 2 specialty", 6, 6, 6, 6)
    card = cast.table.lines.get()

    assert not cast.other_player.tries("roll.again", card=card).ok
    with loaded(2, 2, 2, 2):
        cast.player.presses("roll.again", card=card)
    cast.player.presses("roll.keep", card=card, name="Hold on")

    assert now(mara).saved_rolls[1] == SavedRoll("Hold on", "Resolve + 1", 2, ("specialty",))


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"pool": "dex + wots"}, "pool", "Did you mean Wits?"),
        ({"pool": ""}, "pool", "a pool, or at least a cost"),
        ({"damage": "1d6", "damage_kind": "weapon"}, "damage", "traits and a number"),
        ({"damage": "lots", "damage_kind": "weapon"}, "damage", "no trait"),
        ({"damage": "2"}, "damage_kind", "Choose the kind"),
        ({"resisted_by": "nerve"}, "resisted_by", "no trait"),
        ({"name": "sense the unseen"}, "name", "already has"),
    ],
)
def test_a_bad_saved_roll_gets_its_message_beside_the_field(cast, mara, fields, field, message):
    reply = cast.player.tries("roll.save", character=mara, **{"name": "A", "pool": "dex"} | fields)

    assert message in reply.errors[field][0]


def test_a_saved_roll_is_edited_in_its_place_and_comes_back_from_an_export(cast, mara):
    pistol = {"pool": "com + fire", "damage": "+2", "damage_kind": "weapon"}

    cast.player.presses("roll.save", character=mara, over=SENSE.name, name="Pistol", **pistol)

    saved = SavedRoll("Pistol", "Composure + Firearms", damage="2", damage_kind="weapon")
    assert sheets(schema.dump(now(mara)))[0].saved_rolls == (saved,)


def test_imports_bring_powers_weapons_and_armour():
    power = {"name": "Sense the Unseen", "discipline": "auspex", "level": 1, "rouseChecks": 1}
    paths = {"a": {"path": "attributes.wits"}, "b": {"path": "disciplines.sorcery"}}
    taste = {"name": "Taste", "type": "power", "system": {"dicepool": paths, "cost": 2, "level": 3}}
    attack = {"attribute": "dexterity", "ability": "firearms"}
    pistol = {"attack": attack, "damage": {"bonus": 4, "type": "lethal"}, "difficulty": 6}
    vest = {"soak": {"bashing": 3, "lethal": 2}, "dexpenalty": -1}
    gaze = {"type": "wod.types.disciplinepower", "dice1": "charisma", "spendblood": True}
    kit = [("Pistol", "Ranged Weapon", pistol), ("Vest", "Armor", vest), ("•• Gaze", "Power", gaze)]

    progeny, wod5e, wod20 = sheets(
        [
            PROGENY | {"disciplines": [power | {"dicePool": "Wits / Resolve + Auspex"}]},
            WOD5E | {"items": [taste]},
            WOD20 | {"items": [{"name": n, "type": t, "system": s} for n, t, s in kit]},
        ]
    )

    assert progeny.saved_rolls == (SENSE,)
    assert progeny.advantages == {"Criminal Contacts": "merit"}
    assert wod5e.saved_rolls == (
        SavedRoll("Taste", "Wits + Blood Sorcery", costs={"rouse": 2}, level=3),
    )
    assert wod20.saved_rolls == (
        SavedRoll("Pistol", "Dexterity + Firearms", 6, damage="4", damage_kind="bullet"),
        SavedRoll("Gaze", "Charisma", costs={"blood": 1}),
    )
    assert wod20.modifiers == (Modifier("Vest", -1, ("Dexterity",), {"bashing": 3, "lethal": 2}),)


def test_a_rouse_leaves_the_reroll_and_death_takes_it_away(cast, mara):
    types(cast.player, "/roll resolve", 2, 2)
    types(cast.player, "/roll rouse", 7)
    assert "Reroll" in cast.player.reads("reroll")

    actions.hurt(mara, "Health", "aggravated", 4)

    assert cast.player.reads("reroll") == ""
    assert not cast.player.tries("roll.reroll", roll=LastRoll.objects.get(), dice=[0]).ok


def test_a_roll_made_for_a_player_is_theirs_to_reroll_and_its_result_is_confirmed(cast, mara):
    cast.storyteller.presses("roll.ask", text="resolve", difficulty=1, characters=[mara])
    assert "difficulty 1" in cast.storyteller.reads("roll-requests")

    with loaded(2, 7):
        reply = cast.storyteller.presses("roll.answer", request=RollRequest.objects.get())

    assert reply.message == "1 success · Win"
    assert "Reroll" in cast.player.reads("reroll")


def test_the_incapacitated_are_passed_over_and_a_request_is_dismissed_or_ends_with_the_session(
    cast, mara
):
    down = make(cast, "Anton", book=V20, damage={"Health": {"lethal": 7}})
    cast.storyteller.presses("session.start")

    for _ in range(2):
        reply = cast.storyteller.presses("roll.ask", text="wits", characters=[mara, down])
    cast.player.presses("roll.withdraw", request=RollRequest.objects.first())
    assert ("Anton" in reply.message, RollRequest.objects.get().character) == (True, mara)
    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert not RollRequest.objects.exists()


def test_a_card_says_what_was_dealt_or_soaked_and_does_not_contradict_itself(cast):
    make(cast, "Anton", cast.player, book=V20)
    make(cast, "Una", cast.other_player, Hunger=5)

    types(cast.player, "/roll str damage", 7)
    types(cast.player, "/roll stamina soak", 7)
    types(cast.other_player, "/roll rouse", 2)

    outcomes = [each.text for each in cast.player.page().select("#panel-feed .outcome")]
    assert outcomes == ["1 damage", "Soaks 1", "Failure"]


def test_npcs_made_together_with_full_dots_all_get_the_dots(cast):
    cast.storyteller.presses("character.create-npc", name="Ghoul", made_of="dots", how_many=3)
    first = cast.table.characters.get(name="Ghoul")
    cast.storyteller.presses("sheet.set", character=first, trait="Brawl", dots=3)

    cast.storyteller.presses("sheet.open", character=first)

    assert [each.traits for each in cast.table.characters.all()] == [{"Brawl": 3}] * 3
