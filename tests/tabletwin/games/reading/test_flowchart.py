from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from tabletwin.games.loading import load
from tabletwin.games.reading.flowchart import PAGE, flowchart, sheets
from tabletwin.games.reading.folding import Folds, whole
from tabletwin.games.reading.layout import LAPTOP, USUAL_WIDTH, lay_out
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.parts import THE_END
from tests.server import tabletwin
from tests.tabletwin.games.playing import MODELS


def shipped(name):
    return outline(load(MODELS[name]))


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("name", MODELS)
def test_no_box_meets_another_or_a_line_and_the_overview_fits_a_laptop_and_a_phone(name):
    folds = Folds(shipped(name))
    overview = folds.showing(folds.overview())
    charts = [
        lay_out(shown, set(), width)
        for shown in (overview, whole(folds.outline))
        for width in (LAPTOP, USUAL_WIDTH)
    ]

    for chart in charts:
        boxes = [(b.x + 0.5, b.y + 0.5, b.x + b.width - 0.5, b.bottom - 0.5) for b in chart.boxes]
        strokes = [
            (min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))
            for edge in chart.edges
            for a, b in pairwise(edge.points)
        ]
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
        assert not [(box, stroke) for box in boxes for stroke in strokes if overlap(box, stroke)]
        assert all(box[2] <= chart.width and box[3] <= chart.height for box in boxes)
    assert (charts[0].width <= 1120, charts[0].height <= 600, charts[1].width <= 400) == (True,) * 3


def boxes_of(name):
    return lay_out(whole(shipped(name)), set(), LAPTOP).boxes


def test_alternatives_stand_side_by_side_and_an_answer_is_no_box():
    boxes = boxes_of("holdem")
    ways = [box for box in boxes if box.part.title in ("Fold", "Check", "Call", "Raise")]

    assert (len(ways), len({box.y for box in ways})) == (4, 1)
    assert {box.style for box in boxes if box.part.title in ("Yes", "No")} == {"label"}


def test_a_decision_inside_a_card_appears_and_a_sudden_ending_has_an_arrow():
    chart = lay_out(whole(shipped("last-light")), set(), LAPTOP)
    tips = {edge.points[-1] for edge in chart.edges if edge.arrow}
    endings = [box for box in chart.boxes if box.style == "exit" and box.part.text == THE_END]

    assert {"Boathook", "Squall", "Cold hand"} <= {box.part.title for box in chart.boxes}
    assert [(box.middle, box.y) in tips for box in endings] == [True] * 3


@pytest.mark.parametrize("width", [LAPTOP, PAGE[0]])
def test_the_way_of_all_other_cards_passes_beside_the_card_that_asks(width):
    boxes = lay_out(whole(shipped("ashen-vale")), set(), width).boxes
    mist, other = (next(b for b in boxes if b.part.title == title) for title in ("Mist", "Other"))

    assert (other.y, other.style) == (mist.y, "label")


@pytest.mark.parametrize("name", ["last-light", "ashen-vale", "holdem"])
def test_print_has_every_box_whole_on_one_sheet(name):
    shown, printed = whole(shipped(name)), 0
    for svg in map(ElementTree.fromstring, sheets(shown)):
        _, top, width, height = map(float, svg.get("viewBox").split())
        assert height / width < 1.4
        for box in svg.findall(".//{*}g[@class='node']/{*}rect"):
            printed += 1
            assert top <= float(box.get("y")) <= top + height - float(box.get("height"))

    assert printed == len(lay_out(shown, set(), PAGE[0]).boxes)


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
