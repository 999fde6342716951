"""The marks, the rules and the flowchart, for any template."""

from collections.abc import Set
from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tabletwin.games.language.model import Model
from tabletwin.games.reading import flowchart as drawing
from tabletwin.games.reading.layout import USUAL_WIDTH
from tabletwin.games.reading.marks import Shape
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.parts import Outline
from tabletwin.games.reading.rulebook import rulebook

register = template.Library()


@register.simple_tag
@cache
def mark(shape: Shape) -> SafeString:
    return format_html(
        '<svg class="mark mark-{0}" viewBox="0 0 24 24" role="img" aria-label="{0}">{1}</svg>',
        shape.label,
        mark_safe(shape.paths()),
    )


@register.inclusion_tag("games/reading/rules.html")
def rules(model: Model) -> dict[str, object]:
    return {"book": rulebook(model)}


@register.simple_tag
def flowchart(
    subject: Model | Outline, folded: Set[str] = frozenset(), link: drawing.Link | None = None
) -> SafeString:
    parts = outline(subject) if isinstance(subject, Model) else subject
    return mark_safe(drawing.flowchart(parts, folded, link, USUAL_WIDTH))  # It escapes all text.
