"""Tells whether the values that a part is drawn from are the same as last time."""

import marshal
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from enum import Enum
from functools import cache
from hashlib import blake2b
from operator import attrgetter
from typing import Any, NoReturn
from uuid import UUID

from django.db import connection
from django.db.models import ForeignKey, Model

_PLAIN = (str, int, float, range, type(None), Enum, date, time, timedelta)
_COMMONEST = frozenset([str, int, bool, type(None)])
_LONGEST_UNHASHED = 80
_WITHOUT_REFERENCES = 2  # The last version of marshal's format in which equal values look alike.


class Fingerprints:
    """For one snapshot, in which a row or a value that several viewers share is read once."""

    def __init__(self) -> None:
        # The value is kept beside its fingerprint, so that no other object can get its id.
        self._known: dict[int, tuple[object, str]] = {}

    def of(self, value: Any) -> str:
        kind: Any = type(value)
        if write := _writer_of(kind):
            return write(value)
        if known := self._known.get(id(value)):
            return known[1]
        written = f"{kind.__qualname__}({self._inside(value, kind)})"
        fingerprint = written if len(written) <= _LONGEST_UNHASHED else _digest(written.encode())
        self._known[id(value)] = value, fingerprint
        return fingerprint

    def note(self, value: object, fingerprint: str) -> None:
        self._known[id(value)] = value, fingerprint

    def _inside(self, value: Any, kind: Any) -> str:
        if read := _reader_of(kind):
            return self._of_all(read(value))
        if isinstance(value, Model):
            own, (columns, relations) = vars(value), _columns_of(kind)
            related = [self.of(getattr(value, r.name)) for r in relations if r.is_cached(value)]
            return ",".join([repr(list(map(own.get, columns))), *related])
        if isinstance(value, Set):
            return ",".join(sorted(map(self.of, value)))
        raise TypeError(f"A part is drawn from rows, dataclasses and plain values, not {value!r}.")

    def _of_all(self, items: Any) -> str:
        try:
            # Much faster than the walk below, but it takes nothing except built-in types.
            return f"#{_digest(marshal.dumps(items, _WITHOUT_REFERENCES))}"
        except ValueError:
            # Most are of the commonest kinds, for which a call would cost more than the writing.
            return ",".join([repr(v) if type(v) in _COMMONEST else self.of(v) for v in items])


def fingerprint_of(*plain_values: object) -> str:
    return _digest(repr(plain_values).encode())


def _digest(written: bytes) -> str:
    return blake2b(written, digest_size=12).hexdigest()


def without_queries() -> AbstractContextManager[None]:
    """What a template looked up by itself could change without its values doing so."""
    return connection.execute_wrapper(_refuse_query)


def _refuse_query(execute: object, sql: str, *rest: object) -> NoReturn:
    raise RuntimeError(f"A part may not query. Load this with its values: {sql}")


@cache
def _writer_of(kind: type) -> Callable[[Any], str] | None:
    """For a plain value. It goes by the type, because isinstance was most of the time spent."""
    if kind is UUID:
        return attrgetter("hex")
    return repr if issubclass(kind, _PLAIN) else None


@cache
def _columns_of(model: type[Model]) -> tuple[list[str], list[Any]]:
    columns = model._meta.concrete_fields
    return [c.attname for c in columns], [c for c in columns if isinstance(c, ForeignKey)]


@cache
def _reader_of(kind: Any) -> Callable[[Any], Sequence[object]] | None:
    """For the items of a list, the keys and values of a mapping, or the fields of a dataclass."""
    if issubclass(kind, list | tuple):
        return tuple
    if issubclass(kind, Mapping):
        return lambda mapping: (*mapping, *mapping.values())
    if not is_dataclass(kind):
        return None
    names = [field.name for field in fields(kind)]
    if len(names) > 1:
        return attrgetter(*names)
    return lambda value: [getattr(value, name) for name in names]
