"""The tutorial and the reference, for authors who have the site but not its repository."""

import re
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

PAGES = {"tutorial": "Tutorial", "language": "Reference"}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@login_not_required
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    text = _html(name, is_signed_in=request.user.is_authenticated)
    context = {"pages": PAGES, "name": name, "title": PAGES[name], "text": text}
    return render(request, "games/workshop/manual.html", context)


@cache
def tutorial_models() -> dict[str, str]:
    """Each whole model of the tutorial, by its key among the workshop's starters."""
    blocks = filter(_is_a_model, _MARKDOWN.parse(_text("tutorial")))
    return {f"tutorial-{number}": block.content for number, block in enumerate(blocks, 1)}


def _is_a_model(token: Token) -> bool:
    return token.type == "fence" and token.info == "yaml"


def _text(name: str) -> str:
    text: str = (settings.ASSETS_DIR / "docs" / "games" / f"{name}.md").read_text(encoding="utf-8")
    return re.sub(
        r"\]\((\w+)\.md", lambda link: f"]({reverse('game-manual', args=[link[1]])}", text
    )


@cache
def _html(name: str, *, is_signed_in: bool) -> SafeString:
    starters = {source: key for key, source in tutorial_models().items()}
    parsed, tokens = _MARKDOWN.parse(_text(name)), []
    for token, following in pairwise(parsed):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
    for token in parsed:
        tokens.append(token)
        if _is_a_model(token) and token.content in starters:
            context = {"starter": starters[token.content], "is_signed_in": is_signed_in}
            button = render_to_string("games/workshop/open_model.html", context)
            tokens.append(Token("html_block", "", 0, content=button))
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(html)
