"""JSON as it arrives from a chat, a word processor or Notepad."""

import re
from typing import Any

from chronicles.texts import decoding, lenient

LONGEST = 400_000
TOO_LONG = f"A phase list takes at most {LONGEST:,} characters."

_OPENING = re.compile(r"(?:[\s\ufeff\u200b]|!phases?\b|(?:`+|~~~+)(?:[a-z]\w*)?)*", re.IGNORECASE)
_QUOTES = '"“”„«»'
_CLOSES = r"(?=\s*(?:[:,}\]]|$))"
# A string in straight quotes may hold curly ones, so that reading of it is tried first.
_TOKEN = re.compile(
    rf'"(?P<straight>(?:[^"\\\n]|\\.){{0,2000}}+)"{_CLOSES}'
    rf"|[{_QUOTES}](?P<curly>(?:[^\"\\\n]|\\.){{0,2000}}?)[{_QUOTES}]{_CLOSES}"
    r"|'(?P<single>(?:[^'\\\n]|\\.){0,2000}+)'"
    r'|(?P<kept>"(?:[^"\\]|\\.)*+"?|[“”„«»].*|//.*|/\*(?s:.*?)(?:\*/|\Z))'
    r"|[^\S\n]|\u200b"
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
    try:
        return decoding.decode(data)
    except decoding.NotText as error:
        raise Unreadable(str(error)) from None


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
        value, end = lenient.value_at(mended, lenient.next_value(mended, 0) or 0, pairs=Pairs)
        if (more := lenient.next_value(mended, end)) is not None:
            raise lenient.BrokenJson(mended, more)
    except lenient.BrokenJson as error:
        raise Unreadable(str(error), before=mended[: error.position]) from None
    except (RecursionError, ValueError):
        raise Unreadable("The JSON nests too deeply, or has too long a number.") from None
    return value


def _mend(token: re.Match[str]) -> str:
    if token.lastgroup is None:
        return " "
    if token.lastgroup == "kept":
        return token[0]
    # JSON has no \s or \h, but people write a roll's flags as they type them at the table.
    inner = _ESCAPE.sub(
        lambda found: f"\\{found[0]}" if found[1] in "sh" else found[0], token[token.lastgroup]
    )
    return f"'{inner}'" if token.lastgroup == "single" else f'"{inner}"'
