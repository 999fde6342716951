"""Reads any file of characters, whatever it is called."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from chronicles.sheets.books import V5, Book
from chronicles.sheets.files import (
    foundry,
    inconnu,
    ledger,
    leftovers,
    own,
    progeny,
    spreadsheet,
    wod5e,
    wod20,
)
from chronicles.sheets.files.drafts import Draft, Reading
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.files.text import decode
from chronicles.sheets.schema import BadSheet
from chronicles.texts import decoding, lenient

MOST_CHARACTERS = 200

# WoD20 is asked before wod5e, whose shape it partly shares.
FORMATS = (wod20, wod5e, progeny, inconnu, ledger, own)
# Backups and bulk exports put their characters under one of these.
WRAPPERS = ("characters", "actors", "character", "actor")

_TOO_MANY = f"It holds over {MOST_CHARACTERS} characters. Split it."
# A comment above JSON must not make it pass for a spreadsheet.
_JSON = re.compile(r"\s*(?:(?://|#).*\n\s*)*(?:[{\[]|/\*)")


def read(file_name: str, content: bytes, usual: Book = V5) -> list[Reading]:
    """`usual` is the book of a spreadsheet's rows that do not show theirs."""
    try:
        text = decode(content)
        is_json = _JSON.match(text)
        readings = (
            _from_json(text, PurePath(file_name).stem) if is_json else spreadsheet.read(text, usual)
        )
        found = list(islice(readings, MOST_CHARACTERS + 1))
        if not found:
            raise BadSheet("There is no character in it.")
        if len(found) > MOST_CHARACTERS:
            raise BadSheet(_TOO_MANY)
    except BadSheet as error:
        raise BadSheet(f"{file_name}: {error}") from None
    if page := decoding.code_page(content):
        found[0].assumed.append(f"that the file is in {page} (if letters are wrong, save as UTF-8)")
    return found


def _from_json(text: str, unnamed: str) -> Iterator[Reading]:
    characters = [each for document in _documents(text) for each in _unwrapped(document)]
    readings: list[Reading] = []
    skipped: list[str] = []
    for number, character in enumerate(characters[: MOST_CHARACTERS + 1], start=1):
        try:
            readings.append(_read_character(character, unnamed))
        except foundry.NoCharacter:
            if len(skipped) == len(characters) - 1:
                raise
            skipped.append(f"{character['name'].text()[:60]}, which is no character")
        except BadSheet as error:
            raise BadSheet(f"Character {number}: {error}" if characters[1:] else error) from None
    if len(characters) > MOST_CHARACTERS:
        raise BadSheet(_TOO_MANY)
    for last in readings[-1:]:
        last.left_out.extend(skipped)
    yield from readings


def _documents(text: str) -> Iterator[Node]:
    """One or, as a Foundry compendium has them, one after another."""
    end = 0
    for _ in range(MOST_CHARACTERS + 1):
        if (start := lenient.next_value(text, end)) is None:
            return
        try:
            value, end = lenient.value_at(text, start)
        except lenient.BrokenJson as error:
            place = f"line {error.line}, column {error.column}"
            raise BadSheet(f"The JSON breaks at {place}, {error.place}.") from None
        except (RecursionError, ValueError):
            raise BadSheet("The JSON is nested too deeply, or a number is too long.") from None
        yield Node(value)


def _unwrapped(document: Node) -> list[Node]:
    if foundry.is_pack(document):
        document = Node(foundry.packed(document))
    elif not any(reader.recognises(document) for reader in FORMATS):
        document = next((document[name] for name in WRAPPERS if document[name]), document)
    values = document.value if isinstance(document.value, list) else [document.value]
    return [Node(value) for value in values[: MOST_CHARACTERS + 1]]


def _read_character(character: Node, unnamed: str) -> Reading:
    for reader in FORMATS:
        if reader.recognises(character):
            draft: Draft = reader.read(character)
            draft.left_out += leftovers.unused(character, reader.BOOKKEEPING)
            return draft.finish(reader.SOURCE, unnamed=unnamed)
    system = foundry.system_id(character)[:40]
    raise BadSheet(
        f"This Foundry actor is of the system {system}, and only wod5e and WoD20 are read."
        if system
        else "This JSON is not a character from Foundry, Progeny, Inconnu, The Ledger or Tabletwin."
    )
