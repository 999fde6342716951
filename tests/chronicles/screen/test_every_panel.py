"""Each test here covers every panel of every installed tool."""

import random
import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from chronicles.live import tools
from chronicles.live.screens import SEAT_CHANGED
from chronicles.members.models import Member
from tests.examples import SECRET, data_for, example_of, furnish, furnished
from tests.sockets import panels_of

MARKUP = "<img src=x onerror=alert(1)>\"'"


def text_fields(press):
    fields = tools.presses()[press].form.base_fields
    return [name for name, field in fields.items() if getattr(field, "max_length", None)]


@pytest.mark.parametrize("press", sorted(tools.presses()))
def test_for_every_role_a_page_plus_its_updates_equals_a_fresh_page(live, press):
    cast, example = furnished(), example_of(press)
    example.prepare(cast)
    tabs = [live.connect(person) for person in cast.seated]  # Each is sent every panel.
    for tab in tabs:
        tab.news()
    roles = dict(Member.objects.values_list("pk", "role"))

    getattr(cast, example.roles[0]).presses(press, **data_for(press, cast))

    for tab in tabs:
        tab.news()
        member = tab.person.member
        if not Member.objects.filter(pk=member.pk, role=roles[member.pk]).exists():
            assert tab.close_code == SEAT_CHANGED
            tab.close()
    for tab in tabs:
        if not tab.close_code:
            tab.assert_is_current()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_pages_stay_current_through_a_random_evening(live, cast, seed, caplog):
    furnish(cast)
    tabs = [live.open(person) for person in cast.seated]
    presses = [name for name in sorted(tools.presses()) if not name.startswith("member.")]
    examples = {name: data_for(name, cast) for name in presses}
    chance = random.Random(seed)

    for press in chance.choices(presses, k=60):
        chance.choice(tabs).press(press, **examples[press])

    for tab in tabs:
        tab.assert_is_current()
    assert caplog.text == ""


def test_a_player_is_sent_none_of_the_secrets(live, cast):
    furnish(cast)

    assert SECRET in cast.storyteller.html()
    assert SECRET not in cast.player.html()
    assert SECRET not in "".join(live.connect(cast.player).news())


def test_a_player_reads_no_secret_in_any_history_ledger_or_search(cast):
    characters = furnish(cast).table.characters.all()

    def read_by(person):
        dialogs = ("change.undo", "experience.ask")
        pages = [person.dialog(name, character=each) for each in characters for name in dialogs]
        found = person.client.get(reverse("search", args=[cast.table.pk]), {"q": SECRET[:4]})
        return "".join(page.text for page in [*pages, found])

    for secret in (SECRET, "Private notes", "Resolve: 1 → 2"):
        assert secret in read_by(cast.storyteller)
        assert secret not in read_by(cast.player)


def test_no_panel_reads_the_clock_or_holds_a_csrf_token(cast, time_machine):
    furnish(cast)
    first = [panels_of(person.html()) for person in cast.seated]

    time_machine.move_to(timedelta(days=1, seconds=7))

    assert [panels_of(person.html()) for person in cast.seated] == first


def test_ids_are_unique_and_nothing_is_inline(cast):
    for person in furnish(cast).seated:
        page = person.page()
        ids = [element["id"] for element in page.select("[id]")]
        assert len(ids) == len(set(ids))
        assert not page.select("script:not([src]), style, [style]")
        assert not [a for tag in page.find_all() for a in tag.attrs if re.match("on|hx-on", a)]


@pytest.mark.parametrize("press", [name for name in sorted(tools.presses()) if text_fields(name)])
def test_text_typed_into_any_press_stays_text(db, press):
    cast, example = furnished(), example_of(press)
    example.prepare(cast)
    data = data_for(press, cast) | dict.fromkeys(text_fields(press), MARKUP)
    data |= example.with_markup(cast, MARKUP)

    getattr(cast, example.roles[0]).presses(press, **data)

    assert "<img src=x" not in cast.storyteller.html() + cast.player.html()


def test_the_page_makes_as_many_queries_for_a_crowd_as_for_a_few(cast):
    def queries(person):
        person.html()
        with CaptureQueriesContext(connection) as captured:
            person.html()
        return len(captured)

    few = [queries(person) for person in furnish(cast).seated]
    for number in range(5):
        newcomer = cast.seat(f"Player {number}")
        newcomer.presses("character.create", name=f"Neonate {number}")
        newcomer.presses("feed.say", text="Hello")
        cast.storyteller.presses("coterie.save", name=f"Pack {number}", members=[newcomer.member])
        for press in ["timer.start", "counter.create", "order.add-from-session"]:
            cast.storyteller.presses(press, **data_for(press, cast))

    assert [queries(person) for person in cast.seated] == few
    assert max(few) <= 50


@pytest.mark.parametrize(
    ("press", "most"), [("counter.step", 8), ("order.next", 12), ("feed.say", 7)]
)
def test_the_hot_presses_make_few_queries(cast, django_assert_max_num_queries, press, most):
    data = data_for(press, furnish(cast))

    with django_assert_max_num_queries(most):
        cast.storyteller.presses(press, **data)


@pytest.mark.parametrize("mark", ["\u202e", "\u202b", "\u2067"])
def test_a_name_cannot_turn_the_words_after_it_around(cast, mark):
    cast.player.presses("member.rename", name=f"An{mark}na")
    cast.player.presses("character.create", name=f"Ma{mark}ra")
    cast.player.presses("feed.say", text="/roll wits + 1")
    history = cast.player.client.get(reverse("feed-history", args=[cast.table.pk]))

    for html in [cast.storyteller.html(), history.text]:
        words = BeautifulSoup(html, "html.parser").get_text()
        assert "Mara" in words
        assert mark not in words
