"""Turns an export into unsaved rows under new ids. The file may come from anybody."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import IO, Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db.models import Field, Model

from chronicles.exports import layout, upgrades
from chronicles.exports.batches import batches
from chronicles.exports.parsing import NOT_AN_EXPORT, Parser
from chronicles.exports.staging import Staging
from chronicles.feed.models import Line
from chronicles.live.form_errors import cause_of
from chronicles.live.presses import Refusal
from chronicles.members.models import Chronicle, Member
from chronicles.sheets.history.models import Change
from chronicles.tables.models import Table

MOST_ROWS = 150_000  # Beside the feed's lines and the sheets' changes, of which any number.

T = TypeVar("T")
Link = tuple[Model, str, list[str]]  # A row, its many-to-many field, and the ids in that.


@dataclass
class Contents:
    exported_by: str
    rows: dict[type[Model], Iterable[Model]] = field(default_factory=dict)
    links: Iterable[Link] = field(default_factory=list)


def read(data: bytes) -> Contents:
    """All of it, in lists."""
    with opened(BytesIO(data)) as contents:
        rows: dict[type[Model], Iterable[Model]] = {m: list(r) for m, r in contents.rows.items()}
        return replace(contents, rows=rows, links=list(contents.links))


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Contents]:
    """Its rows are made and checked one by one as they are asked for, which may be refused."""
    with closing(Staging()) as staging:
        try:
            with closing(Parser(file)) as parser:
                _stage(parser, staging)
            rows = _Rows(staging, _version(parser.head))
            yield Contents(
                exported_by=staging.renamed(parser.head.get("exported_by")),
                rows={model: _Again(partial(rows.of, model)) for model in layout.models().values()},
                links=_Again(rows.links),
            )
        except RecursionError as error:
            raise Refusal(NOT_AN_EXPORT) from error


def _stage(parser: Parser, staging: Staging) -> None:
    models, counts = layout.models(), Counter[type[Model]]()
    for name, rows in parser.groups():
        if {"format", "version"} <= parser.head.keys():  # They stand first, unless it was sorted.
            _version(parser.head)
        if not (model := models.get(name)):
            raise Refusal(f"This site does not know {name:.60}. It may need an upgrade.")
        key = model._meta.pk.name
        for batch in batches(rows):
            counts[model] += len(batch)
            if counts.total() - counts[Line] - counts[Change] > MOST_ROWS:
                raise Refusal(
                    f"Beside its feed and its history, an import holds at most {MOST_ROWS:,} rows."
                )
            if not all(isinstance(row.get(key), str) for row in batch):
                raise Refusal("Every row of an export has an id, and one here has none.")
            if model in (Chronicle, Member) and not all(row.get("name") for row in batch):
                raise Refusal("The chronicle and each member have a name, and one here has none.")
            staging.add(name, key, batch)
    _version(parser.head)
    if not counts[Chronicle] == counts[Table] == 1:
        raise Refusal("An export holds exactly one chronicle and its table.")


def _version(head: dict[str, Any]) -> int:
    if head.get("format") != layout.FORMAT:
        raise Refusal(NOT_AN_EXPORT)
    written = range(1, layout.VERSION + 1)
    if (version := head.get("version")) not in [*written, *map(str, written)]:
        if isinstance(version, int) and version > layout.VERSION:
            raise Refusal("That was exported by a newer Tabletwin. Upgrade this site first.")
        raise Refusal("That export’s version is missing, or is none that Tabletwin has written.")
    return int(head["version"])


@dataclass(frozen=True)
class _Again(Generic[T]):
    """A generator that can be gone through more than once."""

    start: Callable[[], Iterator[T]]

    def __iter__(self) -> Iterator[T]:
        return self.start()


@dataclass(frozen=True)
class _Rows:
    staging: Staging
    version: int

    def of(self, model: type[Model]) -> Iterator[Model]:
        return (row for row, _ in self._built(model))

    def links(self) -> Iterator[Link]:
        for model in layout.models().values():
            if model._meta.many_to_many:
                for row, links in self._built(model):
                    yield from ((row, name, others) for name, others in links.items())

    def _built(self, model: type[Model]) -> Iterator[tuple[Model, dict[str, list[str]]]]:
        fields = layout.fields(model)
        for number, row in enumerate(self.staging.rows(model._meta.label_lower), start=1):
            instance, links, name = model(), {}, "its fields"
            try:
                upgrades.bring_forward(row, model._meta.label_lower, self.version)
                for name, value in row.items():
                    if name not in fields:
                        raise ValidationError("This site does not know that field.")
                    if fields[name].many_to_many:
                        links[name] = [self._clean(fields[name], each) for each in value]
                    else:
                        setattr(instance, fields[name].attname, self._clean(fields[name], value))
            except (ValidationError, TypeError, ValueError, LookupError, OverflowError) as error:
                cause = cause_of(error) if isinstance(error, ValidationError) else "Wrong type."
                place = f"{model._meta.verbose_name} {number}, {name:.40}"
                raise Refusal(f"In {place}: {cause:.200}") from error
            yield instance, links

    def _clean(self, field: "Field[Any, Any]", value: Any) -> Any:
        if value is None and field.null:
            return None
        if isinstance(field.related_model, type):
            if not self.staging.has(field.related_model._meta.label_lower, value):
                raise ValidationError("It points to something that is not in the file.")
            return field.related_model._meta.pk.to_python(self.staging.renamed(value))
        if (value := field.to_python(self.staging.renamed(value))) is None:
            raise ValidationError("It cannot be empty.")
        if field.choices and value and value not in dict(field.flatchoices):
            raise ValidationError(f"{value} is not one of its choices.")
        if isinstance(value, str):
            ProhibitNullCharactersValidator()(value)  # SQLite takes them, and PostgreSQL does not.
        field.run_validators(value)
        return value
