"""Markdown that yields no raw HTML, no picture from elsewhere, and links only to the web."""

from html import unescape
from typing import Any

from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_SCHEMES = ("http://", "https://", "mailto:")
_HEADINGS_START_AT = 4  # A page's own title is the third level.


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_SCHEMES)


def _open_link(renderer: Any, tokens: Any, at: int, *rest: Any) -> Any:
    tokens[at].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, at, *rest)


def _heading(renderer: Any, tokens: Any, at: int, *rest: Any) -> Any:
    tokens[at].tag = f"h{_HEADINGS_START_AT + (tokens[at].tag not in ('h1', 'h2'))}"
    return renderer.renderToken(tokens, at, *rest)


def _open_cell(renderer: Any, tokens: Any, at: int, *rest: Any) -> Any:
    tokens[at].attrs.clear()  # Its alignment is an inline style, which the page's policy forbids.
    return renderer.renderToken(tokens, at, *rest)


def _markdown(*rules: str) -> MarkdownIt:
    inline = ["emphasis", "strikethrough", "backticks", "link", "linkify"]
    made = _Markdown("zero", {"linkify": True, "breaks": True}).enable([*inline, *rules])
    made.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]
    made.add_render_rule("link_open", _open_link)
    made.add_render_rule("heading_open", _heading)
    made.add_render_rule("heading_close", _heading)
    made.add_render_rule("th_open", _open_cell)
    made.add_render_rule("td_open", _open_cell)
    return made


_MESSAGES = _markdown()
_PAGES = _markdown("heading", "list", "blockquote", "hr", "table", "fence", "newline", "escape")


def message_html(text: str) -> SafeString:
    return SafeString(_MESSAGES.renderInline(text))


def page_html(text: str) -> SafeString:
    return SafeString(_PAGES.render(text))


def words_of(html: str) -> str:
    """What a reader sees of a message's or a page's HTML, on one line."""
    return " ".join(unescape(strip_tags(html)).split())
