"""Queries that are built and compiled once.

The ORM takes several times as long to turn a small query into SQL as the database takes to answer
it, and a press with its redraw makes about ten. This leans on Django's SQL compiler, which is not
public: tests/chronicles/live/test_prepared.py holds it to the ORM's own results.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import wraps
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple

from django.db import connections
from django.db.models import Expression, Model, QuerySet, Value

M = TypeVar("M", bound=Model)
Values = TypeVarTuple("Values")
Columns = tuple[Hashable, ...]  # One row, as the database gave it.

_MISUSE = "A prepared query is built once, so it may use an argument only as a value in a filter."


def prepared(build: Callable[[*Values], QuerySet[M]]) -> Callable[[*Values], list[M]]:
    """Make a function that builds a queryset return its rows.

    `build` runs once, on placeholders. So it may use its arguments only as values in a filter, and
    each must always be of one type and never None. Any other use raises TypeError.
    """
    query = PreparedQuery(build)

    @wraps(build)
    def rows(*values: *Values) -> list[M]:
        return query.models(query.columns(*values))

    return rows


class PreparedQuery(Generic[M, *Values]):
    """The two halves of `prepared`, for a caller that needs a model of only some rows."""

    def __init__(self, build: Callable[[*Values], QuerySet[M]]) -> None:
        self._build = build
        self._statement: _Statement | None = None

    def columns(self, *values: *Values) -> list[Columns]:
        self._statement = self._statement or _Statement(self._build, values)
        return self._statement.run(values)

    def models(self, rows: list[Columns]) -> list[M]:
        if not rows:  # Half of all answers. Getting ready to make models costs more than the query.
            return []
        assert self._statement
        return self._statement.models(rows)


class _Placeholder:
    """An argument as `build` gets it. The ORM can put it in a filter, and nothing can read it."""

    def __init__(self, index: int, example: object) -> None:
        self._slot = _Slot(index, example)

    def resolve_expression(self, *args: Any, **kwargs: Any) -> Any:
        return self._slot.resolve_expression(*args, **kwargs)

    def _refuse(self, *args: Any) -> NoReturn:
        raise TypeError(_MISUSE)

    __bool__ = __eq__ = __ne__ = __hash__ = __str__ = __format__ = _refuse


class _Slot(Expression):
    """Stands among the statement's parameters for one of the function's arguments."""

    def __init__(self, index: int, example: object) -> None:
        super().__init__(output_field=Value(example).output_field)
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, build: Callable[..., Any], examples: tuple[Any, ...]) -> None:
        self._types = [type(each) for each in examples]
        if type(None) in self._types:
            raise TypeError("A prepared query takes no None.")
        self._queryset = build(*(_Placeholder(index, each) for index, each in enumerate(examples)))
        self._compiler = self._queryset.query.get_compiler(using=self._queryset.db)
        sql, self._parameters = self._compiler.as_sql()
        # With names, SQLite's backend need not search the statement for its marks at every run.
        self._names = [f"p{index}" for index in range(len(self._parameters))]
        self._sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self._names)
        # This also catches `is None` and isinstance, which a placeholder cannot notice.
        used = {each.index for each in self._parameters if isinstance(each, _Slot)}
        if len(used) < len(examples):
            raise TypeError(_MISUSE)

    def run(self, values: tuple[Any, ...]) -> list[Columns]:
        if [type(each) for each in values] != self._types:
            raise TypeError(f"This prepared query takes {self._types}, and was given {values}.")
        connection = connections[self._compiler.using]
        parameters = [
            each.output_field.get_db_prep_value(values[each.index], connection)
            if isinstance(each, _Slot)
            else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, dict(zip(self._names, parameters, strict=True)))
            return list(cursor.fetchall())

    def models(self, rows: list[Columns]) -> list[Any]:
        """On copies, because threads share a statement and each has a connection of its own."""
        compiler, queryset = copy(self._compiler), self._queryset.all()
        compiler.connection = connections[compiler.using]
        compiler.execute_sql = lambda *args, **kwargs: [rows]
        queryset.query.get_compiler = lambda using: compiler
        return list(queryset)
