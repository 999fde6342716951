import io
import json

import pytest
from django.core.management import CommandError, call_command

from fecht.phases import reading, storing
from fecht.phases.presets import PRESETS
from fecht.phases.values import BadPhases

CLEAN = """{"name": "Guard", "reactOnly": 1, "initSingle": true, "initSort": 3,
"reacts": ["🗡", "🛡"], "reactsD": "Pick", "reactsM": ["!r Cut: 3d6>=4 # hard \\\\s", "Block"]}"""


def checked(tmp_path, data):
    (tmp_path / "phases.json").write_bytes(data)
    return json.loads(call_command("phases", "check", str(tmp_path / "phases.json")))


@pytest.mark.parametrize(
    "text",
    [
        f"[{CLEAN}]",
        f"// Ours\n[{CLEAN}, // the “only” one\n]",
        f"!phase {CLEAN}",
        f"\ufeff```json\r\n!phase [{CLEAN},]\r\n```\r\n",
        f"!phases ```{CLEAN}```",
        CLEAN.replace('"name"', "“name”").replace('"Guard"', '"Guard”').replace('"🛡"', "“🛡”"),
        CLEAN.replace("]", ",]").replace("}", ",\n}"),
        CLEAN.replace(": 1,", ': "1",').replace("true", '"True"').replace(": 3,", ":\u00a03.0,"),
        CLEAN.replace("🗡", "🗡\ufe0f").replace("🛡", "🛡\\ufe0f"),
        CLEAN.replace("\\\\s", "\\s"),
        f'{{"format": "tabletwin-phases", "version": 1, "phases": [{CLEAN}]}}',
    ],
)
def test_a_list_as_people_paste_it_reads_like_a_clean_one(text):
    assert reading.read(text) == reading.read(CLEAN)


def test_what_is_inside_a_string_is_left_alone():
    assert reading.read('{"name": "The “end”, ] //",}')[0].name == "The “end”, ] //"


@pytest.mark.parametrize(
    ("phase", "said"),
    [
        ('{"name": "B", "initsrot": 1}', r"Phase 2 \(“B”\): .*“initsrot”. Did you mean initSort"),
        ('{"resolveSort": 4}', "Phase 2, resolveSort: It must be from 0 to 3, not 4"),
        ('{"initSort": 1.5}', "Phase 2, initSort"),
        ('{"initVal": NaN}', "Phase 2, initVal"),
        ('{"initSingle": "perhaps"}', "Phase 2, initSingle: It must be true or false"),
        ('{"reacts": ["a"], "reactsM": ["A", "B"]}', "Phase 2, reactsM: It has more manoeuvres"),
        ('{"dmReacts": ["a"], "dmReactsM": ["A: 1d6+"]}', "Phase 2, dmReactsM: “A: 1d6.” cannot"),
        ('{"reacts": ["a", "a"]}', "Phase 2, reacts: Two buttons"),
        ('{"name": "\\ud83d"}', "name: .* broken character"),
        ('{"initVal": 1, "initVal": 2}', "Phase 2, “initVal”: It is given twice"),
        ('\n{"name": "B" "initVal": 1}', "Phase 2, after name: The JSON breaks on line 2"),
        ("3", "Phase 2: It must stand in"),
        (json.dumps({"reacts": list(range(26))}), "at most 25 buttons"),
        ("{}," * 100, "at most 100 phases"),
        ("[" * 100_000, "nests too deeply"),
        ("“" * 300_000, "breaks on line 1"),
        (" " * 400_000, "at most 400,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_phase_and_field(phase, said):
    with pytest.raises(BadPhases, match=said):
        reading.read(f"[{{}}, {phase}]")


@pytest.mark.parametrize("preset", PRESETS.values(), ids=list(PRESETS))
def test_a_preset_comes_back_whole_from_json_and_from_storage(preset):
    assert reading.read(reading.write(preset.phases)) == preset.phases
    assert storing.load(storing.dump(preset.phases)) == preset.phases


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_prints_every_key_with_its_default(tmp_path, encoding):
    assert checked(tmp_path, '{"name": " Mêlée "}'.encode(encoding)) == [
        {"name": "Mêlée"}
        | dict.fromkeys(["reactOnly", "initVal", "initTeam", "initReact"], 0)
        | dict.fromkeys(["initSort", "resolveSort"], 0)
        | dict.fromkeys(["floatUseCharInitInt", "initSingle", "initIncludeZero"], False)
        | {kind + part: [] for kind in ["reacts", "dmReacts"] for part in ["", "D", "M"]}
        | {"negativeSlots": False}
    ]


def test_check_fails_in_words(tmp_path):
    with pytest.raises(CommandError, match="has version 2"):
        checked(tmp_path, b'{"version": 2, "phases": []}')
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("phases", "check", str(tmp_path / "missing.json"))


def test_check_escapes_emoji_for_a_terminal_that_has_none(tmp_path):
    (tmp_path / "phases.json").write_text(CLEAN, encoding="utf-8")
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)

    call_command("phases", "check", str(tmp_path / "phases.json"), stdout=terminal)

    assert json.loads(terminal.buffer.getvalue())[0]["reacts"] == ["🗡", "🛡"]
