"""The files that the first release gave people open on a site of today."""

import json

import pytest

from chronicles.exports import layout
from chronicles.sheets.files import reading as sheet_files
from fecht.phases import reading as phase_lists
from initiative.models import Run
from tests.cast import Person
from tests.chronicles.exports.test_exports import export, imported_by, upload
from tests.releases.site import FILES

EXPORT = (FILES / "chronicle.json").read_bytes()


@pytest.fixture
def storyteller(cast):
    assert upload(cast.outsider, EXPORT).status_code == 302
    return imported_by(cast.outsider)


def seated(storyteller, name):
    member = storyteller.table.chronicle.members.get(name=name)
    return Person(storyteller.table, member.user, member)


def test_no_row_of_an_export_is_lost(storyteller):
    then, now = json.loads(EXPORT)["rows"], json.loads(export(storyteller).getvalue())["rows"]

    assert {name: len(now[name]) for name in then} == {name: len(then[name]) for name in then}
    assert then.keys() <= layout.models().keys()


def test_an_imported_chronicle_keeps_its_secrets_and_whispers(storyteller):
    for person in (storyteller, seated(storyteller, "Deputy")):
        assert all(text in person.reads("feed") for text in ["Anna whispers", "whispers to Ben"])
    anna = seated(storyteller, "Anna").html()

    assert "Anna whispers" in anna
    assert "whispers to Ben" not in anna
    assert "SECRET" not in anna


def test_an_imported_chronicle_plays_on(storyteller):
    anna, table = seated(storyteller, "Anna"), storyteller.table

    storyteller.presses("order.next", turn=Run.objects.get(table=table).turn)
    anna.presses("counter.step", counter=table.counters.get(name="Danger"), by=1)
    anna.presses("feed.say", text="/roll Mara: wits + awareness")

    assert "Now Dominik" in anna.reads("turn-strip")
    assert "Danger 4/5" in anna.reads("pinned-counters")
    assert "Wits 3 + Awareness 2" in anna.reads("feed")


def test_a_sheet_file_is_read():
    [found] = sheet_files.read("sheet.json", (FILES / "sheet.json").read_bytes())

    assert (found.sheet.name, found.sheet.dots("Presence")) == ("Mara", 2)
    assert found.sheet.private_notes == "SECRET sire"


def test_a_phase_list_is_read():
    phases = phase_lists.read((FILES / "phases.json").read_text(encoding="utf-8"))

    assert [phase.name for phase in phases] == ["Stance", "Aftermath"]
