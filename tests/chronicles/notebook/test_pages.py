import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from chronicles.feed.markdown import message_html, page_html
from chronicles.notebook.models import Page
from chronicles.notebook.rules import merged
from tests.cast import PASSWORD
from tests.chronicles.notebook.examples import write
from tests.chronicles.sheets.examples import make
from tests.safety.scenes import get


def editor(person, page):
    """The fields of a dialog that stays open while others write."""
    form = BeautifulSoup(person.dialog("page.save", page=page).text, "html.parser")
    fields = {
        each["name"]: each.get("value", "") for each in form.select("[type=hidden], [type=text]")
    }
    fields |= {each.parent["name"]: each["value"] for each in form.select("option[selected]")}
    del fields["press"]
    return fields | {"text": form.textarea.text.strip()}


@pytest.mark.parametrize(
    ("author", "audience", "seen_by"),
    [
        ("storyteller", "storyteller", "S"),
        ("storyteller", "players", "SA"),
        ("storyteller", "coterie", "SB"),
        ("storyteller", "everyone", "SAB"),
        ("player", "author", "A"),
        ("player", "storyteller", "SA"),
    ],
)
def test_a_page_is_listed_found_opened_and_exported_by_its_audience_alone(
    live, cast, author, audience, seen_by
):
    cast.storyteller.presses("coterie.save", name="Court", members=[cast.other_player.member])
    among = {"players": [cast.player.member], "coterie": cast.chronicle.coteries.get()}
    tabs = [live.open(person) for person in cast.seated]
    for tab in tabs:
        tab.news()

    page = write(getattr(cast, author), "Elysium", text="The key", audience=audience, **among)

    assert [bool(tab.news()) for tab in tabs] == [initial in seen_by for initial in "SAB"]
    for initial, person in zip("SAB", cast.seated, strict=True):
        sees = initial in seen_by
        assert ("Elysium" in get(person, "search", q="key").text) == sees
        assert person.tries("page.open", page=page).ok == sees
        assert ("The key" in person.html()) == sees
    assert ("Elysium" in get(cast.storyteller, "chronicle-export").text) == ("S" in seen_by)


def test_players_write_on_each_others_shared_pages_but_never_on_a_handout(cast):
    handout = write(cast.storyteller, "Letter", audience="everyone")
    notes = write(cast.player, "Leads", audience="everyone")

    assert not cast.player.tries("page.save", page=handout, title="Forged").ok
    cast.other_player.presses(
        "page.save", page=notes, title="Leads", text="Docks", audience="author"
    )

    notes.refresh_from_db()
    assert (notes.text, notes.audience) == ("Docks", "everyone")
    assert not cast.other_player.tries("page.delete", page=notes).ok


def test_two_people_editing_one_page_lose_nothing(cast):
    page = write(cast.player, "Leads", text="Docks\nChapel\nSewers", audience="everyone")
    annas, storytellers = editor(cast.player, page), editor(cast.storyteller, page)

    cast.player.presses(
        "page.save", **annas | {"text": "Docks, pier 9\nChapel\nSewers", "audience": "storyteller"}
    )
    reply = cast.storyteller.presses(
        "page.save", **storytellers | {"text": "Docks\r\nChapel\r\nOpera", "title": "Our leads"}
    )

    page.refresh_from_db()
    assert "both your changes are kept" in reply.message
    assert (page.title, page.text) == ("Our leads", "Docks, pier 9\nChapel\nOpera")
    assert page.audience == "storyteller"


TEXTS = st.lists(st.sampled_from("abcdefg"), max_size=7).map("\n".join)


@given(TEXTS, TEXTS, TEXTS)
def test_a_merge_keeps_every_new_line_and_leaves_a_lone_edit_as_it_is(base, theirs, ours):
    new = set(theirs + ours) - set(base) - {"\n"}

    assert new <= set(merged(base, theirs, ours))
    assert merged(base, base, ours) == ours
    assert merged(base, theirs, base) == theirs


def test_staging_brings_its_npcs_in_sends_the_others_out_and_shows_its_handout(cast):
    mara = make(cast, "Mara", cast.player)
    porter, prince = (make(cast, name, is_npc=True) for name in ["Porter", "Prince"])
    cast.storyteller.presses("cast.bring-in", character=porter)
    letter = write(cast.storyteller, "Letter", text="Come at **midnight**.")
    scene = write(cast.storyteller, "The ambush", cast=[prince], handout=letter)
    assert "midnight" not in cast.player.html()

    cast.storyteller.presses("page.stage", page=scene)

    assert set(cast.table.characters.filter(in_cast=True)) == {mara, prince}
    assert "<strong>midnight</strong>" in str(cast.player.page().find(id="panel-showing"))
    assert "ambush" not in cast.player.html()


def test_staging_tells_of_a_whole_cast_in_one_line(cast):
    npcs = [make(cast, name, is_npc=True) for name in ["Harpy", "Porter", "Prince"]]

    cast.storyteller.presses("page.stage", page=write(cast.storyteller, "Court", cast=npcs))
    cast.storyteller.presses("page.stage", page=write(cast.storyteller, "Alone", cast=npcs[2:]))

    assert list(cast.table.lines.filter(text__endswith="the scene.").values_list("text")) == [
        ("Harpy and Porter left the scene.",),
        ("Harpy, Porter and Prince entered the scene.",),
    ]


def test_a_storyteller_cannot_show_what_a_player_wrote_for_them_alone(cast):
    confession = write(cast.player, "Confession", audience="storyteller")

    assert not cast.storyteller.tries("page.show", page=confession).ok
    assert not cast.storyteller.tries("page.save", title="Scene", handout=confession).ok


def test_own_notes_go_with_an_account_and_shared_ones_stay(cast):
    for audience in ["author", "storyteller", "everyone"]:
        write(cast.player, audience, audience=audience)

    cast.player.client.post(reverse("account-delete"), {"password": PASSWORD})

    assert [page.title for page in Page.objects.all()] == ["everyone"]


@pytest.mark.parametrize("to_html", [message_html, page_html])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:1) [c](data:text/html,x) [d](/sign-out/)",
        "![map](https://example.org/track.png)",
        '[a](https://example.org "\\" onclick=x")',
        "|a|\n|:-:|\n|b|",
    ],
)
def test_markdown_yields_no_html_script_link_or_outside_picture(to_html, text):
    tags = BeautifulSoup(to_html(text), "html.parser").find_all()

    assert {tag.name for tag in tags} <= {"p", "a", "table", "thead", "tbody", "tr", "th", "td"}
    assert {name for tag in tags for name in tag.attrs} <= {"href", "target", "rel", "title"}
    assert all(tag["href"].startswith("https://") for tag in tags if tag.name == "a")


def test_the_feed_takes_emphasis_and_links_and_the_storyteller_speaks_as_an_npc(cast):
    make(cast, "Sheriff", is_npc=True)

    cast.storyteller.presses("feed.say", text="/as sheriff: *Halt.* See https://example.org/law")

    line = cast.player.page().select(".line")[-1]
    assert (line.select_one(".name").text, line.em.text) == ("Sheriff", "Halt.")
    assert line.select_one(".said a")["href"] == "https://example.org/law"
    assert not cast.player.tries("feed.say", text="/as Sheriff: Go on").ok
    assert "whole name" in cast.storyteller.tries("feed.say", text="/as Prince: Kneel").message


def test_storytellers_alone_see_which_page_was_staged_last(cast):
    letter = write(cast.storyteller, "Letter", audience="everyone")
    for title in ["Docks", "Court"]:
        scene = write(cast.storyteller, title, handout=letter, audience="everyone")
        assert "Staged" not in cast.storyteller.reads("pages")
        cast.storyteller.presses("page.stage", page=scene)

    assert cast.storyteller.reads("pages").startswith("Court Seen by: Everyone Staged")
    assert cast.storyteller.page().select("#panel-pages [aria-label='New page']")
    cast.storyteller.presses("page.open")
    assert "Court Staged Everyone Docks Everyone" in cast.storyteller.reads("pages")
    assert "Staged" not in cast.player.html()
