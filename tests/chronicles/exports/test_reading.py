import json
from pathlib import Path

import pytest

from chronicles.exports import layout, reading, upgrades
from chronicles.exports.reading import read
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.members.models import Chronicle

CORE = ["chronicles.chronicle", "chronicles.table", "chronicles.member"]


@pytest.fixture
def document():
    return json.loads(Path(__file__).with_name("version-1.json").read_text())


def test_a_version_written_with_a_point_is_the_same_version(document):
    assert read(json.dumps(document | {"version": 1.0}).encode()).rows


@pytest.mark.parametrize("model", ["chronicles.chronicle", "chronicles.member"])
@pytest.mark.parametrize(("name", "cause"), [("", "has none"), ("A\0", "null character")])
def test_a_name_that_no_form_would_take_is_refused(document, model, name, cause):
    document["rows"][model][0]["name"] = name

    with pytest.raises(Refusal) as refusal:
        read(json.dumps(document).encode())

    assert cause in refusal.value.message


@pytest.mark.parametrize(("version", "name"), [(1, "Stepped"), (layout.VERSION, "As written")])
def test_only_an_older_files_rows_are_brought_forward(document, monkeypatch, version, name):
    document["rows"] = {key: document["rows"][key] for key in CORE}
    document["rows"]["chronicles.chronicle"][0]["name"] = "As written"
    monkeypatch.setitem(upgrades.STEPS[1], CORE[0], lambda row: row.update(name="Stepped"))

    contents = read(json.dumps(document | {"version": version}).encode())

    assert [each.name for each in contents.rows[Chronicle]] == [name]


def test_broken_json_is_refused_with_its_line(document):
    lines = json.dumps(document, indent=1).splitlines()
    lines[30] += " oops"

    with pytest.raises(Refusal, match="see line 31"):
        read("\n".join(lines).encode())


def test_only_the_feed_may_have_any_number_of_rows(document, monkeypatch):
    rows = document["rows"]
    others = sum(len(group) for name, group in rows.items() if name != "chronicles.line")

    monkeypatch.setattr(reading, "MOST_ROWS", others)
    assert len(read(json.dumps(document).encode()).rows[Line]) == len(rows["chronicles.line"]) > 0
    monkeypatch.setattr(reading, "MOST_ROWS", others - 1)
    with pytest.raises(Refusal, match="at most"):
        read(json.dumps(document).encode())
