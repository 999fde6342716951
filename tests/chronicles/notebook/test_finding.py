from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicles.experience import actions as experience
from chronicles.experience.rules import of_dots
from chronicles.feed.panels import LINES_ON_A_PAGE
from chronicles.sheets.kit import Conviction
from tests.chronicles.notebook.examples import write
from tests.chronicles.sheets.examples import make
from tests.dice import loaded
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
    assert "Scenes Staged: The ambush" in words(get(cast.storyteller, "last-time"))


def recalled(person):
    return words(get(person, "last-time"))


def test_last_time_recalls_lost_willpower_to_all_and_lost_humanity_to_its_player(cast):
    press, mara = cast.storyteller.presses, make(cast, "Mara", cast.player, Stains=3)
    press("session.start")
    for _ in range(2):
        press("character.damage", character=mara, track="Willpower", kind="superficial", amount=1)
    with loaded(2):
        press("roll.check", character=mara, check="remorse")
    press("session.end", session=cast.table.sessions.get())

    assert "Mara lost 2 superficial Willpower. Mara lost 1 Humanity." in recalled(cast.player)
    assert "Mara lost 2 superficial Willpower." in recalled(cast.other_player)
    assert "Humanity" not in recalled(cast.other_player)


def test_last_time_leaves_out_a_wound_a_torpor_an_award_and_a_purchase_that_were_undone(cast):
    press, mara = cast.storyteller.presses, make(cast, "Mara", cast.player)
    press("session.start")
    press("character.damage", character=mara, track="Health", kind="aggravated", amount=4)
    mara.refresh_from_db()
    experience.award([mara], 5)
    experience.buy(cast.storyteller.member, mara, of_dots(mara.sheet, "Brawl", 1))
    press("session.end", session=cast.table.sessions.get())
    press("session.start")
    assert cast.player.reads("showing").endswith(
        "Wounds Mara took 4 aggravated. Mara falls into torpor. "
        "Experience Mara earned 5 experience. Mara bought Brawl 1 for 3 experience."
    )
    assert "bought" not in cast.other_player.reads("showing")

    for change in list(mara.changes.all()):
        press("change.undo", character=mara, change=change)

    assert cast.player.reads("showing") == ""


def test_a_conviction_and_its_touchstone_are_found_by_those_who_may_open_the_sheet(cast):
    make(cast, "Mara", cast.player, convictions=[Conviction("Never lie", "Father Osk")])

    assert "Mara" in found(cast.player, "never osk")
    assert "Mara" not in found(cast.other_player, "never osk")


def test_a_scene_lists_its_cast_and_handout_to_storytellers_alone(cast):
    letter, warden = write(cast.storyteller, "Letter"), make(cast, "Warden", is_npc=True)
    scene = write(cast.storyteller, "Docks", audience="everyone", cast=[warden], handout=letter)

    for person in (cast.storyteller, cast.player):
        person.presses("page.open", page=scene)

    assert "Cast Warden Handout Letter" in cast.storyteller.reads("pages")
    assert "Docks" in cast.player.reads("pages")
    assert not {"Warden", "Letter"} & set(cast.player.reads("pages").split())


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


def test_what_is_found_reads_without_the_signs_of_markdown(cast):
    text = "_Meet_ ~~the~~ `Prince` at [pier #9](https://example.com) & <b>, 2 * 3"
    cast.player.presses("feed.say", text=text)
    write(cast.player, "Notes", text=f"> - {text}")

    answer = found(cast.player, "prince")

    assert answer.count("Meet the Prince at pier #9 & <b>, 2 * 3") == 2
    assert "> -" not in answer
