"""Each test here runs for every press of every installed tool."""

import pytest
from bs4 import BeautifulSoup

from chronicles.live import tools
from chronicles.tables.press_forms import Scoped
from tests.cast import everything_stored
from tests.examples import SECRET, blank_form, data_for, example_of, furnished
from tests.writes import writes_watched

PRESSES = sorted(tools.presses())
RECEIPTS = "chronicles.Receipt"
NONSENSE = ["", " ", "-1", "9" * 30, "1e999", "\x00", "\ud83d", "%s", "x" * 5000, "٣", "2030-13-45"]

pytestmark = pytest.mark.parametrize("press", PRESSES)


@pytest.fixture
def cast(db):
    return furnished()


def ready(cast, press):
    example = example_of(press)
    example.prepare(cast)
    return getattr(cast, example.roles[0])


@pytest.mark.parametrize("role", ["storyteller", "player", "outsider"])
def test_a_press_counts_once_for_its_roles_and_changes_nothing_for_anyone_else(cast, press, role):
    ready(cast, press)
    allowed = role in example_of(press).roles
    data = data_for(press, cast, role if allowed else None) | {"once": "a-random-key"}
    before = everything_stored()

    with writes_watched():
        reply = getattr(cast, role).tries(press, **data)

    assert reply.ok == allowed, f"{reply}. Does {press} need an Example? See tests/examples.py."
    assert allowed or reply.message or reply.errors
    after = everything_stored()
    assert (after | {RECEIPTS: []} != before) == allowed
    if role == example_of(press).roles[0]:
        assert getattr(cast, role).tries(press, **data) == reply or press == "member.leave"
        assert everything_stored() == after


def test_a_press_cannot_reach_rows_of_another_table(cast, press):
    person, elsewhere = ready(cast, press), furnished(copy=1)
    stranger = ready(elsewhere, press)
    ours, theirs = blank_form(press, cast, person), blank_form(press, elsewhere, stranger)

    for name, field in ours.fields.items():
        assert not hasattr(field, "queryset") or isinstance(field, Scoped)
        if isinstance(field, Scoped):
            assert not set(field.queryset) & set(theirs.fields[name].queryset)


@pytest.mark.thorough
def test_nonsense_in_any_field_is_taken_or_refused_but_never_breaks(cast, press, caplog):
    person = ready(cast, press)
    data = data_for(press, cast)

    for name in list(blank_form(press, cast, person).fields)[:10]:
        for nonsense in NONSENSE:
            reply = person.tries(press, **data | {name: nonsense})
            assert reply.ok or reply.message or reply.errors

    assert caplog.text == ""
    assert cast.player.html()


def test_a_dialog_opens_for_the_roles_that_may_press_and_keeps_secrets(cast, press):
    ready(cast, press)
    roles = example_of(press).roles if tools.presses()[press].dialog else ()

    for role in ["storyteller", "player", "outsider"]:
        rows = data_for(press, cast, role if role in roles else None)
        response = getattr(cast, role).dialog(press, **rows)

        assert (response.status_code == 200) == (role in roles)
        assert role == "storyteller" or SECRET not in response.text
        if role in roles:
            form = BeautifulSoup(response.text, "html.parser").select_one("dialog form[ws-send]")
            assert form.select_one("[name=press]")["value"] == press
            fields = blank_form(press, cast, getattr(cast, role)).fields
            required = {name for name, field in fields.items() if field.required}
            assert required <= {each["name"] for each in form.parent.select("[name]")}
