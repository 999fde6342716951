from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicles.feed.panels import LINES_ON_A_PAGE
from tests.chronicles.notebook.examples import write
from tests.chronicles.sheets.examples import make
from tests.examples import SECRET, furnish
from tests.safety.scenes import get, words


def found(person, wanted):
    return words(get(person, "search", q=wanted))


@pytest.mark.parametrize("wanted", ["élysée", "ELYSEE", "lys", "князь élysée"])
def test_one_search_finds_lines_pages_and_characters_whatever_the_case_and_accents(cast, wanted):
    cast.player.presses("feed.say", text="Meet the Князь at the Élysée")
    write(cast.storyteller, "Court", text="The Élysée is where the КНЯЗЬ sits.")
    make(cast, "Warden", is_npc=True, private_notes="Князь of the Élysée")
    cast.player.presses("feed.say", text="Something else")

    answer = found(cast.storyteller, wanted)

    assert all(text in answer for text in ["Meet the", "Court", "Warden"])
    assert "Something else" not in answer


@pytest.mark.parametrize("wanted", ["%", "_", "\\", "\0"])
def test_no_character_is_a_wildcard(cast, wanted):
    cast.player.presses("feed.say", text="Hello")

    assert "Hello" not in found(cast.player, wanted)


def test_searching_for_a_secret_looks_like_searching_for_nothing(cast):
    furnish(cast)

    assert SECRET in found(cast.storyteller, SECRET)
    assert get(cast.player, "search", q=SECRET).text == get(cast.player, "search", q="zzz").text


def test_a_found_line_opens_in_its_page_of_the_feed(cast):
    cast.player.presses("feed.say", text="The first word")
    first = cast.table.lines.get()
    for _ in range(LINES_ON_A_PAGE):
        cast.player.presses("feed.say", text="More")

    assert "The first word" in get(cast.player, "feed-history", line=first.pk).text
    assert get(cast.player, "feed-history", line="nonsense").status_code == 200


def test_last_time_opens_the_next_session_with_what_each_may_see(cast, clock):
    press, mara = cast.storyteller.presses, make(cast, "Mara", cast.player)
    press("session.start")
    clock.shift(timedelta(minutes=1))
    letter = write(cast.storyteller, "Letter")
    press("page.stage", page=write(cast.storyteller, "The ambush", handout=letter))
    for whisper_with in ["", cast.other_player.member]:
        text = "A quiet word" if whisper_with else "You owe me"
        press("feed.say", text=text, whisper_with=whisper_with)
        press("line.mark", line=cast.table.lines.first(), is_marked=True)
    press("feed.say", text="Small talk")
    press("character.damage", character=mara, track="Health", kind="aggravated", amount=1)
    press("session.end", session=(first := cast.table.sessions.get()))
    write(cast.storyteller, "Summary", text="They got away.", audience="everyone", sums_up=first)
    clock.shift(timedelta(days=7))

    press("session.start")

    assert cast.player.reads("showing") == (
        "Last time Hide They got away. Scenes Shown: Letter "
        "Marked Storyteller You owe me Wounds Mara took 1 aggravated."
    )
    assert "A quiet word" in cast.other_player.reads("showing")
    assert "Scene: The ambush" in words(get(cast.storyteller, "last-time"))


def test_a_table_that_noted_nothing_is_shown_nothing(cast):
    cast.storyteller.presses("session.start")
    cast.storyteller.presses("session.end", session=cast.table.sessions.get())
    cast.storyteller.presses("session.start")

    assert [person.reads("showing") for person in cast.seated] == ["", "", ""]


def test_on_sqlite_a_search_scans_an_index_and_not_whole_lines(cast):
    if connection.vendor == "sqlite":
        with CaptureQueriesContext(connection) as queries:
            found(cast.player, "word")
        [search] = [q["sql"] for q in queries if '"chronicles_line"."searched" LIKE' in q["sql"]]

        plan = connection.connection.execute(f"EXPLAIN QUERY PLAN {search}").fetchall()
        assert "COVERING INDEX searched_lines" in str(plan)
