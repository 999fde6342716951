"""Finds a trait from what somebody typed."""

import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from chronicles.dice.chance import BadRoll
from chronicles.sheets.books import BOOKS


class UnknownTrait(BadRoll):
    pass


class MissingTrait(UnknownTrait):
    """A real trait that this sheet lacks. The message fits after “No number yet:”."""


@lru_cache(maxsize=4096)  # Reading one pool compares its words with every trait.
def key(name: str) -> str:
    """What is left of a name without its case, spacing, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def same(typed: str, names: Iterable[str]) -> str | None:
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


def of_any_book() -> list[str]:
    return list(dict.fromkeys(name for book in BOOKS.values() for name in book.blank))


def in_full(typed: str, names: Collection[str]) -> str | None:
    """The name itself, or the short form that is customary for it.

    Players write str and int for the attributes, though Streetwise and Intimidation begin alike.
    """
    if (found := same(typed, names)) or len(wanted := key(typed)) > 3:
        return found
    attributes = [name for book in BOOKS.values() for name in book.attribute_names]
    customary = [(key(name)[:3], name) for name in attributes] + [("wp", "Willpower")]
    meant = {name for short, name in customary if short == wanted and name in names}
    return meant.pop() if len(meant) == 1 else None


def candidates(typed: str, names: Collection[str]) -> list[str]:
    if not (wanted := key(typed)):
        return []
    if found := in_full(typed, names):
        return [found]
    return [name for name in names if key(name).startswith(wanted)]


def find(typed: str, names: Collection[str] | None = None) -> str:
    names = of_any_book() if names is None else names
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
