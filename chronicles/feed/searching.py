"""Text as a search compares it. The databases differ in this, and are slow at it."""

import re
import unicodedata
from typing import Any

from django.db import models

_ACCENTS = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """Without case or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


class SearchField(models.TextField):  # type: ignore[type-arg]
    """Holds the row's `searched_text`, made plain whenever the row is written."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        # A restore writes through the migrations' models, which have fields alone.
        if not hasattr(type(model_instance), "searched_text"):
            return str(super().pre_save(model_instance, add))
        return plain(model_instance.searched_text)
