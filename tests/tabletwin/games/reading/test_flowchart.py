from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from tabletwin.games.loading import load
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.layout import lay_out
from tabletwin.games.reading.outline import outline
from tests.server import tabletwin
from tests.tabletwin.games.playing import MODELS


def shipped(name):
    return outline(load(MODELS[name]))


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("name", MODELS)
def test_no_box_meets_another_or_a_line_and_all_fits_a_phone(name):
    chart = lay_out(shipped(name), frozenset())
    boxes = [(box.x, box.y, box.x + box.width, box.bottom) for box in chart.boxes]
    strokes = [
        (min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))
        for edge in chart.edges
        for a, b in pairwise(edge.points)
    ]

    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert not [(box, stroke) for box in boxes for stroke in strokes if overlap(box, stroke)]
    assert all(box[2] <= chart.width and box[3] <= chart.height for box in boxes)
    assert chart.width <= 500


def test_a_folded_subflow_is_one_box():
    holdem = shipped("holdem")

    assert "Gather the bets" in words(flowchart(holdem))
    assert "Gather the bets" not in words(flowchart(holdem, {"betting"}))
    assert "Betting" in words(flowchart(holdem, {"betting"}))


def test_an_authors_text_stays_text_and_a_long_word_is_broken():
    model = load(f'name: "</text><script>&"\nplayers: 1\nflow: [say: {"w" * 90}]\n')

    svg = flowchart(outline(model))

    assert words(svg).startswith("</text><script>&")
    assert "w" * 40 not in svg


def test_the_commands_print_the_same_in_every_process(tmp_path):
    assert tabletwin(tmp_path, "game", "flowchart", "last-light").stdout == flowchart(
        shipped("last-light")
    )
    narrow = {"PYTHONIOENCODING": "cp1252"}
    assert "◆●" in tabletwin(tmp_path, "game", "rules", "pig", settings=narrow).stdout
