"""A model's text as nested entries that remember where they stood.

Entries are built from YAML's events, so no tag or alias is ever resolved, and every value stays
text until the reader knows what it should be: a card called `no` keeps its name.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from . import limits
from .problems import START, ModelError, Position, error, quoted, suggestion

QUOTING = 'Put quotes around text that holds a comma, a colon, a bracket or a #: "like, this".'
NAME = re.compile(r"[^\W\d_]\w{0,39}")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Entry:
    value: "str | list[Entry] | dict[str, Entry]"
    at: Position
    key_at: Position

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise error(self.at, "Expected one value here, not a list or named parts.", QUOTING)
        if not self.value.strip():
            raise error(self.key_at, "A value is missing here.", "Write it after the colon.")
        return " ".join(self.value.split())

    def is_number(self) -> bool:
        return isinstance(self.value, str) and bool(re.fullmatch(r"-?[0-9]{1,12}", self.value))

    def number(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
        if not self.is_number() or not least <= int(self.text()) <= most:
            hint = f"Use a whole number from {least:,} to {most:,}."
            raise error(self.at, f"{quoted(self.text())} will not do here.", hint)
        return int(self.text())

    def word(self, *allowed: str) -> str:
        if (word := self.text()) not in allowed:
            raise error(self.at, f"{quoted(word)} is not known here.", suggestion(word, allowed))
        return word

    def truth(self) -> bool:
        return self.word("true", "false", "yes", "no") in ("true", "yes")

    def items(self) -> "list[Entry]":
        """A list's items. One item may stand without its dash."""
        if self.value == "":
            raise error(self.key_at, "A list is missing here.", "Start each item with a dash.")
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self) -> "dict[str, Entry]":
        if not isinstance(self.value, dict):
            raise error(self.at, "Expected named parts here.", "Write each as “name: value”.")
        return self.value

    def named(self) -> "dict[str, Entry]":
        """Parts whose names the author chose."""
        for name, entry in self.mapping().items():
            check_name(name, entry.key_at)
        return self.mapping()

    def parts(self, required: str = "", optional: str = "") -> "Parts":
        """Parts whose names the language gives, each list separated by spaces."""
        found, known = self.mapping(), f"{required} {optional}".split()
        for key, entry in found.items():
            if key not in known:
                hint = QUOTING if entry.value == "" else suggestion(key, known)
                raise error(entry.key_at, f"{quoted(key)} does not belong here.", hint)
        for key in required.split():
            if key not in found:
                raise error(self.at, f"{quoted(key)} is missing.", f"Add “{key}: …” here.")
        return Parts(found)

    def kind(self, kinds: "list[str]", what: str) -> str:
        """The first of this entry's keys that says what it is."""
        if not isinstance(self.value, dict) or not self.value:
            raise error(
                self.at, f"Expected {what} here.", f"Start with one of: {', '.join(kinds)}."
            )
        for key in self.value:
            if key in kinds:
                return key
        first = next(iter(self.value))
        raise error(self.at, f"{quoted(first)} is not {what}.", suggestion(first, kinds))


class Parts(dict[str, Entry]):
    def text(self, key: str, default: str = "") -> str:
        return self[key].text() if key in self else default

    def label(self, name: str) -> str:
        return self.text("label", name.replace("_", " "))

    def truth(self, key: str) -> bool:
        return key in self and self[key].truth()

    def word(self, key: str, default: str, *others: str) -> str:
        return self[key].word(default, *others) if key in self else default

    def named(self, key: str) -> dict[str, Entry]:
        return self[key].named() if key in self else {}

    def listed(self, key: str) -> list[Entry]:
        return self[key].items() if key in self else []


def check_name(name: str, at: Position) -> str:
    if not NAME.fullmatch(name):
        hint = "Use up to 40 letters, digits and _, a letter first. A “label” may say anything."
        raise error(at, f"{quoted(name)} cannot be a name.", hint)
    return name


def decode(source: str | bytes) -> str:
    """The text of a file as people save it: with or without a BOM, with any line ending."""
    if len(source if isinstance(source, bytes) else source.encode(errors="replace")) > limits.BYTES:
        raise error(START, f"The model is larger than {limits.BYTES // 1024} KB.", "Shorten it.")
    if isinstance(source, bytes):
        wide = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            source = source.decode("utf-16" if wide else "utf-8")
        except UnicodeDecodeError as bad:
            at = Position(bad.object.count(b"\n", 0, bad.start) + 1, 1)
            raise error(at, "The file is not UTF-8 text.", "Save it as UTF-8.") from None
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
        return Entry(event.value, Position(at.line, at.column + bool(event.style)), key_at or at)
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
