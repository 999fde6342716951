from unittest.mock import patch

import pytest
from django.urls import reverse

from chronicles.rolls import requests
from chronicles.rolls.models import LastRoll, RollRequest
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import V6, V20
from tests.cast import Cast
from tests.chronicles.sheets.examples import make
from tests.dice import loaded


@pytest.fixture
def cast(db):
    return Cast("custom")


@pytest.fixture
def mara(cast):
    return make(cast, "Mara", cast.player, Dexterity=2, Wits=1)


def types(person, text, *dice, **fields):
    with loaded(*dice):
        return person.tries("feed.say", text=text, **fields)


def now(character):
    character.refresh_from_db()
    return character.sheet


@pytest.mark.parametrize(
    ("sheet", "text", "dice", "ending"),
    [
        (
            {},
            "DEX+wit + 1 vs 2",
            [10, 2, 10],
            "4 successes Messy critical 10 2 10 Dexterity 1 + Wits 1 + 1 · difficulty 2",
        ),
        (
            {},
            "dex wits + specialty",
            [6, 2, 3],
            "1 success 6 2 3 Dexterity 1 + Wits 1 + Specialty 1",
        ),
        (
            {"Strength": 3, "damage": {"Health": {"superficial": 4}}},
            "str",
            [1],
            "0 successes Bestial failure 1 Strength 3 - Impaired 2",
        ),
        ({}, "2", [7, 8], "2 successes 7 8 Pool of 2"),
        ({}, "2d10>=7 # luck", [7, 6], "luck 1 success 7 6 2d10>=7"),
        ({"Wits": 3}, "1d10 + wits", [7], "10 7 1d10 + wits · Wits 3"),
        (
            {"book": V20, "Wits": 3, "damage": {"Health": {"lethal": 2}}},
            "wits diff 8",
            [7, 1],
            "0 successes Botch 7 1 Wits 3 - Hurt 1 · difficulty 8",
        ),
        (
            {"book": V20, "damage": {"Health": {"lethal": 7}}},
            "stamina soak",
            [1],
            "Failure 1 Stamina 1 · difficulty 6 · ones ignored",
        ),
        (
            {"book": V20},
            "self-control with willpower",
            [1],
            "1 success Success 1 Self-Control 1 · difficulty 6 · Willpower spent",
        ),
        ({"book": V6, "Wits": 2}, "wits", [7, 8], "1 success 7 8 Wits 2 · 8 or more succeeds"),
    ],
)
def test_a_typed_roll_is_drawn_for_everyone_by_its_sheets_book(cast, sheet, text, dice, ending):
    make(cast, "Mara", cast.player, **sheet)

    assert types(cast.player, f"/roll {text}", *dice).ok

    assert cast.other_player.reads("feed").endswith(ending)


@pytest.mark.parametrize(
    ("text", "title", "working"),
    [
        ("1d20+5 to hit", "to hit", "1d20+5"),
        ("1d20 stealth", "stealth", "1d20"),
        ("2d6 fire damage", "fire damage", "2d6"),
        ("4d6 kh3 for my stats # first", "for my stats first", "4d6 kh3"),
        ("1d20 attack vs 15", "attack vs 15", "1d20"),
        ("1d10 + wits for luck", "for luck", "1d10 + wits · Wits 1"),
        ("dex + wits for the door", "for the door", "Dexterity 2 + Wits 1"),
        ("dex + animal ken, to calm it", "to calm it", "Dexterity 2 + Animal Ken 0"),
        ("dex + wits vs 2 run away", "run away", "Dexterity 2 + Wits 1 · difficulty 2"),
        ("dex run away vs 2 specialty", "run away", "Dexterity 2 + Specialty 1 · difficulty 2"),
        ("3 to listen", "to listen", "Pool of 3"),
        ("1d20 attack: sword", "attack: sword", "1d20"),
        ("Mara: dex: the roof", "the roof", "Dexterity 2"),
        ("rouse to wake up", "Rouse check · to wake up", "still 1"),
    ],
)
def test_plain_words_after_a_roll_are_its_comment(cast, mara, text, title, working):
    with patch("chronicles.dice.chance.die", lambda sides: 6):
        cast.player.presses("feed.say", text=f"/roll {text}")

    line = cast.table.lines.get()
    assert (line.text, line.result.working) == (title, working)


def test_a_name_that_two_characters_share_is_never_guessed_at(cast, mara):
    make(cast, "mara", is_npc=True)
    make(cast, "Marabel", is_npc=True)

    assert "2 characters are called Mara" in types(cast.storyteller, "/roll Mara: 1d6").message
    assert "could be" in types(cast.storyteller, "/roll Mar: 1d6").message
    assert types(cast.player, "/roll Mara: 1d6", 4).ok


def test_a_roll_redraws_no_sheet(live, cast, mara):
    tab = live.open(cast.player)

    types(cast.player, "/roll wits", 7)

    assert 'id="panel-sheet"' not in "".join(tab.news())
    assert tab.shows("last-roll").startswith("Wits 1 success")


@pytest.mark.parametrize(("die", "words"), [(6, "still 1"), (5, "now 2")])
def test_a_rouse_check_says_whether_hunger_moved(cast, mara, die, words):
    types(cast.player, "/roll rouse", die)

    assert cast.player.reads("feed").endswith(words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Say what to roll"),
        ("dex + wots", "Did you mean Wits?"),
        ("perception", "This V5 sheet has no Perception."),
        ("dex +", "missing after a sign"),
        ("dex + 2000", "at most 1,000 dice"),
        ("1d1!", "never end"),
        ("dex wots", "no trait “dex wots”"),
        ("dex + wits surgee", "no trait"),
        ("dex + wits oops + 2", "no trait"),
        ("1d20 hit + 1d6", "cannot be read"),
        ("5d10 surge", "Only a sheet’s pool"),
        ("dex soak", "“Damage or soak” is not an option for the rolls of a V5 sheet."),
        ("2d6 vs 3", "Only a sheet’s pool"),
        ("Sheriff: wits", "does not name one character of yours"),
    ],
)
def test_a_bad_roll_is_refused_in_words_and_not_said_aloud(cast, mara, text, message):
    make(cast, "Sheriff", is_npc=True)

    assert message in types(cast.player, f"/roll {text}").message
    assert not cast.table.lines.exists()


def test_a_storytellers_plain_pool_is_their_own_and_has_no_hunger(cast):
    cast.storyteller.presses("sheet.open", character=make(cast, "Sheriff", is_npc=True, Hunger=3))

    types(cast.storyteller, "/roll 2 vs 1", 10, 10)

    assert "Storyteller 4 successes Critical win" in cast.player.reads("feed")


def test_the_v6_success_number_is_the_chronicles(cast):
    make(cast, "Six", cast.player, book=V6)
    cast.storyteller.presses("roll.settings", v6_success=9)

    types(cast.player, "/roll wits", 8)

    assert "0 successes" in cast.player.reads("feed")


def test_a_roll_for_the_storyteller_sends_the_others_nothing(live, cast, mara):
    roller, other = live.open(cast.player), live.open(cast.other_player)

    types(cast.player, "/gmroll wits", 7)
    types(cast.player, "/roll 1d20", 17, whisper_with=cast.player.member)
    assert roller.shows("feed").count("Storyteller only") == 2
    types(cast.storyteller, "/gmroll 1d100", 93)

    assert other.news() == roller.news() == []
    assert cast.storyteller.reads("feed").count("Storyteller only") == 3


def test_players_get_an_npcs_outcome_without_its_dice_and_nothing_from_off_stage(cast):
    thug = make(cast, "Thug", is_npc=True, is_mortal=True, pools={"Physical": 3})
    types(cast.storyteller, "/roll thug: dex + brawl", 7, 8, 2)
    assert "Thug" not in cast.player.html()
    cast.storyteller.presses("cast.bring-in", character=thug)

    types(cast.storyteller, "/roll thug: dex + brawl", 7, 8, 2)

    assert cast.player.reads("feed").endswith("Thug Dexterity + Brawl 2 successes")
    assert cast.storyteller.reads("feed").endswith("7 8 2 Physical pool 3")


def test_willpower_rerolls_once_for_one_superficial(cast, mara):
    types(cast.player, "/roll dex + wits vs 2", 2, 3, 7)
    first = LastRoll.objects.get()
    assert "Hunger" in cast.player.tries("roll.reroll", roll=first, dice=[2]).errors["dice"][0]

    with loaded(9):
        cast.player.presses("roll.reroll", roll=first, dice=[1])

    assert "Willpower reroll: Dexterity + Wits 2 successes Win 2 9 7" in cast.player.reads("feed")
    for roll in (first, LastRoll.objects.get()):
        assert not cast.player.tries("roll.reroll", roll=roll, dice=[0]).ok
    assert now(mara).damage == {"Willpower": {"superficial": 1}}


def test_the_offer_of_a_reroll_ends_with_the_session(cast, mara):
    cast.storyteller.presses("session.start")
    types(cast.player, "/roll dex", 2, 3)
    assert "Reroll" in cast.player.reads("reroll")

    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert cast.player.reads("reroll") == ""


def test_a_surge_and_the_checks_change_the_sheet(cast, mara):
    types(cast.player, "/roll wits surge", 6, 6, 6, 5)
    assert now(mara).dots("Hunger") == 2
    types(cast.player, "/roll rouse reroll", 5, 6)
    assert now(mara).dots("Hunger") == 2
    cast.player.presses("sheet.set", character=mara, trait="Hunger", dots=5)
    types(cast.player, "/roll rouse", 1)
    cast.player.presses("sheet.set", character=mara, trait="Stains", dots=2)
    types(cast.player, "/roll remorse", 5)
    types(cast.player, "/roll frenzy vs 2", 6, 6, 1, 1)

    assert [now(mara).dots(trait) for trait in ("Hunger", "Humanity", "Stains")] == [5, 6, 0]
    assert "Frenzy resisted" in cast.player.reads("feed")


def test_a_request_waits_on_a_fresh_page_and_is_answered_once_by_its_player(cast, mara):
    cast.storyteller.presses("roll.ask", text="wits", difficulty=1, characters=[mara])
    request = RollRequest.objects.get()
    assert (
        cast.player.reads("roll-requests")
        == "The storyteller asks Mara for Wits at difficulty 1 Roll"
    )
    assert cast.other_player.reads("roll-requests") == ""
    assert not cast.other_player.tries("roll.answer", request=request).ok

    with loaded(8):
        cast.player.presses("roll.answer", request=request)
        assert not cast.storyteller.tries("roll.answer", request=request).ok

    assert "Mara Wits 1 success Win" in cast.storyteller.reads("feed")


def test_a_check_can_be_asked_for_and_changes_the_sheet_only_once_it_is_rolled(cast, mara):
    with loaded():
        cast.storyteller.presses("roll.ask", text="Rouse", characters=[mara], secret="on")
    assert cast.player.reads("roll-requests").endswith("Rouse check Storyteller only Roll")
    assert (RollRequest.objects.get().title, now(mara).dots("Hunger")) == ("Rouse check", 1)

    with loaded(1):
        cast.player.presses("roll.answer", request=RollRequest.objects.get())

    assert now(mara).dots("Hunger") == 2


@pytest.mark.parametrize(("purpose", "dice"), [("", 4), ("duel", 1)])
def test_a_player_adds_to_a_request_unless_another_app_set_its_terms(cast, mara, purpose, dice):
    request = requests.ask(mara, Intent("wits"), purpose=purpose)

    with loaded(*[7] * dice):
        cast.player.presses("roll.answer", request=request, specialty="on", modifier=2)

    assert LastRoll.objects.get().result.successes == dice


def test_a_sheet_is_told_what_its_picked_traits_come_to_and_nobody_else_is(cast):
    hurt = make(cast, "Mara", cast.player, Strength=3, damage={"Health": {"superficial": 4}})
    picked = {"character": hurt.pk, "traits": ["Strength", "Brawl"], "surge": "on"}

    own, other = (
        person.client.get(reverse("pool", args=[cast.table.pk]), picked)
        for person in (cast.player, cast.other_player)
    )

    assert own.text == "3 dice\nStrength 3 + Brawl 0 + Blood Surge 2 - Impaired 2"
    assert (other.status_code, other.text) == (400, "")


def test_nobody_is_asked_if_one_of_them_could_not_roll_it(cast, mara):
    anton = make(cast, "Anton", book=V20)

    reply = cast.storyteller.tries("roll.ask", text="composure", characters=[mara, anton])

    assert reply.errors == {"text": ["Anton: this V20 sheet has no Composure."]}
    assert not RollRequest.objects.exists()


def test_the_app_that_asked_is_told_of_the_answer_and_can_withdraw(cast, mara):
    first, _ = (requests.ask(mara, Intent("dex + 1d10"), purpose="duel") for _ in range(2))

    with loaded(7), patch.object(requests, "emit") as emit:
        cast.storyteller.presses("roll.answer", request=first)
    requests.withdraw(cast.table.pk, "duel")

    (event,) = emit.call_args.args
    assert (event.character, event.purpose, event.result.value) == (mara, "duel", 9)
    assert not RollRequest.objects.exists()


def test_a_change_of_book_ends_the_offer_of_a_reroll(cast, mara):
    types(cast.player, "/roll dex", 2, 3)

    cast.table.characters.update(book=V20.key)

    assert cast.player.reads("reroll") == ""
