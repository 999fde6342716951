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

_RATING = re.compile(r"([0-9]|10)([.,]0+)?|[•●]{1,10}[○◦]*")
_TOTALS = (
    "total",
    "totals",
    "grandtotal",
    "subtotal",
    "sum",
    "average",
    "summe",
    "gesamt",
    "итого",
)

Row = tuple[int, list[str]]


class _Columns:
    """What the books make of a header's titles."""

    def __init__(self) -> None:
        self.known = {book.key: traits_by_key(book) for book in BOOKS.values()}
        self.traits = {name for known in self.known.values() for name in known}
        self.traits |= {key(pool) for pool in GENERAL_POOLS}
        self.details = {key(label): label for book in BOOKS.values() for label in book.details}


def read(text: str, usual: Book) -> Iterator[Reading]:
    columns = _Columns()
    header, rows, notes = _table(text, columns)
    keys = [key(title) for title in header]
    if twice := next((t for t, k in zip(header, keys, strict=True) if k and keys.count(k) > 1), ""):
        raise BadSheet(f"The header has two columns called {twice[:40]}.")
    above: list[list[str]] = []
    name_at = next(place for place, title in enumerate(keys) if title in NAMES)
    for line, cells in rows:
        if not any(cells) or [key(cell) for cell in cells] == keys:
            continue
        if above and _is_totals(cells, above, name_at):
            notes.append(f"row {line}, which holds totals")
            continue
        try:
            if any(cells[len(header) :]):
                raise BadSheet(
                    "It has more cells than the header. Put quotes around text with commas."
                )
            draft = _character(dict(zip(header, cells, strict=False)), usual, columns)
            reading = draft.finish(SOURCE)
        except BadSheet as error:
            if above and _is_called_totals(cells, name_at):
                notes.append(f"row {line}, which holds totals")
                continue
            raise BadSheet(f"Row {line}: {error}") from None
        # What is left out of the file as a whole is told with the character before it.
        if not above:
            reading.left_out.extend(notes)
        notes = reading.left_out
        above.append(cells)
        yield reading


def _is_called_totals(cells: list[str], name_at: int) -> bool:
    name = "".join(cells[name_at : name_at + 1])
    return key(name or next(cell for cell in cells if cell)) in _TOTALS


def _is_totals(cells: list[str], above: list[list[str]], name_at: int) -> bool:
    """It has no name of a character, and its numbers are the sums or the means of those above."""

    def number(row: list[str], place: int) -> float:
        digits = re.match(r"[0-9]{1,9}([.,][0-9]+)?", "".join(row[place : place + 1]))
        return float(digits[0].replace(",", ".")) if digits else 0

    def follows(place: int) -> bool:
        total = sum(number(row, place) for row in above)
        return any(abs(number(cells, place) - each) < 0.06 for each in (total, total / len(above)))

    is_nameless = not any(cells[name_at : name_at + 1]) and len(above) > 1
    filled = [place for place in range(len(cells)) if number(cells, place)]
    return (
        (is_nameless or _is_called_totals(cells, name_at))
        and bool(filled)
        and all(map(follows, filled))
    )


def _table(text: str, columns: _Columns) -> tuple[list[str], Iterator[Row], list[str]]:
    """The header is the first row that names both a Name and a trait, under any delimiter.

    The rest of the rows come with it, and a note of each row above it that says something.
    """
    for delimiter in DELIMITERS:
        rows = _rows(text, delimiter)
        titles: list[str] = []
        for line, cells in islice(rows, HEADER_WITHIN):
            keys = {key(cell) for cell in cells[:MOST_COLUMNS]}
            if keys & set(NAMES) and keys & columns.traits:
                return cells[:MOST_COLUMNS], rows, titles
            if keys - {"", "sep"}:
                titles.append(f"row {line}, above the header")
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


def _character(row: dict[str, str], usual: Book, columns: _Columns) -> Draft:
    filled = {title: cell for title, cell in row.items() if cell.lower() not in BLANKS}
    cells = {key(title): cell for title, cell in filled.items()}
    name_column = next((column for column in NAMES if column in map(key, row)), "")
    book_column = next((column for column in BOOK_COLUMNS if column in cells), "")
    book = (
        schema.book_named(cells[book_column]) if book_column else _likeliest(cells, usual, columns)
    )
    draft = Draft(cells.get(name_column, ""), book)
    if not book_column:
        draft.unstated.add("book")
        draft.assumed.append(f"the book, {book}")
    if "mortal" not in cells:
        draft.unstated.add("is_mortal")
    for title, cell in filled.items():
        if key(title) not in (name_column, book_column) or not key(title):
            _read_cell(draft, title, cell, columns)
    if not (draft.traits or draft.pools):
        raise BadSheet("It has no traits. Fill some in, or delete the row.")
    if draft.pools:
        pooled = [name for name in draft.traits if name in book.skill_names]
        draft.pools |= {name: dice for name in pooled if (dice := draft.traits.pop(name))}
        draft.is_npc = True
    return draft


def _likeliest(cells: dict[str, str], usual: Book, columns: _Columns) -> Book:
    """The book that knows most of the row's traits, attributes above all."""

    def fit(book: Book) -> tuple[int, int, bool]:
        known = columns.known[book.key]
        found = [known[column] for column in cells if column in known]
        return sum(name in book.attribute_names for name in found), len(found), book == usual

    best = max(BOOKS.values(), key=fit)
    # One odd column is more likely an added trait than a sign of another book.
    is_close = fit(best)[0] == fit(usual)[0] and fit(best)[1] - fit(usual)[1] <= 1
    return usual if is_close else best


def _read_cell(draft: Draft, title: str, cell: str, columns: _Columns) -> None:
    column = key(title)
    if column in columns.details:
        draft.detail(columns.details[column], _plain(cell))
    elif column in ("npc", "mortal"):
        setattr(draft, f"is_{column}", Node(cell).flag())
    elif column == "notes":
        draft.note("", cell)
    elif column == "privatenotes":
        draft.private_notes = cell
    elif column in ("xp", "experience", "xpearned", "experienceearned") and cell.isdecimal():
        draft.earn(whole_number(cell, title), 0)
    elif column in ("xpspent", "experiencespent") and cell.isdecimal():
        draft.earn(0, whole_number(cell, title))
    elif column in (
        "convictions",
        "conviction",
        "touchstones",
        "touchstone",
    ) and not _RATING.fullmatch(cell):
        for line in cell.splitlines():
            draft.believe(**{column.removesuffix("s"): line.strip()})
    elif title.capitalize() in GENERAL_POOLS:
        draft.pools[title.capitalize()] = whole_number(cell, title)
    else:
        _read_trait(draft, title, cell, columns)


def _plain(cell: str) -> str:
    """A generation of 12 may have been saved as 12.0 or 1.20E+01."""
    if re.fullmatch(r"\d{1,4}([.,]\d+)?([eE]\+?0?\d)?", cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    return cell


def _read_trait(draft: Draft, title: str, cell: str, columns: _Columns) -> None:
    column, known = key(title), columns.known[draft.book.key]
    rating, _, rest = cell.partition("(")
    under = rest.removesuffix(")")
    if re.search(r"\)\s*[^\s,)]", under):  # As in “2 (Cops) 1 (Press)”: a trait has one rating.
        under, _, more = rest.partition(")")
        draft.leave_out(f"“{more.strip()[:60]}” under {title[:40]}")
    if column in columns.traits:
        dots = whole_number(rating.strip() or cell, title)
        draft.rate(title.lower(), dots)
        if draft.trait(title) in draft.book.disciplines:
            draft.discipline(title, dots, under.split(","))
        else:
            draft.specialise(title, under.split(","))
    elif near := get_close_matches(column, known, n=1, cutoff=0.88):
        draft.leave_out(f"the column {title[:40]} (did you mean {known[near[0]]}?)")
    elif column and column not in ("id", "age", "xp") and _RATING.fullmatch(rating.strip()):
        dots = whole_number(rating, title)
        draft.rate(title, dots)
        if dots:
            draft.specialise(title, under.split(","))
        draft.leave_out(f"the column {title[:40]} (no dots)", under and not dots)
    else:
        draft.leave_out(f"the column {title[:40]}" if column else "a column with no heading")
