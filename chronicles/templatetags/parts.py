"""The tags that divide a panel into parts: see docs/architecture.md."""

from collections.abc import Mapping
from threading import Lock
from typing import Any

from cachetools import TTLCache
from django import template
from django.template.loader import get_template
from django.utils.safestring import SafeString

from chronicles.live.fingerprints import without_queries
from chronicles.live.parts import Collector, Part
from chronicles.live.viewers import by_role

register = template.Library()

# A table in play needs about 200,000. They lapse, so that a small site keeps only an evening's.
REMEMBERED_CHARACTERS = 128_000_000
_REMEMBERED_SECONDS = 4 * 60 * 60
_ANY_TABLE = ""

_drawn: TTLCache[tuple[str, ...], Part] = TTLCache(
    REMEMBERED_CHARACTERS, _REMEMBERED_SECONDS, getsizeof=lambda drawn: len(drawn.html)
)
_lock = Lock()


@register.simple_block_tag(takes_context=True)
def part(context: template.Context, content: SafeString) -> SafeString:
    """One element, or nothing. It is drawn every time, and sent only if it has changed."""
    collector = context.get("collector")
    if not (collector and content.strip()):
        return content
    return SafeString(collector.place([collector.part(content)]))


@register.simple_tag(takes_context=True)
def parts(context: template.Context, template_name: str, /, **values: Any) -> SafeString:
    """A part for each item of the first keyword's list, drawn only if its values are new.

    Its template sees the item, the other keywords, `table_id`, and `viewer` as far as the role.
    """
    name, items = next(iter(values.items()))
    del values[name]
    if "collector" not in context:  # A page that is not live, such as the feed's history.
        given = {**values, "table_id": context.get("table_id"), "viewer": context.get("viewer")}
        row = get_template(template_name)
        return SafeString("".join(row.render({**given, name: item}) for item in items))
    fingerprints, viewer = context["fingerprints"], context["viewer"]
    common = f"{template_name} {name} {viewer.is_storyteller} {fingerprints.of(values)}"
    table_id = context["table_id"]
    keys, table = [(common, fingerprints.of(item)) for item in items], str(table_id)
    with _lock, _drawn.timer:  # Reads the clock once.
        found = [_drawn.get((*key, table)) or _drawn.get((*key, _ANY_TABLE)) for key in keys]
    given = {
        **values,
        "table_id": table_id,
        "viewer": by_role(viewer),
        "fingerprints": fingerprints,
    }
    drawn = [
        known or _draw(key, template_name, {**given, name: item})
        for key, known, item in zip(keys, found, items, strict=True)
    ]
    return SafeString(context["collector"].place(drawn))


@register.simple_tag(takes_context=True)
def one_part(context: template.Context, template_name: str, /, **values: Any) -> SafeString:
    """The same, for values that are not a list."""
    return parts(context, template_name, _=[None], **values)


def _draw(key: tuple[str, str], template_name: str, values: Mapping[str, object]) -> Part:
    """One that holds no address of its table, as a row of dots does not, serves every table."""
    collector, table = Collector(), str(values["table_id"])
    with without_queries():
        html = get_template(template_name).render({**values, "collector": collector})
    drawn = collector.part(html)
    with _lock:
        _drawn[*key, table if table in drawn.html else _ANY_TABLE] = drawn
    return drawn
