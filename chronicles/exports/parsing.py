"""Takes an export's JSON apart as it is read, holding one row at a time."""

import json
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO, Any

import ijson

from chronicles.live.presses import Refusal

NOT_AN_EXPORT = "That is not a chronicle exported from Tabletwin."
_LONGEST_ROW = 16_000_000  # Characters.
_MOST_VALUES = 200_000  # In one row. Each takes far more memory than it does file.
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Parser:
    def __init__(self, file: IO[bytes]) -> None:
        self.head: dict[str, Any] = {}  # All that stands beside the rows, as far as it is read.
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._text = TextIOWrapper(file, encoding)
        self._line = 1
        self._next_line = 1
        self._row_length = 0
        self._events = ijson.basic_parse(self, use_float=True)

    def groups(self) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
        """Each model's name, with its rows. Read those before asking for the next."""
        self._expect("start_map")
        for key in self._keys():
            if key == "rows":
                self._expect("start_map")
                for name in self._keys():
                    yield name, self._rows()
            elif key in ("format", "version", "exported_by"):
                self.head[key] = self._value(*self._next())
            else:
                self._value(*self._next())
        self._next()  # Finds anything that follows the end.

    def close(self) -> None:
        self._text.close()

    def read(self, size: int) -> bytes:
        """For ijson. A line at a time, so that an error is known to be in the last one."""
        piece = self._text.readline(size) if size else ""
        self._line = self._next_line
        self._next_line += piece.endswith("\n")
        self._row_length += len(piece)
        if self._row_length > _LONGEST_ROW:
            raise self._too_large()
        return piece.encode()

    def _keys(self) -> Iterator[str]:
        while (event := self._next())[0] == "map_key":
            yield event[1]

    def _rows(self) -> Iterator[dict[str, Any]]:
        self._expect("start_array")
        while (event := self._next())[0] != "end_array":
            if event[0] != "start_map":
                raise Refusal(NOT_AN_EXPORT)
            yield self._value(*event)
            self._row_length = 0

    def _value(self, kind: str, value: Any) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        for _ in range(_MOST_VALUES):
            builder.event(kind, value)
            if not (depth := depth + _NESTING.get(kind, 0)):
                return builder.value
            kind, value = self._next()
        raise self._too_large()

    def _expect(self, kind: str) -> None:
        if self._next()[0] != kind:
            raise Refusal(NOT_AN_EXPORT)

    def _next(self) -> tuple[str, Any]:
        try:
            return next(self._events, ("end", None))
        except ijson.JSONError as error:
            raise Refusal(f"That is not whole JSON: see line {self._line}.") from error
        except UnicodeError as error:
            raise Refusal("That is not a JSON file in UTF-8.") from error

    def _too_large(self) -> Refusal:
        return Refusal(f"Line {self._line} holds far more than any row of an export does.")
