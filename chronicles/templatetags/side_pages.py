from django import template

from chronicles.live import tools
from chronicles.live.panels import ON_SIDE_PAGES
from chronicles.live.snapshots import Snapshot
from chronicles.members.models import Member
from chronicles.screen.page import Page, lay_out

register = template.Library()


@register.simple_tag
def side_page(seat: Member) -> Page:
    """The panels that stay in view on a page which takes the table's place."""
    return lay_out(Snapshot(seat.chronicle_id), seat.as_viewer(), is_side_page=True)


@register.simple_tag
def side_page_tools() -> list[tools.Tool]:
    return [t for t in tools.installed() if any(p.place in ON_SIDE_PAGES for p in t.panels)]
