"""The tags that divide a panel into parts: see docs/architecture.md."""

from collections.abc import Mapping
from threading import Lock
from typing import Any, NoReturn

from cachetools import LRUCache
from django import template
from django.db import connection
from django.template.loader import get_template
from django.utils.safestring import SafeString

from chronicles.live.parts import Collector, Part
from chronicles.live.viewers import by_role

register = template.Library()

REMEMBERED_CHARACTERS = 32_000_000

_drawn: LRUCache[tuple[str, ...], Part] = LRUCache(REMEMBERED_CHARACTERS, lambda p: len(p.html))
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
    fingerprints = context["fingerprints"]
    name, items = next(iter(values.items()))
    del values[name]
    values |= {"table_id": context["table_id"], "viewer": by_role(context["viewer"])}
    common = (template_name, name, fingerprints.of(values))
    keys = [(*common, fingerprints.of(item)) for item in items]
    with _lock:
        found = [_drawn.get(key) for key in keys]
    drawn = [
        known or _draw(key, template_name, {**values, name: item, "fingerprints": fingerprints})
        for key, known, item in zip(keys, found, items, strict=True)
    ]
    return SafeString(context["collector"].place(drawn))


def _draw(key: tuple[str, ...], template_name: str, values: Mapping[str, object]) -> Part:
    collector = Collector()
    with connection.execute_wrapper(_refuse_query):
        html = get_template(template_name).render({**values, "collector": collector})
    drawn = collector.part(html)
    with _lock:
        _drawn[key] = drawn
    return drawn


def _refuse_query(execute: object, sql: str, *rest: object) -> NoReturn:
    """What a part looked up by itself could change without its values doing so."""
    raise RuntimeError(f"A part may not query. Load this with its values: {sql}")
