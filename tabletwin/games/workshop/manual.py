"""The tutorial and the reference, for authors who have the site but not its repository."""

import re
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

PAGES = {"tutorial": "Tutorial", "language": "Reference"}


@login_not_required
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    context = {"pages": PAGES, "name": name, "title": PAGES[name], "text": _html(name)}
    return render(request, "games/workshop/manual.html", context)


@cache
def _html(name: str) -> SafeString:
    text = (settings.ASSETS_DIR / "docs" / "games" / f"{name}.md").read_text(encoding="utf-8")
    text = re.sub(
        r"\]\((\w+)\.md", lambda link: f"]({reverse('game-manual', args=[link[1]])}", text
    )
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return mark_safe(html)
