"""The books. Each is a module here that defines BOOK, and nothing else asks which book it has."""

from importlib import import_module
from pkgutil import iter_modules

from chronicles.sheets.books.base import Book, Dice
from chronicles.sheets.books.terms import LONGEST_TRACK, MOST_DOTS, SPENT, Groups, Track, Vital
from chronicles.sheets.books.v20 import INCAPACITATED

__all__ = [
    "BOOKS",
    "DARK_AGES",
    "INCAPACITATED",
    "LONGEST_TRACK",
    "MOST_DOTS",
    "SPENT",
    "V5",
    "V6",
    "V20",
    "Book",
    "Dice",
    "Groups",
    "Track",
    "Vital",
    "books_for",
    "find_books",
    "own_book",
]


def find_books() -> dict[str, Book]:
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
    books: list[Book] = [module.BOOK for module in modules if hasattr(module, "BOOK")]
    return {book.key: book for book in sorted(books, key=lambda book: book.position)}


BOOKS = find_books()
V5, V20, DARK_AGES, V6 = (BOOKS[key] for key in ("v5", "v20", "dark-ages", "v6"))


def own_book(chronicle_kind: str) -> Book | None:
    """A kind of chronicle is called after its book. A Custom one has none."""
    book = BOOKS.get(chronicle_kind)
    return book if book and chronicle_kind in book.chronicles else None


def books_for(chronicle_kind: str) -> list[Book]:
    """The books that a chronicle takes, its own first."""
    if not (own := own_book(chronicle_kind)):
        return list(BOOKS.values())
    return [own, *(b for b in BOOKS.values() if chronicle_kind in b.chronicles and b is not own)]
