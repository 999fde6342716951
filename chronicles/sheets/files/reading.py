"""Reads any file of characters, whatever it is called."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from chronicles.sheets.books import V5, Book
from chronicles.sheets.files import foundry, ledger, own, progeny, spreadsheet, wod5e, wod20
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.files.text import decode
from chronicles.sheets.schema import BadSheet

MOST_CHARACTERS = 200

# WoD20 is asked before wod5e, whose shape it partly shares.
FORMATS = (wod20, wod5e, progeny, ledger, own)
# Backups and bulk exports put their characters under one of these.
WRAPPERS = ("characters", "actors", "character", "actor")

# JSON takes no comments, but one above it must not make it pass for a spreadsheet.
_JSON = re.compile(r"\s*(?:(?://|#).*\n\s*)*[{\[]")
_NOT_SPACE = re.compile(r"\S")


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
            raise BadSheet(f"It holds over {MOST_CHARACTERS} characters. Split it.")
    except BadSheet as error:
        raise BadSheet(f"{file_name}: {error}") from None
    return found


def _from_json(text: str, unnamed: str) -> Iterator[Reading]:
    characters = [each for document in _documents(text) for each in _unwrapped(document)]
    for number, character in enumerate(characters, start=1):
        try:
            yield _read_character(character, unnamed)
        except BadSheet as error:
            raise BadSheet(f"Character {number}: {error}" if characters[1:] else error) from None


def _documents(text: str) -> Iterator[Node]:
    """One or, as a Foundry compendium has them, one after another."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for _ in range(MOST_CHARACTERS + 1):
        if not (start := _NOT_SPACE.search(text, end)):
            return
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place, cause = f"line {error.lineno}, column {error.colno}", error.msg
            raise BadSheet(f"The JSON breaks at {place}: {cause.removesuffix(' at')}.") from None
        except (RecursionError, ValueError):
            raise BadSheet("The JSON is nested too deeply, or a number is too long.") from None
        yield Node(value)


def _unwrapped(document: Node) -> list[Node]:
    if not any(reader.recognises(document) for reader in FORMATS):
        document = next((document[name] for name in WRAPPERS if document[name]), document)
    values = document.value if isinstance(document.value, list) else [document.value]
    return [Node(value) for value in values[: MOST_CHARACTERS + 1]]


def _read_character(character: Node, unnamed: str) -> Reading:
    for reader in FORMATS:
        if reader.recognises(character):
            reading: Reading = reader.read(character).finish(reader.SOURCE, unnamed=unnamed)
            return reading
    system = foundry.system_id(character)[:40]
    raise BadSheet(
        f"This Foundry actor is of the system {system}, and only wod5e and WoD20 are read."
        if system
        else "This JSON is not a character from Foundry, Progeny, The Ledger or Tabletwin."
    )
