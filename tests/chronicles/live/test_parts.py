from copy import deepcopy
from dataclasses import dataclass
from uuid import uuid4

import pytest

from chronicles.counters.models import Counter
from chronicles.live.fingerprints import Fingerprints
from chronicles.live.panels import Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.topics import watching
from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets.models import Character, OpenSheet
from chronicles.sheets.panels import load_characters, with_characters
from chronicles.templatetags import parts
from tests.chronicles.counters.examples import make_counter
from tests.chronicles.sheets.examples import make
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


def test_values_that_would_be_drawn_differently_have_different_fingerprints():
    @dataclass
    class Pair:
        first: object
        second: object

    plain = [0, 1, 1.0, True, "1", None, "", [], [1], [[1]], {"a": 1}, {1: "a"}, {1}, uuid4()]
    pairs = [(first, second) for first in plain for second in plain]
    values = [*pairs, *(Pair(*each) for each in pairs), *({"a": a, "b": b} for a, b in pairs)]

    fingerprints = [Fingerprints().of(each) for each in values]

    assert len(set(fingerprints)) == len(values)
    assert [Fingerprints().of(deepcopy(each)) for each in values] == fingerprints


def test_an_included_item_sees_only_itself_stays_text_and_may_not_be_a_row(draw, cast):
    frame, row = '{% include_each "row" item=items %}', "[{{ item }}{{ other }}{{ table_id }}]"

    assert draw(frame, row, items=["<", "b", "<"], other="x").html == "[&lt;][b][&lt;]"
    with pytest.raises(TypeError, match="stale"):
        draw(frame, row, items=[cast.player.member])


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


def test_a_part_that_holds_an_address_is_not_shared_between_tables(settings, draw, cast):
    draw('{% parts "row" item=items %}', "<li>{{ table_id }} {{ item }}</li>", items=["a"])
    panel = Panel(name="list", template="frame", place=Place.BAR, context=lambda *_: {"items": "a"})
    other = uuid4()

    assert f"{other} a" in panel.draw(Snapshot(other), Viewer(False)).html


@pytest.mark.parametrize(
    ("changed", "stale"),
    [
        ("characters", ["characters", "characters.sheets", "characters.roster"]),
        ("characters.sheets", ["characters", "characters.sheets"]),
        ("char", []),
    ],
)
def test_a_topic_makes_stale_those_within_it_and_those_around_it(changed, stale):
    topics = ["characters", "characters.sheets", "characters.roster"]
    panels = [Panel(name=t, template="", place=Place.BAR, watches={t}) for t in topics]

    assert [panel.name for panel in watching(panels, {changed})] == stale


def test_remembered_rows_follow_every_write_however_it_is_made(cast):
    mara, thug = make(cast, "Mara", cast.player), make(cast, "Thug", is_npc=True)

    def loaded():
        return Snapshot(cast.table.pk).of(load_characters)

    before = loaded()
    Character.objects.filter(pk=mara.pk).update(traits={"Wits": 4})
    changed = loaded()
    Member.objects.filter(pk=cast.player.member.pk).update(name="Anne")
    thug.delete()

    assert changed[0].traits == {"Wits": 4}
    assert changed[1] is before[1]
    assert [(each.name, each.player.name) for each in loaded()] == [("Mara", "Anne")]


def test_a_row_whose_character_was_deleted_during_the_pass_is_left_out(cast):
    mara, thug = make(cast, "Mara", cast.player), make(cast, "Thug", is_npc=True)
    rows = [OpenSheet(character_id=each.pk) for each in (thug, mara)]
    thug.delete()

    [kept] = with_characters(Snapshot(cast.table.pk), rows, "character")

    assert kept.character.name == "Mara"
    assert not OpenSheet.character.is_cached(rows[1])
