"""A spreadsheet saved as CSV, with one character a row and traits as columns."""

import csv
import io
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice

from chronicles.sheets import schema
from chronicles.sheets.books import BOOKS, Book
from chronicles.sheets.files.drafts import Draft, Reading, traits_by_key
from chronicles.sheets.files.nodes import Node, whole_number
from chronicles.sheets.names import key
from chronicles.sheets.rules import GENERAL_POOLS
from chronicles.sheets.schema import BadSheet

SOURCE = "a spreadsheet"

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50
MOST_COLUMNS = 300
NAMES = ("name", "charactername", "character", "charname")
BOOK_COLUMNS = ("book", "edition", "system", "game")
BLANKS = {"", "-", "–", "—", "n/a", "na", "null", "none", "#n/a"}
KNOWN = {book.key: traits_by_key(book) for book in BOOKS.values()}
TRAITS = {name for known in KNOWN.values() for name in known} | {key(p) for p in GENERAL_POOLS}
DETAILS = {key(label): label for book in BOOKS.values() for label in book.details}

Row = tuple[int, list[str]]


def read(text: str, usual: Book) -> Iterator[Reading]:
    header, rows = _table(text)
    keys = [key(title) for title in header]
    if twice := next((t for t, k in zip(header, keys, strict=True) if k and keys.count(k) > 1), ""):
        raise BadSheet(f"The header has two columns called {twice[:40]}.")
    for line, cells in rows:
        if not any(cells) or [key(cell) for cell in cells] == keys:
            continue
        try:
            if any(cells[len(header) :]):
                raise BadSheet(
                    "It has more cells than the header. Put quotes around text with commas."
                )
            yield _character(dict(zip(header, cells, strict=False)), usual).finish(SOURCE)
        except BadSheet as error:
            raise BadSheet(f"Row {line}: {error}") from None


def _table(text: str) -> tuple[list[str], Iterator[Row]]:
    """The header is the first row that names both a Name and a trait, under any delimiter."""
    for delimiter in DELIMITERS:
        rows = _rows(text, delimiter)
        for _, cells in islice(rows, HEADER_WITHIN):
            keys = {key(cell) for cell in cells[:MOST_COLUMNS]}
            if keys & set(NAMES) and keys & TRAITS:
                return cells[:MOST_COLUMNS], rows
    raise BadSheet(
        "This is neither JSON nor a spreadsheet of characters. A spreadsheet needs a header row "
        "with a Name column and trait columns, such as Name, Strength, Dexterity."
    )


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, [cell.strip().strip("\u200b\ufeff") for cell in cells]
    except csv.Error as error:
        raise BadSheet(f"Line {reader.line_num} cannot be read: {error}.") from None


def _character(row: dict[str, str], usual: Book) -> Draft:
    filled = {title: cell for title, cell in row.items() if cell.lower() not in BLANKS}
    cells = {key(title): cell for title, cell in filled.items()}
    name_column = next((column for column in NAMES if column in map(key, row)), "")
    book_column = next((column for column in BOOK_COLUMNS if column in cells), "")
    book = schema.book_named(cells[book_column]) if book_column else _likeliest(cells, usual)
    draft = Draft(cells.get(name_column, ""), book)
    for title, cell in filled.items():
        if key(title) not in (name_column, book_column) or not key(title):
            _read_cell(draft, title, cell)
    if not (draft.traits or draft.pools):
        raise BadSheet("It has no traits. Fill some in, or delete the row.")
    if draft.pools:
        pooled = [name for name in draft.traits if name in book.skill_names]
        draft.pools |= {name: dice for name in pooled if (dice := draft.traits.pop(name))}
        draft.is_npc = True
    return draft


def _likeliest(cells: dict[str, str], usual: Book) -> Book:
    """The book that knows most of the row's traits, attributes above all."""

    def fit(book: Book) -> tuple[int, int, bool]:
        found = [KNOWN[book.key][column] for column in cells if column in KNOWN[book.key]]
        return sum(name in book.attribute_names for name in found), len(found), book == usual

    best = max(BOOKS.values(), key=fit)
    # One odd column is more likely an added trait than a sign of another book.
    is_close = fit(best)[0] == fit(usual)[0] and fit(best)[1] - fit(usual)[1] <= 1
    return usual if is_close else best


def _read_cell(draft: Draft, title: str, cell: str) -> None:
    column = key(title)
    if column in DETAILS:
        draft.detail(DETAILS[column], cell)
    elif column in ("npc", "mortal"):
        setattr(draft, f"is_{column}", Node(cell).flag())
    elif column == "notes":
        draft.note("", cell)
    elif column == "privatenotes":
        draft.private_notes = cell
    elif title.capitalize() in GENERAL_POOLS:
        draft.pools[title.capitalize()] = whole_number(cell, title)
    else:
        _read_trait(draft, title, cell)


def _read_trait(draft: Draft, title: str, cell: str) -> None:
    column, known = key(title), KNOWN[draft.book.key]
    rating, _, under = cell.removesuffix(")").partition("(")
    if column in TRAITS:
        dots = whole_number(rating.strip() or cell, title)
        draft.rate(title.lower(), dots)
        if draft.trait(title) in draft.book.disciplines:
            draft.discipline(title, dots, under.split(","))
        else:
            draft.specialise(title, under.split(","))
    elif near := get_close_matches(column, known, n=1, cutoff=0.88):
        draft.leave_out(f"the column {title[:40]} (did you mean {known[near[0]]}?)")
    elif column and column not in ("id", "age", "xp") and re.fullmatch(r"(\d|10)([.,]0+)?", cell):
        draft.rate(title, whole_number(cell, title))
    else:
        draft.leave_out(f"the column {title[:40]}" if column else "a column with no heading")
