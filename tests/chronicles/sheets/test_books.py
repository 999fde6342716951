"""A book is one file. The made-up one is put among the others, and nothing else is changed."""

import re
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from chronicles.rolls import rules
from chronicles.rolls.rules import Intent
from chronicles.sheets import books
from chronicles.sheets.books import V5, V6, V20, Book, Dice
from fecht import dice
from fecht.fighters.models import Fighter
from initiative.rules.scoring import OWN_BOOK, Options, Throw
from tests.cast import Cast
from tests.chronicles.sheets.examples import make, sheet
from tests.chronicles.sheets.test_import import confirm
from tests.dice import loaded, showing
from tests.fecht.scenes import types
from tests.server import ROOT


@pytest.fixture
def cast(db, monkeypatch):
    monkeypatch.setattr(
        books, "__path__", [*books.__path__, str(Path(__file__).parent / "made_up")]
    )
    with patch.dict(books.BOOKS, books.find_books()):
        yield Cast("custom")
    del sys.modules["chronicles.sheets.books.lanterns"]


@pytest.fixture
def wick(cast):
    cast.player.presses("character.create", name="Wick", book="lanterns")
    wick = cast.table.characters.get()
    cast.player.presses("sheet.set", character=wick, trait="Grace", dots=2)
    cast.player.presses("character.edit", character=wick, name="Wick", guild="Chandlers")
    cast.player.presses("sheet.open", character=wick)
    return wick


def test_a_made_up_book_gets_a_sheet_with_nothing_of_another_book_on_it(cast, wick):
    shown = cast.player.reads("sheet")

    for word in ["Lanterns", "Flame", "Oil", "Trim", "Cudgels", "Flare", "Guild Chandlers"]:
        assert word in shown
    assert not re.search("Hunger|Rouse|Willpower|Health|Specialty", shown)
    assert "Oil may run low" in cast.player.dialog("roll.check", character=wick).text


def test_a_made_up_book_rolls_its_own_dice_options_and_checks(cast, wick):
    with loaded(5, 1, 6, 2, 3, 3, 3, 2):
        cast.player.presses("roll.pool", character=wick, traits=["Grace", "Climbing"], flare="on")
        types(cast.player, "/roll mig flare vs 1", "/roll trim")

    feed = cast.other_player.reads("feed")
    assert "2 successes Lit 5 1 6 2 Grace 2 + Climbing 0 + Flare 2" in feed
    assert "0 successes Dark 3 3 3 Might 1 + Flare 2 · difficulty 1" in feed
    assert feed.endswith("Trim the wick 2 2 Oil 2")
    assert "Nerve: 3 boxes, 2 spent" in cast.player.html()


def test_a_made_up_book_takes_damage_by_its_own_tracks_and_states(cast, wick):
    assert "Cracks" in cast.player.dialog("character.damage", character=wick).text
    blow = {"character": wick, "track": "Flame", "kind": "soot", "amount": 2}

    assert cast.player.presses("character.damage", **blow).message == "2 soot: Impaired."
    with loaded(5):
        types(cast.player, "/roll grace + 1")
    assert cast.player.reads("feed").endswith("Grace 2 + 1 - Impaired 2")
    cast.player.presses("character.damage", **blow)
    assert cast.other_player.reads("feed").endswith("Wick took 2 soot: Snuffed.")


@pytest.mark.parametrize("rule", ["own-book", "dash"])
def test_a_made_up_book_has_a_place_in_the_turn_order(cast, wick, rule):
    cast.storyteller.presses(
        "character.create-npc",
        name="Moth",
        book="lanterns",
        made_of="pools",
        physical=4,
        in_cast="on",
    )
    cast.storyteller.presses("order.add-from-session", characters=list(cast.table.characters.all()))

    with loaded(1, 6):
        cast.storyteller.presses("order.fill", rule=rule)

    assert [entry.working for entry in cast.table.entries.all()] == [
        "Physical pool 4 + die 6",
        "Grace 2 + die 1",
    ]


def test_a_made_up_book_fights_a_fecht(cast, wick):
    with loaded(4, 6):
        types(cast.storyteller, "!fechtstart", "!phase {}", "!join @Wick A", "!p >", "!t")
        assert "Might + Cudgels" in cast.player.html()
        types(cast.player, "!r Swing: might + cudgels")
        types(cast.storyteller, "!endturnall", "!res")

    assert Fighter.objects.get().initiative == 6
    assert cast.player.reads("feed").endswith("Swing 1 success Lit 6 Might 1 + Cudgels 0")


def test_a_made_up_book_is_imported_from_a_spreadsheet(cast):
    file = SimpleUploadedFile("a.csv", b"Name,Guild,Might,Riddles,Oil\nTallow,Glaziers,3,2 (Old),5")
    page = cast.player.client.post(reverse("sheet-import", args=[cast.table.pk]), {"files": file})

    confirm(cast.player, BeautifulSoup(page.text, "html.parser"))

    tallow = cast.table.characters.get().sheet
    assert (tallow.book.key, tallow.traits) == ("lanterns", {"Might": 3, "Riddles": 2, "Oil": 5})
    assert (tallow.details, tallow.specialties) == ({"Guild": "Glaziers"}, {"Riddles": ["Old"]})


def test_nothing_outside_the_books_asks_which_book_it_has():
    asking = re.compile(
        r"\bDice\.V|book(\.key|\.dice\S*)? *(==|!=|is not|is|in) *[(\[\"]*(V\d|DARK|v\d)|book\.dice"
    )
    folders = ["chronicles", "initiative", "fecht", "safety", "tabletwin", "templates", "static"]
    files = [
        f for d in folders for f in (ROOT / d).rglob("*") if f.suffix in (".py", ".html", ".js")
    ]

    found = [
        f.name for f in files if f.parent.name != "books" and asking.search(f.read_text("utf-8"))
    ]

    assert found == []


@pytest.mark.parametrize("book", books.BOOKS.values(), ids=str)
@pytest.mark.parametrize("is_npc", [False, True])
def test_the_turn_order_and_a_fecht_give_the_same_initiative(db, book, is_npc):
    traits = {name: 3 for name in ("Wits", "Composure", "Celerity") if name in book.blank}
    character = make(Cast("custom"), book=book, is_npc=is_npc, **traits)
    fighter = Fighter(table_id=character.table_id, character=character)

    score = OWN_BOOK.score(character.sheet, Options())
    ordered = (
        rules.roll(score.intent, None, showing(4)).total
        if isinstance(score, Throw)
        else score.number
    )

    assert dice.roll_notation(fighter, dice.first_initiative(fighter), showing(4)).total == (
        ordered or 0
    )


def test_a_book_that_only_names_another_books_dice_is_rolled_by_its_rules():
    book = Book(
        key="ours",
        title="Ours",
        dice=Dice.V20,
        attributes=V5.attributes,
        skills={},
        tracks=V20.tracks,
    )

    assert rules.roll(Intent("wits"), sheet(book=book), showing(1)).outcome == "Botch"


@pytest.mark.parametrize("book", books.BOOKS.values(), ids=str)
def test_every_lone_skill_has_a_pool_on_a_stat_block(book):
    block = sheet(book=book, pools={"Physical": 5, "Social": 3, "Mental": 2})

    assert {block.pool([skill]).size for skill in book.skill_names} == {5, 3, 2}


def test_generation_sets_the_blood_pool_which_never_reads_more_than_it_holds():
    elder = sheet(book=V20, details={"Generation": "8th"})
    drained = sheet(book=V20, Max_Blood_Pool=9)

    assert (elder.dots("Max Blood Pool"), drained.dots("Blood Pool")) == (15, 9)
    assert sheet(book=V6, details={"Generation": "8"}).dots("Max Blood Pool") is None
