"""Each test here covers every model of the project."""

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from chronicles.feed.models import Line
from chronicles.live.admin import LiveAdmin
from chronicles.live.screens import SEAT_CHANGED
from chronicles.members.models import Chronicle, Member
from chronicles.tables.models import TableRow
from tests.cast import Cast, Person, make_user
from tests.examples import SECRET, furnish

KEPT_SECRET = {
    "chronicles.OpenPage",
    "chronicles.Receipt",
    "chronicles.Submission",
    "chronicles.LastChange",
    "fecht.PrivatePick",
    "matches.KeptMatch",
    "matches.Match",
    "safety.Signal",
    "safety.Limits",
    "safety.Reply",
}
OURS = [m for m in apps.get_models() if m.__module__.split(".")[0] not in ("django", "axes")]
SHOWN = [model for model in OURS if model._meta.label not in KEPT_SECRET]


@pytest.fixture
def site_admin(cast):
    return Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def edit(client, row, **changes):
    return opened(client, row)(**changes)


def opened(client, row):
    """Open a row's change form. What is returned submits it as a browser would."""
    address = url(type(row), "change", row.pk)
    form = BeautifulSoup(client.get(address).text, "html.parser").select_one("#content form")
    data = {}
    for field in form.select("input[name]:not([type=submit]), textarea, option[selected]"):
        if field.get("type") != "checkbox" or field.has_attr("checked"):
            name = (field.find_parent("select") or field)["name"]
            unvalued = "on" if field.get("type") == "checkbox" else field.text.strip()
            data.setdefault(name, []).append(field.get("value", unvalued))
    return lambda **changes: client.post(
        address, {k: v for k, v in (data | changes).items() if v is not None}
    )


def test_every_model_has_a_page_except_what_is_kept_secret():
    assert [model for model in OURS if admin.site.is_registered(model)] == SHOWN


@pytest.mark.parametrize("model", SHOWN, ids=lambda model: model._meta.label)
def test_a_models_pages_search_filter_and_save(cast, site_admin, model):
    furnish(cast)
    model_admin = admin.site.get_model_admin(model)
    assert model_admin.search_fields
    assert model_admin.list_filter
    assert isinstance(model_admin, LiveAdmin) or not issubclass(model, TableRow)

    listing = site_admin.get(url(model, "changelist"))
    assert site_admin.get(url(model, "changelist"), {"q": "night"}).status_code == 200
    assert site_admin.get(url(model, "add")).status_code in (200, 403)
    if model_admin.has_add_permission(listing.wsgi_request):
        assert site_admin.post(url(model, "add"), {}).status_code == 200
    for row in listing.context["cl"].result_list[:2]:
        assert edit(site_admin, row).status_code in (302, 403)


def test_an_edit_and_a_deletion_reach_open_tables(live, cast, site_admin):
    tab = live.open(furnish(cast).player)

    edit(site_admin, cast.table.counters.first(), name="Peril")
    assert "Peril" in tab.shows("pinned-counters")
    line = cast.table.lines.get(text="Good evening.")
    site_admin.post(
        url(Line, "changelist"),
        {"action": "delete_selected", "_selected_action": line.pk, "post": "yes"},
    )
    assert "Good evening." not in tab.shows("feed")
    for row in [
        cast.table.entries.first(),
        cast.table.timers.first(),
        cast.table.characters.first(),
    ]:
        assert site_admin.post(url(type(row), "delete", row.pk), {"post": "yes"}).status_code == 302
        tab.assert_is_current()


def test_deactivating_a_user_closes_their_sockets(live, cast, site_admin):
    tab = live.open(cast.player)

    edit(site_admin, cast.player.user, is_active=None)

    tab.news()
    assert tab.close_code == SEAT_CHANGED


def test_no_page_shows_a_whisper_or_tells_of_a_signal(cast, site_admin):
    whisper = furnish(cast).table.lines.get(text=SECRET)

    assert SECRET not in site_admin.get(url(Line, "changelist")).text
    assert site_admin.get(url(Line, "change", whisper.pk)).status_code == 302
    for row in [cast.chronicle, cast.other_player.member, cast.other_player.user]:
        content = BeautifulSoup(
            site_admin.get(url(type(row), "delete", row.pk)).text, "html.parser"
        )
        words = content.find(id="content").get_text().lower()
        assert "yes" in str(content.find(id="content")).lower()
        assert not [word for word in ["signal", "x-card", "feed line"] if word in words]


def test_a_row_cannot_be_pointed_at_another_chronicle(cast, site_admin):
    response = edit(
        site_admin, furnish(cast).table.characters.first(), player=Cast().player.member.pk
    )

    assert "The player is of another chronicle." in response.text


def test_what_is_kept_secret_says_so_itself():
    assert {m._meta.label for m in OURS if getattr(m, "is_secret", False)} == KEPT_SECRET


def test_saving_a_row_keeps_what_play_changed_since_its_form_was_opened(cast, site_admin):
    counter = furnish(cast).table.counters.first()
    save = opened(site_admin, counter)
    cast.storyteller.presses("counter.step", counter=counter, by=1)

    save(name="Peril")

    assert cast.table.counters.get(name="Peril").value == counter.value + 1


def test_no_page_leaves_a_chronicle_without_a_storyteller(cast, site_admin):
    deputy = cast.seat("Deputy", role="storyteller")
    both = {"_selected_action": [deputy.member.pk, cast.storyteller.member.pk], "post": "yes"}
    answers = [site_admin.post(url(Member, "changelist"), {"action": "delete_selected", **both})]
    assert edit(site_admin, deputy.member, role="player").status_code == 302

    answers.append(edit(site_admin, cast.storyteller.member, role="player"))
    for row in [cast.storyteller.member, cast.storyteller.user]:
        answers.append(site_admin.post(url(type(row), "delete", row.pk), {"post": "yes"}))

    assert ["Night City would have no storyteller" in a.text for a in answers] == [True] * 4
    assert cast.chronicle.members.get(role="storyteller") == cast.storyteller.member


def test_a_new_chronicle_needs_its_storyteller(cast, site_admin):
    new = {"name": "Prague", "kind": "v5"}
    assert "Fill this in first." in site_admin.post(url(Chronicle, "add"), new).text

    site_admin.post(url(Chronicle, "add"), {**new, "storyteller": cast.outsider.user.username})

    assert cast.outsider.user.seats.get(role="storyteller").chronicle.table


def test_a_storyteller_made_in_the_admin_reads_no_earlier_whisper(cast, site_admin):
    cast.player.presses("feed.say", text=SECRET, whisper_with=cast.player.member)

    edit(site_admin, cast.other_player.member, role="storyteller")

    assert "Pause table" in cast.other_player.html()
    assert SECRET not in cast.other_player.html()


@pytest.mark.parametrize(
    ("label", "changes", "message"),
    [
        ("initiative.Run", {"round": 0}, "The least is 1."),
        ("initiative.Entry", {"number": 10**6}, "The most is 999."),
        ("fecht.Fighter", {"side": "99"}, "The sides are Side A, Side B."),
        ("fecht.Fighter", {"expression": "((("}, "ends too soon"),
        ("fecht.Manoeuvre", {"roll": "1d6+"}, "ends too soon"),
    ],
)
def test_what_play_would_refuse_is_refused(cast, site_admin, label, changes, message):
    row = apps.get_model(label).objects.filter(table=furnish(cast).table).first()

    assert message in edit(site_admin, row, **changes).text
