import json
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from chronicles.exports import actions as exports
from chronicles.exports import reading, writing
from chronicles.live.presses import Refusal
from chronicles.sheets import schema
from chronicles.sheets.books import V20
from chronicles.sheets.history import rules
from chronicles.sheets.history.forms import ON_A_PAGE
from chronicles.sheets.kit import Conviction, Experience, Modifier, SavedRoll
from tests.cast import Person, make_user
from tests.chronicles.contests.examples import answered, damage
from tests.chronicles.sheets.examples import make, sheet
from tests.chronicles.sheets.test_import import confirm, preview
from tests.examples import SECRET
from tests.tabletwin.test_admin import edit


@pytest.fixture
def mara(cast):
    return make(cast, "Mara", cast.player, Strength=2)


def history(person, character, **more):
    page = BeautifulSoup(
        person.dialog("change.undo", character=character, **more).text, "html.parser"
    )
    return [" ".join(row.get_text(" ").split()) for row in page.select(".sheet-changes > li")]


def now(character):
    character.refresh_from_db()
    return character.sheet


def require_approval(cast, **ticked):
    shown = {"initial-requires_approval": str(not ticked), "name": "Night City"}
    cast.storyteller.client.post(
        reverse("chronicle-settings", args=[cast.table.pk]), shown | ticked
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"traits": {"Strength": 5}}, ["Strength: 1 → 5"]),
        ({"traits": {"Strength": 1}}, []),
        ({"traits": {"Haven": 2}}, ["Haven: none → 2"]),
        ({"damage": {"Health": {"superficial": 2}}}, ["Health: clear → 2 superficial"]),
        ({"specialties": {"Brawl": ["Bites"]}}, ["Brawl specialties: none → Bites"]),
        ({"experience": Experience(9, 6)}, ["9 experience earned", "6 experience spent"]),
        ({"saved_rolls": [SavedRoll("Awe", "Wits")]}, ["Awe saved"]),
        ({"modifiers": [Modifier("Limp", -1, ["Drive"])]}, ["Limp: -1 Drive"]),
        ({"convictions": [Conviction("No")]}, ["Convictions and touchstones edited"]),
        ({"name": "Ivo", "is_mortal": True}, ["Name: Mara → Ivo", "Mortal: no → yes"]),
        ({"book": V20, "details": {"Clan": "Brujah"}}, ["Book: V5 → V20", "Clan: none → Brujah"]),
    ],
)
def test_each_kind_of_edit_has_its_words_and_is_undone(changes, words):
    before = sheet()
    after = schema.load(schema.as_stored(replace(before, **changes)))

    edits = [rules.Edit(*each) for each in json.loads(json.dumps(rules.between(before, after)))]

    assert [edit.in_words for edit in edits] == words
    assert schema.dump(rules.undone(after, edits)) == schema.dump(before)


@given(
    st.lists(st.tuples(st.sampled_from(["Wits", "Hunger", "Health", "Haven"]), st.integers(0, 5)))
)
def test_undoing_every_change_from_the_last_gives_the_first_sheet(steps):
    sheets = [sheet()]
    for trait, dots in steps:
        sheets.append(replace(sheets[-1], traits={**sheets[-1].traits, trait: dots}))
    back = sheets[-1]

    for before, after in reversed(list(pairwise(sheets))):
        back = rules.undone(back, rules.between(before, after))

    assert back.ratings == sheets[0].ratings


def test_a_raised_dot_is_in_the_history_with_who_and_when_and_can_be_undone(cast, mara, clock):
    cast.player.presses("sheet.set", character=mara, trait="Strength", dots=5)

    assert history(cast.storyteller, mara) == ["Strength: 2 → 5 Anna · Undo"]
    assert "2030-01-01T20:00" in cast.player.dialog("change.undo", character=mara).text
    assert cast.other_player.dialog("change.undo", character=mara).status_code == 404
    change = mara.changes.get()
    assert not cast.other_player.tries("change.undo", character=mara, change=change).ok

    cast.storyteller.presses("change.undo", character=mara, change=change)

    assert now(mara).dots("Strength") == 2
    assert history(cast.player, mara) == [
        "Strength: 5 → 2 Undo · Storyteller · Undo",
        "Strength: 2 → 5 Anna · Undone",
    ]
    assert not cast.player.tries("change.undo", character=mara, change=change).ok


def test_undo_keeps_later_wounds_and_hunger_and_never_overwrites_a_later_dot(cast, mara):
    for _ in range(2):
        cast.player.presses(
            "character.damage", character=mara, track="Health", kind="aggravated", amount=1
        )
        cast.player.presses("sheet.step", character=mara, trait="Hunger", by=1)
        cast.player.presses("sheet.step", character=mara, trait="Strength", by=1)
    wound, hunger, dot = mara.changes.reverse()[:3]

    for change in (wound, hunger):
        cast.player.presses("change.undo", character=mara, change=change)
    refused = cast.player.tries("change.undo", character=mara, change=dot)

    assert (now(mara).damage, mara.sheet.dots("Hunger")) == ({"Health": {"aggravated": 1}}, 2)
    assert refused.message == "Strength has changed since. Undo the later change first."


@pytest.mark.parametrize("presses", [("change.undo", "offer.undo"), ("offer.undo", "change.undo")])
def test_a_contests_wound_is_undone_once_from_its_card_or_from_the_history(cast, mara, presses):
    cast.player.presses(
        "character.damage", character=mara, track="Health", kind="aggravated", amount=1
    )
    make(cast, "Sheriff", is_npc=True)
    answered(cast, move="Brawl")
    cast.player.presses("offer.change", offer=damage(cast), **{"Health-aggravated": 2})
    rows = {"character": mara, "change": mara.changes.first(), "offer": damage(cast)}

    for press in presses:
        cast.player.tries(press, **rows)
        assert now(mara).damage == {"Health": {"aggravated": 1}}


def test_a_player_learns_nothing_of_private_notes_from_the_history(cast, mara):
    cast.storyteller.presses(
        "character.edit", character=mara, name="Mara", clan="Brujah", private_notes=SECRET
    )

    assert history(cast.player, mara) == ["Clan: none → Brujah Storyteller · Undo"]
    assert history(cast.storyteller, mara)[0].startswith("Private notes edited")
    assert not cast.player.tries("change.undo", character=mara, change=mara.changes.first()).ok


def test_a_long_history_comes_a_page_at_a_time(cast, mara):
    for number in range(ON_A_PAGE + 1):
        cast.player.presses("sheet.set", character=mara, trait="Brawl", dots=number % 2 + 1)

    assert len(history(cast.player, mara)) == ON_A_PAGE
    assert history(cast.player, mara, before=mara.changes.all()[ON_A_PAGE - 1]) == [
        "Brawl: 0 → 1 Anna · Undo"
    ]


def test_the_storyteller_alone_is_told_of_dots_changed_once_play_has_begun(cast, mara):
    cast.player.presses("sheet.set", character=mara, trait="Wits", dots=3)
    cast.storyteller.presses("session.start")
    cast.player.presses("sheet.set", character=mara, trait="Strength", dots=5)
    cast.player.presses("sheet.step", character=mara, trait="Hunger", by=1)

    told = cast.storyteller.reads("feed")
    assert "Anna changed Mara’s sheet. Strength: 2 → 5" in told
    assert told.count("changed Mara’s") == 1
    assert "Strength" not in cast.other_player.reads("feed")


def test_where_approval_is_required_a_player_changes_no_dot_by_any_way(cast, mara):
    cast.storyteller.presses("sheet.set", character=mara, trait="Wits", dots=3)
    require_approval(cast, requires_approval="on")
    before = now(mara)

    for press, data in [
        ("sheet.set", {"trait": "Strength", "dots": 5}),
        ("sheet.step", {"trait": "Health", "by": 1}),
        ("sheet.add-trait", {"name": "Haven", "dots": 1}),
        ("sheet.remove-trait", {"trait": "Strength"}),
        ("sheet.name-under", {"trait": "Brawl", "listed": "Bites"}),
        ("change.undo", {"change": mara.changes.get()}),
    ]:
        assert "Ask under Experience" in cast.player.tries(press, character=mara, **data).message
    confirm(cast.player, preview(cast.player, schema.dump(sheet(Strength=5))))
    assert now(mara) == before

    cast.player.presses("sheet.step", character=mara, trait="Hunger", by=1)
    cast.player.presses("roll.check", character=mara, check="remorse")
    cast.storyteller.presses("sheet.set", character=mara, trait="Strength", dots=3)
    require_approval(cast)
    cast.player.presses("sheet.set", character=mara, trait="Strength", dots=4)


def test_a_new_character_needs_no_approval_until_a_session_starts(cast, clock):
    require_approval(cast, requires_approval="on")
    clock.shift(timedelta(minutes=1))
    ivo = make(cast, "Ivo", cast.player)
    cast.player.presses("sheet.set", character=ivo, trait="Wits", dots=3)
    clock.shift(timedelta(minutes=1))
    cast.storyteller.presses("session.start")

    assert not cast.player.tries("sheet.set", character=ivo, trait="Wits", dots=4).ok


def test_an_import_and_the_admin_leave_their_changes_too(cast, mara):
    confirm(cast.player, preview(cast.player, schema.dump(sheet(Strength=4))))
    site_admin = Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client
    edit(site_admin, mara, **{"traits-Wits": 5})

    assert history(cast.player, mara) == [
        "Wits: 1 → 5 In the admin · Undo",
        "Strength: 2 → 4 Import · Anna · Undo",
    ]


def test_the_history_goes_into_an_export_and_forgets_the_name_of_one_who_leaves(cast, mara):
    cast.player.presses("sheet.set", character=mara, trait="Strength", dots=5)
    document = json.loads(writing.export(cast.storyteller.member))
    cast.player.presses("member.leave")

    copy = exports.import_chronicle(reading.read(json.dumps(document).encode()), cast.outsider.user)

    change = copy.table.changes.get()
    assert (change.in_words, change.by.name) == ("Strength: 2 → 5", "Anna")
    assert history(cast.storyteller, mara) == ["Strength: 2 → 5 Undo"]
    damaged = json.dumps(document).replace('["traits", "Strength", 2, 5]', '["traits"]')
    with pytest.raises(Refusal, match="edits cannot be read"):
        exports.import_chronicle(reading.read(damaged.encode()), cast.outsider.user)


def test_two_people_who_edit_convictions_at_once_both_keep_their_words(cast, mara):
    cast.player.presses("sheet.convictions", character=mara, **{"conviction-0": "Pay debts."})
    cast.storyteller.presses("sheet.convictions", character=mara, **{"touchstone-0": "Her sister"})
    assert now(mara).convictions == (Conviction("Pay debts.", "Her sister"),)

    shown = {"initial-conviction-0": "Pay debts.", "initial-touchstone-0": "Her sister"}
    cast.player.presses("sheet.convictions", character=mara, **shown)
    assert now(mara).convictions == ()
