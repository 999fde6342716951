"""The tests of every press and panel again, at one table that is as full as the manual allows."""

import pytest
from django.db import transaction

from chronicles.live import tools
from chronicles.screen.frames import LARGEST_FRAME
from tests.cast import everything_stored
from tests.chronicles.screen.test_side_pages import pages_of
from tests.crowding import fill_to_the_limits
from tests.examples import SECRET, data_for, example_of, furnish
from tests.sockets import panels_of, tidy

pytestmark = pytest.mark.thorough

ROOM = 6  # For the presses that add something.


def test_every_press_works_or_names_a_limit_counts_once_and_is_refused_to_an_outsider(cast):
    fill_to_the_limits(furnish(cast), room=ROOM)

    for press in sorted(tools.presses()):
        with transaction.atomic():
            example = example_of(press)
            example.prepare(cast)
            person, data = getattr(cast, example.roles[0]), data_for(press, cast)
            assert not cast.outsider.tries(press, **data).ok
            reply = person.tries(press, **data, once=press)
            assert reply.ok or "at most" in reply.message, (press, reply)
            stored = everything_stored()
            person.tries(press, **data, once=press)
            assert everything_stored() == stored, press
            transaction.set_rollback(True)


def test_every_panel_arrives_signals_first_keeps_secrets_and_stays_current(live, cast, caplog):
    fill_to_the_limits(furnish(cast), room=ROOM)
    tabs = [live.connect(person) for person in cast.seated[:2]]
    for tab in tabs:
        signals, *rest = [frame for frame in tab.news() if frame.startswith("<")]
        assert panels_of(signals).keys() == {"panel-signals"}
        assert sum(tab.sizes) > LARGEST_FRAME > max(tab.sizes)
        assert (SECRET in "".join(rest)) == (tab.person is cast.storyteller)
    presses = [name for name in sorted(tools.presses()) if not name.startswith("member.")]
    examples = {name: data_for(name, cast) for name in presses}

    for press in presses:
        getattr(cast, example_of(press).roles[0]).tries(press, **examples[press])
        tabs[1].news()

    for tab in tabs:
        tab.news()
        updated, fresh = tidy(tab.panels), tidy(panels_of(tab.person.html()))
        # The open page keeps the lines that a fresh one has let go of.
        _, lines = fresh.pop("panel-feed").split("data-part", 1)
        assert updated.pop("panel-feed").endswith(lines)
        assert updated == fresh
    assert caplog.text == ""


def test_every_page_has_the_x_card(cast):
    for name, page in pages_of(fill_to_the_limits(furnish(cast)), cast.storyteller).items():
        assert 'class="x-card"' in page.text, name
