"""An export's rows in a scratch database, where they can be read in any order without memory."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any
from uuid import UUID

from chronicles.live.presses import Refusal


class Staging:
    def __init__(self) -> None:
        # Without a name, SQLite uses a temporary file that not even a kill leaves behind.
        self._database = sqlite3.connect("")
        self._database.executescript(
            "CREATE TABLE rows (model TEXT, id TEXT, fields TEXT, UNIQUE (id, model));"
            "CREATE INDEX by_model ON rows (model)"
        )
        self._salt = secrets.token_bytes(16)
        self._id_lengths: set[int] = set()
        self._models_with = lru_cache(1000)(self._look_up)

    def close(self) -> None:
        self._database.close()

    def add(self, model: str, key: str, rows: Iterable[dict[str, Any]]) -> None:
        """`key` is the field that holds a row's id."""
        for row in rows:
            self._id_lengths.add(len(row[key]))
            try:
                self._database.execute(
                    "INSERT INTO rows VALUES (?, ?, ?)", (model, row[key], json.dumps(row))
                )
            except sqlite3.IntegrityError:
                raise Refusal("The file contradicts itself: two rows have the same id.") from None

    def rows(self, model: str) -> Iterator[dict[str, Any]]:
        query = "SELECT fields FROM rows WHERE model = ? ORDER BY rowid"
        return (json.loads(fields) for [fields] in self._database.execute(query, (model,)))

    def has(self, model: str, row_id: object) -> bool:
        return isinstance(row_id, str) and model in self._models_with(row_id)

    def renamed(self, value: Any) -> Any:
        """With a new id for each of the file's, which stand in JSON columns too.

        So a chronicle can be imported beside itself, and reaches no other's rows.
        """
        if isinstance(value, list):
            return [self.renamed(each) for each in value]
        if isinstance(value, dict):
            return {self.renamed(key): self.renamed(each) for key, each in value.items()}
        if isinstance(value, str) and len(value) in self._id_lengths and self._models_with(value):
            digest = blake2b(value.encode(), key=self._salt, digest_size=16).digest()
            return str(UUID(bytes=digest, version=4))
        return value

    def _look_up(self, row_id: str) -> list[str]:
        found = self._database.execute("SELECT model FROM rows WHERE id = ?", (row_id,))
        return [model for [model] in found]
