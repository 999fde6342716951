"""The tags that every template may use."""

import re
from functools import cache, lru_cache
from uuid import UUID

import segno
from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import conditional_escape, escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from chronicles.live import clock, tools
from chronicles.tables.rules import Reading

register = template.Library()

_ANY_TABLE = UUID(int=0)

# Icons that every row of a long list repeats. The table's page holds their shapes once.
ROW_ICONS = (
    *("armchair", "arrow-down", "arrow-up", "bookmark", "copy", "crosshair", "dices", "door-open"),
    *("download", "ellipsis", "eye", "eye-off", "folder", "grip-vertical", "heart-crack"),
    *("heart-pulse", "history", "image", "lock", "message-circle", "pencil", "skull", "tag"),
    *("trash-2", "user", "x"),
)


@register.simple_block_tag
def press(
    content: SafeString, name: str, /, *, css: str = "", repeats: bool = False, **fields: object
) -> SafeString:
    """A form that sends a press. Other keywords become its hidden fields.

    A double click counts once, unless the press `repeats`, as +1 does.
    """
    given = {"press": tools.presses()[name].name, **fields}
    hidden = "".join(
        f'<input type="hidden" name="{field}" value="{conditional_escape(str(value))}">'
        for field, value in given.items()
    )
    attributes = f'class="{escape(css or "press")}" data-key="{name}"'
    if repeats:
        attributes += " data-repeats"
    return SafeString(
        f'<form ws-send method="dialog" novalidate autocomplete="off" {attributes}>'
        f"{hidden}{content}</form>"
    )


@register.simple_tag(takes_context=True)
def opens_dialog(context: template.Context, name: str, /, **rows: object) -> SafeString:
    """The attributes of a button that opens a press's dialog, about these rows."""
    about = ((field, str(row)) for field, row in rows.items())
    return _opening(name, context["table_id"], *about)


@lru_cache(maxsize=10_000)
def _opening(name: str, table_id: UUID, *rows: tuple[str, str]) -> SafeString:
    url = _address(table_id, "dialog", tools.presses()[name].name)
    return format_html(
        'hx-get="{}" hx-target="#dialog" aria-haspopup="dialog"',
        f"{url}?{urlencode(rows)}".rstrip("?"),
    )


@register.simple_tag(takes_context=True)
def table_url(context: template.Context, route: str) -> str:
    """`{% url route table_id %}` for a panel that is drawn at every press."""
    return _address(context["table_id"], route)


def _address(table_id: UUID, route: str, *rest: str) -> str:
    return _address_at_any_table(route, *rest).replace(str(_ANY_TABLE), str(table_id))


@cache
def _address_at_any_table(route: str, *rest: str) -> str:
    """A row's menu has several, and `reverse` was a tenth of the time that a row took."""
    return reverse(route, args=[_ANY_TABLE, *rest])


@register.simple_tag
def reading(time: Reading) -> SafeString:
    """A time that the browser writes out and keeps moving."""
    attributes = {
        "data-shows": round(time.shows.total_seconds() * 1000),
        "data-since": time.since and clock.milliseconds(time.since),
        "data-down": time.counts_down,
    }
    return format_html('<span class="reading" role="timer"{}></span>', flatatt(attributes))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    shapes = _shapes(name)
    return mark_safe(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>')


@register.simple_tag
@cache
def row_icon(name: str) -> SafeString:
    if name not in ROW_ICONS:
        raise template.TemplateSyntaxError(f"Add {name!r} to ROW_ICONS.")
    return mark_safe(f'<svg class="icon" aria-hidden="true"><use href="#icon-{name}"/></svg>')


@register.simple_tag
def row_icon_shapes() -> SafeString:
    symbols = (
        f'<symbol id="icon-{name}" viewBox="0 0 24 24">{_shapes(name)}</symbol>'
        for name in ROW_ICONS
    )
    return mark_safe(f"<svg hidden>{''.join(symbols)}</svg>")


@cache
def _shapes(name: str) -> str:
    """The stylesheet gives the size and the stroke."""
    return re.sub(r"</?svg[^>]*>|\n\s*", "", lucide(name))


@register.simple_tag
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code"))
