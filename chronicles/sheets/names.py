"""Finds a trait from what somebody typed."""

import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from chronicles.dice.chance import BadRoll
from chronicles.sheets.books import BOOKS


class UnknownTrait(BadRoll):
    pass


class MissingTrait(UnknownTrait):
    """A real trait that this sheet lacks. The message fits after “No number yet:”."""


def key(name: str) -> str:
    """What is left of a name without its case, spacing, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def same(typed: str, names: Iterable[str]) -> str | None:
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


_ATTRIBUTES = [name for book in BOOKS.values() for name in book.attribute_names]
# Players write str and int for the attributes, though Streetwise and Intimidation begin alike.
_CUSTOMARY = {key(name)[:3]: name for name in _ATTRIBUTES} | {"wp": "Willpower"}
ANY_BOOKS = list(dict.fromkeys(name for book in BOOKS.values() for name in book.blank))


def candidates(typed: str, names: Collection[str]) -> list[str]:
    if not (wanted := key(typed)):
        return []
    if found := same(typed, names):
        return [found]
    if _CUSTOMARY.get(wanted) in names:
        return [_CUSTOMARY[wanted]]
    return [name for name in names if key(name).startswith(wanted)]


def find(typed: str, names: Collection[str] = ANY_BOOKS) -> str:
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise UnknownTrait(f"“{typed}” could be {either(found[:6])}.")
    keys = {key(name): name for name in names}
    near = [keys[match] for match in get_close_matches(key(typed), keys, n=2, cutoff=0.65)]
    raise UnknownTrait(
        f"There is no trait “{typed[:40]}”." + (f" Did you mean {either(near)}?" if near else "")
    )


def either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
