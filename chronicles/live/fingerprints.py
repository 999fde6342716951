"""Tells whether the values that a part is drawn from are the same as last time."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from enum import Enum
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.db.models import ForeignKey, Model

_PLAIN = (str, int, float, range, type(None), UUID, Enum, date, time, timedelta)


class Fingerprints:
    """For one snapshot, in which a row or a value that several viewers share is read once."""

    def __init__(self) -> None:
        # The value is kept beside its fingerprint, so that no other object can get its id.
        self._known: dict[int, tuple[object, str]] = {}

    def of(self, value: Any) -> str:
        if isinstance(value, _PLAIN):
            return repr(value)
        if known := self._known.get(id(value)):
            return known[1]
        written = f"{type(value).__qualname__} {self._inside(value)}"
        fingerprint = blake2b(written.encode(), digest_size=12).hexdigest()
        self._known[id(value)] = value, fingerprint
        return fingerprint

    def _inside(self, value: Any) -> object:
        if isinstance(value, Model):
            own, columns = vars(value), value._meta.concrete_fields
            related = [getattr(value, c.name) for c in columns if _is_loaded(c, value)]
            return [own.get(column.attname) for column in columns], self.of(related)
        if isinstance(value, list | tuple):
            return [self.of(each) for each in value]
        if isinstance(value, Mapping):
            return [(self.of(key), self.of(each)) for key, each in value.items()]
        if isinstance(value, Set):
            return sorted(map(self.of, value))
        if is_dataclass(value):
            return [self.of(getattr(value, field.name)) for field in fields(value)]
        raise TypeError(f"A part is drawn from rows, dataclasses and plain values, not {value!r}.")


def _is_loaded(column: object, row: Model) -> bool:
    return isinstance(column, ForeignKey) and column.is_cached(row)
