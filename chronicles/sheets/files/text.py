"""Turns a file's bytes into text, however it was saved."""

import re
import unicodedata

from chronicles.sheets.schema import BadSheet
from chronicles.texts import decoding

LARGEST = 5 * 1024 * 1024

_BINARY = "This is not a text file. Choose a JSON or CSV file."
_NOT_TEXT = {
    b"PK\x03\x04": "This is a workbook or an archive. Save the sheet as CSV, or unpack it.",
    b"\xd0\xcf\x11\xe0": "This is an Excel workbook. Save the sheet as CSV.",
    b"%PDF": "This is a PDF. Export the character as JSON, or type it into a spreadsheet.",
}


def decode(content: bytes) -> str:
    if len(content) > LARGEST:
        raise BadSheet("The file is over 5 MB.")
    for start, advice in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadSheet(advice)
    try:
        text = decoding.decode(content.removesuffix(b"\x1a"))
    except decoding.NotText:
        raise BadSheet(_BINARY) from None
    text = re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise BadSheet(_BINARY)
    if not text.strip():
        raise BadSheet("The file is empty.")
    # Chat apps wrap what is pasted in a code fence, and macOS stores accents apart.
    fenced = re.fullmatch(r"```\w*\n(.*)```", text.strip(), re.DOTALL)
    return unicodedata.normalize("NFC", fenced[1] if fenced else text)
