"""Turns a file's bytes into text, however it was saved."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

from chronicles.sheets.schema import BadSheet

LARGEST = 5 * 1024 * 1024

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"PK\x03\x04": "This is a workbook or an archive. Save the sheet as CSV, or unpack it.",
    b"\xd0\xcf\x11\xe0": "This is an Excel workbook. Save the sheet as CSV.",
    b"%PDF": "This is a PDF. Export the character as JSON, or type it into a spreadsheet.",
}
_WINDOWS = ["cp1252", "cp1250", "cp1251"]


def decode(content: bytes) -> str:
    if len(content) > LARGEST:
        raise BadSheet("The file is over 5 MB.")
    for start, advice in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadSheet(advice)
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError as error:
        raise BadSheet(f"Byte {error.start + 1} is not text. Save the file as UTF-8.") from None
    text = re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise BadSheet("This is not a text file. Choose a JSON or CSV file.")
    if not text.strip():
        raise BadSheet("The file is empty.")
    # Chat apps wrap what is pasted in a code fence, and macOS stores accents apart.
    fenced = re.fullmatch(r"```\w*\n(.*)```", text.strip(), re.DOTALL)
    return unicodedata.normalize("NFC", fenced[1] if fenced else text)


def _encoding(content: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if content.startswith(mark)), None):
        return marked
    start = content[:200]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        content.decode()
    except UnicodeDecodeError:
        return _windows_encoding(content)
    return "utf-8"


def _windows_encoding(content: bytes) -> str:
    """A few accents are too little to guess from, so Western stands unless it reads as nonsense."""
    western = content.decode("cp1252", errors="replace")
    if not re.search(r"\ufffd|[À-ÿ]{4}|[a-z][³¹¿][a-z]", western):
        return "cp1252"
    guess = from_bytes(content, cp_isolation=_WINDOWS).best()
    return guess.encoding if guess else "cp1252"
