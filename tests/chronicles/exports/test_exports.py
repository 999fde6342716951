import json
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from chronicles.exports import layout
from chronicles.tables.models import TableRow
from tests.cast import Person, everything_stored
from tests.examples import furnished

# What lasts no longer than a scene, or means nothing without private answers.
NOT_EXPORTED = {
    "chronicles.contest",
    "chronicles.showing",
    "chronicles.timer",
    "chronicles.lastroll",
    "chronicles.opensheet",
    "chronicles.secretroller",
    "safety.round",
    "fecht.fecht",
    "fecht.fighter",
    "fecht.manoeuvre",
}
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@pytest.fixture
def cast(db):
    return furnished()


def export(person):
    return person.client.get(reverse("chronicle-export", args=[person.table.pk]))


def upload(person, data):
    file = SimpleUploadedFile("chronicle.json", data)
    return person.client.post(reverse("chronicle-import"), {"file": file})


def imported_by(person):
    seat = person.user.seats.latest("chronicle__created_at", "pk")
    return Person(seat.chronicle.table, person.user, seat)


def without_ids(text):
    rows = json.loads(UUID.sub("id", text))["rows"]
    return {name: sorted(map(json.dumps, group)) for name, group in rows.items()}


def test_every_kind_of_row_is_exported_or_left_out_on_purpose():
    for model in apps.get_models():
        if issubclass(model, TableRow):
            left_out = getattr(model, "is_secret", False) or model._meta.label_lower in NOT_EXPORTED
            assert (model in layout.models().values()) != left_out, model


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_chronicle_comes_back_whole_beside_itself(cast, encoding):
    text = export(cast.storyteller).text

    upload(cast.outsider, text.replace("\n", "\r\n").encode(encoding))

    copy = export(imported_by(cast.outsider)).text
    assert without_ids(copy) == without_ids(text)
    assert not set(UUID.findall(copy)) & {
        row["id"] for rows in json.loads(text)["rows"].values() for row in rows if "id" in row
    }
    assert export(cast.storyteller).text == text


def test_an_export_is_the_storytellers_and_holds_no_signal_account_or_invitation(cast):
    text = export(cast.storyteller).text

    assert export(cast.player).status_code == 403
    assert str(cast.table.signals.first().pk) not in text
    assert cast.chronicle.invitation not in text
    assert cast.player.user.username not in text


def test_a_file_of_version_1_still_opens(cast):
    upload(cast.outsider, (Path(__file__).parent / "version-1.json").read_bytes())

    storyteller = imported_by(cast.outsider)
    assert "Danger 2/5" in storyteller.reads("pinned-counters")
    assert "Mara" in storyteller.reads("cast")


def changed(model, **fields):
    def change(document, cast):
        document["rows"][f"chronicles.{model}"][0].update(fields)

    return change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda document, cast: document.update(version=layout.VERSION + 1), "newer Tabletwin"),
        (lambda document, cast: document.update(format="other"), "not a chronicle"),
        (lambda document, cast: document.update(exported_by=None), "which storyteller"),
        (
            lambda document, cast: document["rows"].update({"chronicles.user": []}),
            "does not know chronicles.user",
        ),
        (
            lambda document, cast: document["rows"].update({"chronicles.line": [1]}),
            "not a chronicle",
        ),
        (changed("counter", value="many"), "In counter 1, value"),
        (changed("counter", value=99), "contradicts itself"),
        (changed("counter", name="x" * 41), "Keep it to 40."),
        (changed("counter", who_sees="all"), "all is not one of its choices"),
        (changed("counter", table=[]), "In counter 1, table"),
        (changed("character", traits={"Wits": "many"}), "In Mara:"),
        (changed("member", user=1), "does not know that field"),
        (changed("session", started_at=5), "In session 1, started_at"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause_and_saves_nothing(cast, change, message):
    document = json.loads(export(cast.storyteller).text)
    change(document, cast)
    assert cast.outsider.client
    before = everything_stored()

    response = upload(cast.outsider, json.dumps(document).encode())

    assert message in response.text
    assert everything_stored() == before


@pytest.mark.parametrize("data", [b"\xff\xfe\xfd", b'{"format": ', b"[" * 100_000, b"[]"], ids=len)
def test_what_is_no_export_at_all_is_refused(cast, data):
    assert "Nothing was imported" in upload(cast.outsider, data).text


def test_a_file_cannot_reach_into_a_chronicle_that_is_already_here(cast):
    elsewhere = furnished(copy=1)
    document = json.loads(export(cast.storyteller).text)
    document["rows"]["chronicles.counter"][0]["table"] = str(elsewhere.table.pk)

    assert "not in the file" in upload(cast.outsider, json.dumps(document).encode()).text
