from collections.abc import Callable, Hashable
from typing import Concatenate, ParamSpec, TypeVar, cast
from uuid import UUID

P = ParamSpec("P")
T = TypeVar("T")


class Snapshot:
    """One reading of a table's committed state, shared by the panels that are drawn together."""

    def __init__(self, table_id: UUID) -> None:
        self.table_id = table_id
        self._loaded: dict[Hashable, object] = {}

    def of(
        self, load: Callable[Concatenate["Snapshot", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """What `load` returns, loaded once however many panels and viewers ask."""
        key = (load, args, *kwargs.items())
        if key not in self._loaded:
            self._loaded[key] = load(self, *args, **kwargs)
        return cast(T, self._loaded[key])
