"""JSON as it arrives from a chat, a word processor or Notepad."""

import codecs
import json
import re
from typing import Any

LONGEST = 400_000
TOO_LONG = f"A phase list takes at most {LONGEST:,} characters."

_OPENING = re.compile(r"(?:[\s\ufeff\u200b]|!phases?\b|(?:`+|~~~+)(?:[a-z]\w*)?)*", re.IGNORECASE)
_QUOTES = '"“”„«»'
_CLOSES = r"(?=\s*(?:[:,}\]]|$))"
# A string in straight quotes may hold curly ones, so that reading of it is tried first.
_TOKEN = re.compile(
    rf'"(?P<straight>(?:[^"\\\n]|\\.){{0,2000}}+)"{_CLOSES}'
    rf"|[{_QUOTES}](?P<curly>(?:[^\"\\\n]|\\.){{0,2000}}?)[{_QUOTES}]{_CLOSES}"
    r'|(?P<broken>"(?:[^"\\]|\\.)*+"?|[“”„«»].*)'
    r"|//.*|,(?=(?:\s|//.*)*+[}\]])|[^\S\n]|\u200b"
)
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ESCAPE = re.compile(r"\\(.)")


class Unreadable(ValueError):
    def __init__(self, message: str, *, before: str | None = None) -> None:
        super().__init__(message)
        self.before = before  # The text up to a fault of syntax.


class Pairs(list[tuple[str, Any]]):
    """An object, with any key that was given twice."""


def is_storable(text: str) -> bool:
    return not UNSTORABLE.search(text)


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable("This is not a text file. Save it as UTF-8.")


def loads(text: str) -> Any:
    if len(text) > LONGEST:
        raise Unreadable(TOO_LONG)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    opening = _OPENING.match(text)
    start = opening.end() if opening else 0
    body = text[start:].rstrip().rstrip("`~\x1a").rstrip().removesuffix(",")
    if not body:
        raise Unreadable('There is nothing to read. A phase looks like {"name": "Melee"}.')
    mended = "\n" * text.count("\n", 0, start) + _TOKEN.sub(_mend, body)
    try:
        return json.loads(mended, object_pairs_hook=Pairs, strict=False)
    except json.JSONDecodeError as error:
        near = " ".join(mended[error.pos : error.pos + 25].split())
        place = f"near {near}" if near else "where the text ends"
        message = (
            f"The JSON breaks on line {error.lineno}, {place}. {error.msg.removesuffix(' at')}."
        )
        raise Unreadable(message, before=mended[: error.pos]) from None
    except (RecursionError, ValueError):
        raise Unreadable("The JSON nests too deeply, or has too long a number.") from None


def _mend(token: re.Match[str]) -> str:
    if token.lastgroup is None:
        return " "
    if token.lastgroup == "broken":
        return token[0]
    # JSON has no \s or \h, but people write a roll's flags as they type them at the table.
    inner = _ESCAPE.sub(
        lambda found: f"\\{found[0]}" if found[1] in "sh" else found[0], token[token.lastgroup]
    )
    return f'"{inner}"'
