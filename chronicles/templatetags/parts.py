"""The tags that divide a panel into parts: see docs/architecture.md."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

from cachetools import Cache, TTLCache
from django import template
from django.db.models import Model
from django.template.loader import get_template
from django.utils.safestring import SafeString

from chronicles.live.fingerprints import without_queries
from chronicles.live.parts import Collector, Part
from chronicles.live.viewers import by_role

register = template.Library()

# A table in play needs about 200,000. They lapse, so that a small site keeps only an evening's.
REMEMBERED_CHARACTERS = 128_000_000
_REMEMBERED_SECONDS = 4 * 60 * 60
_ANY_TABLE = None

_Key = tuple[str, str, int | None]  # The template and its other values, the item, and the table.

_drawn: TTLCache[_Key, Part] = TTLCache(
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
    if not (collector := context.get("collector")):  # The page is not live, as the feed's history.
        given = {**values, "table_id": context.get("table_id"), "viewer": context.get("viewer")}
        row = get_template(template_name)
        return SafeString("".join(row.render({**given, name: item}) for item in items))
    fingerprints, table_id, viewer = context["fingerprints"], context["table_id"], context["viewer"]
    common = f"{template_name} {name} {viewer.is_storyteller} {fingerprints.of(values)}"
    drawn = []
    for item in items:
        key = (common, fingerprints.of(item))
        if not (known := _recall((*key, table_id.int)) or _recall((*key, _ANY_TABLE))):
            given = {"table_id": table_id, "viewer": by_role(viewer), "fingerprints": fingerprints}
            known = _draw(key, template_name, {**values, **given, name: item})
        drawn.append(known)
    return SafeString(collector.place(drawn))


@register.simple_tag(takes_context=True)
def one_part(context: template.Context, template_name: str, /, **values: Any) -> SafeString:
    """The same, for values that are not a list."""
    return parts(context, template_name, _=[None], **values)


@register.simple_tag(takes_context=True)
def place(context: template.Context, drawn: Part) -> SafeString:
    return SafeString(context["collector"].place([drawn]))


@register.simple_tag
def include_each(template_name: str, /, **values: Iterable[Hashable]) -> SafeString:
    """Includes a template for each item of its one keyword, as a die is drawn for each face.

    The template sees nothing but the item, so an item that was drawn before is not drawn again.
    """
    [(name, items)] = values.items()
    return SafeString("".join([_included(template_name, name, item) for item in items]))


@lru_cache(maxsize=10_000)
def _included(template_name: str, name: str, item: Hashable) -> str:
    if isinstance(item, Model):
        raise TypeError(f"A row equals itself after a change, so it would go stale: {item!r}")
    with without_queries():
        return get_template(template_name).render({name: item})


def _recall(key: _Key) -> Part | None:
    """As from a plain `Cache`, which is several times as fast. A lapsed part is still right."""
    try:
        return Cache.__getitem__(_drawn, key)
    except KeyError:
        return None


def _draw(key: tuple[str, str], template_name: str, values: Mapping[str, Any]) -> Part:
    """One that holds no address of its table, as a row of dots does not, serves every table."""
    collector, table_id = Collector(), values["table_id"]
    with without_queries():
        html = get_template(template_name).render({**values, "collector": collector})
    drawn = collector.part(html)
    with _lock:
        _drawn[*key, table_id.int if str(table_id) in drawn.html else _ANY_TABLE] = drawn
    return drawn
