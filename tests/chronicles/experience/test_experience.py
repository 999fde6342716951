import pytest
from bs4 import BeautifulSoup

from chronicles.experience import rules
from chronicles.experience.actions import MOST_WAITING
from chronicles.exports import actions as exports
from chronicles.exports import reading, writing
from chronicles.sheets.books import DARK_AGES, V5, V6, V20
from chronicles.sheets.kit import Experience
from tests.chronicles.offers.scenes import now, offered, take
from tests.chronicles.sheets.examples import make, sheet


@pytest.fixture
def mara(cast):
    mara = make(cast, "Mara", cast.player, Strength=2, Blood_Sorcery=1)
    cast.storyteller.presses("experience.award", character=mara, points=20, note="A good start")
    return mara


def ledger(person, character):
    page = BeautifulSoup(person.dialog("experience.ask", character=character).text, "html.parser")
    return " ".join(page.get_text(" ").split())


@pytest.mark.parametrize(
    ("book", "clan", "trait", "dots", "price"),
    [
        *((V5, "", "Strength", 3, 15), (V5, "", "Brawl", 1, 3), (V5, "", "Blood Potency", 2, 20)),
        *((V5, "Brujah", "Potence", 2, 10), (V5, "Brujah", "Auspex", 2, 14)),
        *((V5, "Caitiff", "Auspex", 2, 12), (V5, "The Ministry", "Protean", 1, 5)),
        *((V5, "Thin-blood", "Thin-Blood Alchemy", 1, 5), (V5, "", "Haven", 3, 3)),
        *((V5, "", "Humanity", 8, None), (V6, "", "Strength", 2, None)),
        *((V20, "", "Strength", 3, 8), (V20, "", "Brawl", 1, 3), (V20, "", "Brawl", 4, 6)),
        *((V20, "Tremere", "Thaumaturgy", 3, 10), (V20, "Tremere", "Potence", 3, 14)),
        *((V20, "Caitiff", "Potence", 3, 12), (V20, "Brujah", "Potence", 1, 10)),
        *((V20, "", "Courage", 4, 6), (V20, "", "Humanity", 8, 14), (V20, "", "Willpower", 6, 5)),
        *((V20, "", "Haven", 2, None), (DARK_AGES, "", "Archery", 2, 2)),
    ],
)
def test_a_dot_has_its_books_price(book, clan, trait, dots, price):
    before = sheet(book=book, details={"Clan": clan}, traits={trait: dots - 1})

    listed = [each for section in rules.next_dots(before).values() for each in section]

    [dot] = [each for each in listed if each.trait == trait]
    assert (dot.dots, dot.price) == (dots, price)


def test_a_player_sees_the_price_and_asks_and_the_storyteller_approves_between_sessions(cast, mara):
    assert "Strength 2 → 3 · 15 experience" in ledger(cast.player, mara)
    cast.player.presses("experience.ask", character=mara, wants="dot", trait="Strength")
    assert "Waiting for the storyteller Strength 3 · 15 experience" in ledger(cast.player, mara)
    assert "Mara asks for Strength 3, at 15 experience." in cast.storyteller.reads("offers")
    offer = cast.table.offers.get()
    assert not cast.player.tries("offer.apply", offer=offer).ok
    assert not cast.player.tries("offer.adjust", offer=offer, number=0).ok

    cast.storyteller.presses("offer.apply", offer=offer)

    assert (now(mara).dots("Strength"), mara.sheet.experience) == (3, Experience(20, 15))
    assert "-15 Strength: 2 → 3 Bought · Storyteller · +20 A good start" in ledger(
        cast.player, mara
    )
    assert "Mara bought Strength 3 for 15 experience." in cast.player.reads("feed")
    assert "Strength" not in cast.other_player.reads("feed")


def test_a_merit_a_specialty_and_a_ritual_are_bought_as_the_book_prices_them(cast, mara):
    for wanted in [
        {"wants": "merit", "name": "Side Hustler", "level": 2},
        {"wants": "specialty", "skill": "Etiquette", "name": "Elysium"},
        {"wants": "ritual", "discipline": "Blood Sorcery", "name": "Ward", "level": 2},
    ]:
        cast.player.presses("experience.ask", character=mara, **wanted)
        take(cast.storyteller, mara, "purchase")

    assert [change.experience_gained for change in mara.changes.reverse()] == [20, -6, -3, -6]
    assert (now(mara).dots("Side Hustler"), mara.advantages) == (2, {"Side Hustler": "merit"})
    assert (mara.specialties, mara.powers) == (
        {"Etiquette": ["Elysium"]},
        {"Blood Sorcery": ["Ward"]},
    )


def test_the_storyteller_reprices_declines_and_undoes(cast, mara):
    cast.player.presses("experience.ask", character=mara, wants="dot", trait="Wits")
    take(cast.storyteller, mara, "purchase", "offer.wave-away")
    assert "Wits 2 for Mara was declined." in cast.player.reads("feed")
    cast.player.presses("experience.ask", character=mara, wants="dot", trait="Humanity")
    assert (
        cast.storyteller.tries("offer.apply", offer=cast.table.offers.get()).message
        == "Set the price first."
    )

    take(cast.storyteller, mara, "purchase", "offer.adjust", number=25)

    assert (now(mara).dots("Humanity"), mara.sheet.experience.left) == (8, -5)
    undo = {"character": mara, "change": mara.changes.first()}
    assert not cast.player.tries("change.undo", **undo).ok
    cast.storyteller.presses("change.undo", **undo)
    assert (now(mara).dots("Humanity"), mara.sheet.experience.left) == (7, 20)


def test_a_dot_that_is_asked_for_twice_or_already_there_is_not_paid_for_twice(cast, mara):
    for _ in range(2):
        cast.player.presses("experience.ask", character=mara, wants="dot", trait="Strength")
    cast.storyteller.presses("sheet.set", character=mara, trait="Strength", dots=3)

    refused = cast.storyteller.tries("offer.apply", offer=cast.table.offers.get())

    assert (refused.message, now(mara).experience.spent) == ("Mara already has Strength 3.", 0)


@pytest.mark.parametrize(
    ("wanted", "field"),
    [
        ({"wants": "dot", "trait": "Hunger"}, "trait"),
        ({"wants": "merit", "name": "strength"}, "name"),
        ({"wants": "specialty", "skill": "Brawl", "name": " "}, "name"),
        ({"wants": "ritual", "discipline": "Oblivion", "name": "Ward"}, "discipline"),
    ],
)
def test_a_bad_request_is_named_beside_its_field(cast, mara, wanted, field):
    assert list(cast.player.tries("experience.ask", character=mara, **wanted).errors) == [field]


def test_requests_are_few_and_outlast_a_session_and_an_export(cast, mara):
    cast.storyteller.presses("session.start")
    for skill in V5.skill_names[:MOST_WAITING]:
        cast.player.presses("experience.ask", character=mara, wants="dot", trait=skill)
    assert not cast.player.tries("experience.ask", character=mara, wants="dot", trait="Wits").ok
    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    written = writing.export(cast.storyteller.member).encode()
    copy = exports.import_chronicle(reading.read(written), cast.outsider.user)

    assert offered(copy.table.characters.get()) == ["purchase"] * MOST_WAITING
    assert copy.table.characters.get().sheet.experience == Experience(20, 0)


def test_a_storyteller_buys_without_asking_unless_the_book_names_no_price(cast, mara):
    for trait in ("Wits", "Humanity"):
        cast.storyteller.presses("experience.ask", character=mara, wants="dot", trait=trait)

    assert (now(mara).dots("Wits"), mara.sheet.experience.spent) == (2, 10)
    assert cast.table.offers.get().subject == "Humanity"
