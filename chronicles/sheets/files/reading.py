"""Reads any file of characters, whatever it is called."""

import json
from collections.abc import Iterator
from itertools import islice

from chronicles.sheets.books import V5, Book
from chronicles.sheets.files import ledger, own, progeny, spreadsheet, wod5e, wod20
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.files.text import decode
from chronicles.sheets.schema import BadSheet

MOST_CHARACTERS = 200

# WoD20 is asked before wod5e, whose shape it partly shares.
FORMATS = (wod20, wod5e, progeny, ledger, own)


def read(file_name: str, content: bytes, usual: Book = V5) -> list[Reading]:
    """`usual` is the book of a spreadsheet's rows that do not show theirs."""
    try:
        text = decode(content)
        is_json = text.lstrip().startswith(("{", "["))
        readings = _from_json(text) if is_json else spreadsheet.read(text, usual)
        found = list(islice(readings, MOST_CHARACTERS + 1))
        if not found:
            raise BadSheet("There is no character in it.")
        if len(found) > MOST_CHARACTERS:
            raise BadSheet(f"It holds over {MOST_CHARACTERS} characters. Split it.")
    except BadSheet as error:
        raise BadSheet(f"{file_name}: {error}") from None
    return found


def _from_json(text: str) -> Iterator[Reading]:
    try:
        whole = Node(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadSheet(f"The JSON breaks at {place}: {error.msg.removesuffix(' at')}.") from None
    except (RecursionError, ValueError):
        raise BadSheet("The JSON is nested too deeply, or has a number that is too long.") from None
    if not isinstance(whole.value, list):
        yield _character(whole)
        return
    for number, value in enumerate(whole.value, start=1):
        try:
            yield _character(Node(value))
        except BadSheet as error:
            raise BadSheet(f"Character {number}: {error}") from None


def _character(node: Node) -> Reading:
    for reader in FORMATS:
        if reader.recognises(node):
            reading: Reading = reader.read(node).finish(reader.SOURCE)
            return reading
    system = node["_stats.systemId"].text()[:40]
    raise BadSheet(
        f"This Foundry actor is of the system {system}, and only wod5e and WoD20 are read."
        if system
        else "This JSON is not a character from Foundry, Progeny, The Ledger or Tabletwin."
    )
