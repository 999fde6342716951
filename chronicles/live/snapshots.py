from collections.abc import Callable, Hashable
from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple, cast
from uuid import UUID

from django.db.models import Model, QuerySet

from chronicles.live.fingerprints import Fingerprints
from chronicles.live.prepared import prepared

P = ParamSpec("P")
T = TypeVar("T")
M = TypeVar("M", bound=Model)
Values = TypeVarTuple("Values")


class Snapshot:
    """One reading of a table's committed state, shared by the panels that are drawn together."""

    def __init__(self, table_id: UUID) -> None:
        self.table_id = table_id
        self.fingerprints = Fingerprints()
        self._loaded: dict[Hashable, object] = {}

    def of(
        self, load: Callable[Concatenate["Snapshot", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """What `load` returns, loaded once however many panels and viewers ask."""
        key = (load, args, *kwargs.items())
        if key not in self._loaded:
            self._loaded[key] = load(self, *args, **kwargs)
        return cast(T, self._loaded[key])


def loader(
    build: Callable[[UUID, *Values], QuerySet[M]],
) -> Callable[[Snapshot, *Values], list[M]]:
    """Make something for `Snapshot.of` out of a query on a table's id, which is `prepared`."""
    rows = prepared(build)

    def load(snapshot: Snapshot, /, *values: *Values) -> list[M]:
        return rows(snapshot.table_id, *values)

    return load
