import pytest
from bs4 import BeautifulSoup

from tests.chronicles.offers.scenes import now, offered
from tests.chronicles.sheets.examples import make
from tests.dice import loaded

WEARY = {"damage": {"Willpower": {"superficial": 4, "aggravated": 1}}, "Composure": 2, "Resolve": 3}


@pytest.fixture
def session(cast):
    cast.storyteller.presses("session.start")
    return cast.table.sessions.get()


def as_shown(cast, session):
    """What a browser would send if nothing on the page were touched."""
    page = BeautifulSoup(
        cast.storyteller.dialog("session.wrap-up", session=session).text, "html.parser"
    )
    data = {}
    for field in page.select("input[checked], input[type=number]"):
        data.setdefault(field["name"], []).append(field["value"])
    return data | {"session": session}


def test_one_page_rolls_remorse_awards_experience_and_asks_for_stars(cast, session):
    mara, ilse = make(cast, "Mara", cast.player, Stains=2), make(cast, "Ilse", cast.other_player)
    cast.player.presses(
        "character.damage", character=mara, track="Health", kind="aggravated", amount=1
    )

    with loaded(2):
        cast.storyteller.presses("session.wrap-up", **as_shown(cast, session) | {"points": 2})

    assert [now(mara).dots(name) for name in ("Humanity", "Stains")] == [6, 0]
    assert [now(each).experience.earned for each in (mara, ilse)] == [2, 2]
    assert "Stars and wishes for session 1" in cast.player.reads("safety-prompts")
    cast.storyteller.presses("session.start")
    assert cast.player.reads("showing").endswith(
        "Wounds Mara took 1 aggravated. Mara lost 1 Humanity. "
        "Experience Mara and Ilse earned 2 experience."
    )


def test_one_press_skips_it_all(cast, session):
    mara = make(cast, "Mara", cast.player, Stains=2)

    cast.storyteller.presses("session.wrap-up", **as_shown(cast, session), skips="on")

    assert cast.table.sessions.get().ended_at
    assert not mara.changes.exists()
    assert not cast.table.safety_rounds.exists()


def test_a_table_without_characters_is_asked_nothing(cast, session):
    assert as_shown(cast, session) == {"session": session}


def test_a_new_session_offers_willpower_on_one_card(cast):
    mara, ilse = (
        make(cast, "Mara", cast.player, **WEARY),
        make(cast, "Ilse", cast.other_player, **WEARY),
    )
    make(cast, "Rested")
    cast.storyteller.presses("session.start")
    assert cast.player.reads("offers").startswith("Mara heals 3 superficial Willpower.")
    assert cast.storyteller.reads("offers").startswith("Willpower heals for Mara and Ilse.")

    cast.storyteller.presses("offer.apply-all", offer=cast.table.offers.first())

    for each in (mara, ilse):
        assert now(each).damage == {"Willpower": {"superficial": 1, "aggravated": 1}}


def test_a_player_skips_their_own_and_the_rest_lapses_with_the_session(cast):
    mara, ilse = (
        make(cast, "Mara", cast.player, **WEARY),
        make(cast, "Ilse", cast.other_player, **WEARY),
    )
    cast.storyteller.presses("session.start")

    cast.player.presses("offer.wave-all-away", offer=cast.table.offers.get(character=mara))
    assert (offered(mara), offered(ilse)) == ([], ["rest"])
    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert offered(ilse) == []
    assert now(mara).damage == WEARY["damage"]


def test_stars_and_wishes_that_were_left_open_are_closed_and_asked_for_anew(cast, session):
    make(cast, "Mara", cast.player)
    cast.storyteller.presses("session.wrap-up", **as_shown(cast, session))
    cast.storyteller.presses("session.start")
    second = cast.table.sessions.first()

    cast.storyteller.presses("session.wrap-up", **as_shown(cast, second))

    rounds = cast.table.safety_rounds.all()
    assert {each.session: each.closed_at is None for each in rounds} == {
        session: False,
        second: True,
    }
