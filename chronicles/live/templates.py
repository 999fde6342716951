"""Django's templates, with one more guarantee about users' text."""

import re
from typing import Any, cast

from django.template.backends import django
from django.utils.safestring import SafeString

# Unicode's embeddings, overrides and isolates. Left open in a name, one turns the rest of the
# sentence around. Hebrew and Arabic need none of them to read right.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile("(<textarea.*?</textarea>|<[^>]*>)", re.DOTALL)


def without_directions(text: str) -> str:
    return _DIRECTIONS.sub("", text)


class _Template(django.Template):
    def render(self, context: Any = None, request: Any = None) -> SafeString:
        """What a field holds is left as it is, so that it comes back the same."""
        html = cast(SafeString, super().render(context, request))
        if not _DIRECTIONS.search(html):
            return html
        parts = _MARKUP.split(html)
        parts[::2] = map(without_directions, parts[::2])
        return SafeString("".join(parts))


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> _Template:
        found: Any = super().get_template(template_name)
        return _Template(found.template, self)
