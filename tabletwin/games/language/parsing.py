"""From a file's bytes to entries. Only YAML's events are read, so no tag or alias is resolved."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from chronicles.texts import decoding
from tabletwin.games.language import limits
from tabletwin.games.language.document import QUOTING, Entry
from tabletwin.games.language.problems import START, ModelError, Position, error, quoted

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def decode(source: str | bytes) -> str:
    """The text of a file as people save it: with or without a BOM, with any line ending."""
    if len(source if isinstance(source, bytes) else source.encode(errors="replace")) > limits.BYTES:
        raise error(START, f"The model is larger than {limits.BYTES // 1024} KB.", "Shorten it.")
    if isinstance(source, bytes):
        try:
            source = decoding.decode(source)
        except decoding.NotText:
            raise error(START, "This is not a text file.", "Save it as UTF-8.") from None
    return re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff")).replace("\xa0", " ")


def parse(text: str) -> Entry:
    _screen(text)
    try:
        stream = _events(text)
        first = next(stream, None)
        if first is None:
            raise error(START, "The model is empty.", "Start with “name:”, “players:” and “flow:”.")
        root = _build(first, stream, 0, START)
        if second := next(stream, None):
            raise error(_position(second), "A file holds one model.", "Remove the “---” above.")
    except MarkedYAMLError as bad:
        raise _misread(bad, text) from None
    except (YAMLError, ValueError, OverflowError, AssertionError):
        raise error(START, "This cannot be read as YAML.", QUOTING) from None
    return root


def _screen(text: str) -> None:
    """Refuses what YAML's scanner would be slow or unclear about."""
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        if odd := CONTROL.search(line):
            message = f"There is a control character here (U+{ord(odd[0]):04X})."
            raise error(Position(number, odd.start() + 1), message, "Save it as plain UTF-8 text.")
        if tab := re.match(r" *\t\s*[^\s#]", line):
            at = Position(number, tab[0].index("\t") + 1)
            raise error(at, "This line is indented with a tab.", "Indent with spaces.")
        if line.startswith("```"):
            message = "This line is Markdown's fence around the model."
            raise error(Position(number, 1), message, "Remove both lines with “```”.")
        for bracket in re.finditer(r"[][{}]", "" if line.lstrip().startswith("#") else line):
            depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
            if depth > limits.NESTING:
                raise _too_deep(Position(number, bracket.start() + 1))


def _too_deep(at: Position) -> ModelError:
    return error(at, f"This is nested more than {limits.NESTING} deep.", "Use a subflow.")


def _misread(bad: MarkedYAMLError, text: str) -> ModelError:
    mark = bad.problem_mark or bad.context_mark
    at = Position(mark.line + 1, mark.column + 1) if mark else START
    if "\t" in "".join(text.split("\n")[at.line - 1 : at.line]):
        return error(at, "There is a tab in this line.", "Use spaces.")
    hint = f"Check that the line is indented like its neighbours. {QUOTING}"
    return error(at, f"This cannot be read as YAML: {bad.problem}.", hint)


def _position(event: Any) -> Position:
    return Position(event.start_mark.line + 1, event.start_mark.column + 1)


def _events(text: str) -> Iterator[Any]:
    for count, event in enumerate(YAML(typ="safe", pure=True).parse(text)):
        if count > limits.ENTRIES:
            message = f"The model has more than {limits.ENTRIES:,} entries."
            raise error(_position(event), message, "Shorten it.")
        if getattr(event, "anchor", None) or getattr(event, "ctag", None):
            hint = "Use a subflow to repeat something. Quote text that starts with &, * or !."
            raise error(_position(event), "Anchors, aliases and tags are not allowed.", hint)
        if isinstance(event, events.NodeEvent | events.CollectionEndEvent):
            yield event


def _build(event: Any, stream: Iterator[Any], depth: int, key_at: Position | None) -> Entry:
    at = _position(event)
    if depth > limits.NESTING:
        raise _too_deep(at)
    if isinstance(event, events.ScalarEvent):
        if len(event.value) > limits.TEXT or CONTROL.search(event.value):
            hint = f"Keep it under {limits.TEXT:,} characters, with no control characters."
            raise error(at, "This text is too long, or not plain.", hint)
        is_quoted = event.style in ("'", '"')
        return Entry(event.value, Position(at.line, at.column + is_quoted), key_at or at, is_quoted)
    items: list[Entry] = []
    parts: dict[str, Entry] = {}
    while not isinstance(inner := next(stream), events.CollectionEndEvent):
        item = _build(inner, stream, depth + 1, None)
        if isinstance(event, events.SequenceStartEvent):
            items.append(item)
        elif (key := item.text()) in parts:
            hint = f"It is also on line {parts[key].key_at.line}. Is a dash missing?"
            raise error(item.at, f"{quoted(key)} is given twice.", hint)
        else:
            parts[key] = _build(next(stream), stream, depth + 1, item.at)
    return Entry(items if isinstance(event, events.SequenceStartEvent) else parts, at, key_at or at)
