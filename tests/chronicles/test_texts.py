import pytest

from chronicles.sheets.files import reading as sheets
from fecht.phases import pasted
from fecht.phases import reading as phases
from tabletwin.games.language import parsing

WORDS = {"cp1251": "Ближний бой", "cp1252": "François Müller", "cp1250": "Łukasz Żółć"}
WORDS |= dict.fromkeys(["utf-8", "utf-8-sig", "utf-16", "utf-32"], "Бой 🗡")


@pytest.mark.parametrize(("encoding", "name"), WORDS.items())
def test_the_same_bytes_read_the_same_as_a_sheet_a_phase_list_and_a_model(encoding, name):
    sheet, phase, model = (
        text.replace("NAME", name).encode(encoding)
        for text in ["Name,Wits\nNAME,3\n", '{"name": "NAME"}', "name: NAME\nplayers: 2\n"]
    )

    (found,) = sheets.read("file", sheet)

    assert found.sheet.name == name
    assert ("that the file is in Windows" in found.assumed[-1]) == encoding.startswith("cp")
    assert phases.read(pasted.decode(phase))[0].name == name
    assert parsing.decode(model) == f"name: {name}\nplayers: 2\n"


def test_sheets_and_phase_lists_take_the_same_lenient_json():
    sheet = b"/* Ours */ {name: 'Tova', traits: {Wits: 3,}, // it's \"3\"\n}"
    phase = r"""/* "Ours */ {name: 'The "end"', reacts: ['a',], reactsM: ['Cut: 3d6>=4\s'],}"""

    (read,) = phases.read(phase)

    assert sheets.read("file", sheet)[0].sheet.traits == {"Wits": 3}
    assert (read.name, read.public.manoeuvres) == ('The "end"', (r"Cut: 3d6>=4\s",))
