from dataclasses import dataclass

import pytest

from chronicles.counters.models import Counter
from chronicles.live.fingerprints import Fingerprints
from chronicles.live.panels import Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.templatetags import parts
from tests.chronicles.counters.examples import make_counter
from tests.sockets import with_kept_parts


@pytest.fixture
def draw(settings, cast):
    """Draws a panel from templates that are given as text."""

    def drawing(frame, row="", viewer=None, **context):
        loaders = [("django.template.loaders.locmem.Loader", {"frame": frame, "row": row})]
        [given] = settings.TEMPLATES
        options = {**given["OPTIONS"], "loaders": loaders}
        settings.TEMPLATES = [{**given, "APP_DIRS": False, "OPTIONS": options}]
        panel = Panel(name="list", template="frame", place=Place.BAR, context=lambda *_: context)
        return panel.draw(Snapshot(cast.table.pk), viewer or Viewer(False))

    return drawing


@pytest.mark.parametrize(
    ("before", "after", "sent"),
    [
        ("abc", "abd", "d"),
        ("abc", "cab", ""),
        ("abc", "b", ""),
        ("ab", "abb", "bb"),
        ("aab", "ab", "a"),
    ],
)
def test_an_update_holds_the_new_parts_alone_and_makes_the_whole_again(draw, before, after, sent):
    frame = '{% part %}<ol>{% parts "row" letter=letters %}</ol>{% endpart %}'
    old, new = (
        draw(frame, "<li>[{{ letter }}]</li>", letters=list(each)) for each in (before, after)
    )

    update = new.html_keeping(old.single_digests() & new.single_digests())

    assert "".join(piece[0] for piece in update.split("[")[1:]) == sent
    assert with_kept_parts(update, old.html) == new.html


def test_a_part_sees_its_values_and_the_role_and_nothing_else(draw, cast):
    row = "<li>{{ item }} {{ given }} {{ other }} {{ viewer.member_id }}</li>"
    viewer = cast.player.member.as_viewer()

    html = draw('{% parts "row" item=items given=1 %}', row, viewer, items=["<"], other="x").html

    assert html.endswith(f">&lt; 1  {Viewer(False).member_id}</li>")


def test_a_part_that_queries_is_an_error(draw, cast):
    with pytest.raises(RuntimeError, match="may not query"):
        draw(
            '{% parts "row" m=members %}',
            "<li>{{ m.coteries.count }}</li>",
            members=[cast.player.member],
        )


def test_a_fingerprint_follows_a_row_and_the_rows_loaded_with_it(cast):
    @dataclass
    class Holder:
        rows: list

    def fingerprint():
        return Fingerprints().of(Holder(list(Counter.objects.select_related("table__chronicle"))))

    make_counter(cast)
    seen = [fingerprint(), fingerprint()]
    Counter.objects.update(value=1)
    seen.append(fingerprint())
    type(cast.chronicle).objects.update(name="Prague")

    assert seen[0] == seen[1]
    assert len({*seen, fingerprint()}) == 3
    with pytest.raises(TypeError):
        Fingerprints().of([object()])


def test_a_step_draws_and_sends_one_counter_however_many_there_are(live, cast, monkeypatch):
    counters = [make_counter(cast, name=f"Clock {number}") for number in range(20)]
    tabs, drawn, draw_part = [live.open(person) for person in cast.seated], [], parts._draw
    tabs[0].news()
    monkeypatch.setattr(parts, "_draw", lambda *given: drawn.append(given) or draw_part(*given))

    cast.player.presses("counter.step", counter=counters[7], by=1)

    assert ["".join(tab.news()).count('class="counter"') for tab in tabs] == [1, 1, 1]
    assert len(drawn) == 2  # One for each role.
    for tab in tabs:
        tab.assert_is_current()
