"""Writes an export a row to a line, holding no more than a batch of them."""

import json
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from django.db.models import Model, QuerySet

from chronicles.exports import batches, layout
from chronicles.exports.isolation import one_moment
from chronicles.exports.values import as_json
from chronicles.members.models import Member
from chronicles.tables.models import TableRow

_as_text = json.JSONEncoder(default=as_json, ensure_ascii=False).encode


def export(storyteller: Member) -> str:
    write(storyteller, file := BytesIO())
    return file.getvalue().decode()


def write(storyteller: Member, file: IO[bytes]) -> None:
    with one_moment():  # So that no press falls between two models.
        for piece in _pieces(storyteller):
            file.write(piece.encode())


def _pieces(storyteller: Member) -> Iterator[str]:
    head = {"format": layout.FORMAT, "version": layout.VERSION, "exported_by": storyteller.pk}
    yield _as_text(head).removesuffix("}") + ', "rows": {'
    for place, (name, model) in enumerate(layout.models().items()):
        yield f'{"," if place else ""}\n"{name}": ['
        for number, batch in enumerate(_rows(model, storyteller)):
            yield (",\n" if number else "\n") + ",\n".join(map(_as_text, batch))
        yield "]"
    yield "\n}}\n"


def _rows(model: type[Model], storyteller: Member) -> Iterator[list[dict[str, Any]]]:
    fields = layout.fields(model)
    found: QuerySet[Any]
    if issubclass(model, TableRow):
        found = model.exportable_by(storyteller)
    else:
        found = model._default_manager.filter(**{layout.CORE[model]: storyteller.chronicle_id})
    links = [name for name, field in fields.items() if field.many_to_many]
    columns = found.values(*(name for name in fields if name not in links))
    for batch in batches.batches(columns.iterator(batches.ROWS)):
        for name in links:
            _add_links(model, name, batch)
        yield batch


def _add_links(model: type[Model], name: str, batch: list[dict[str, Any]]) -> None:
    others = {row["id"]: row.setdefault(name, []) for row in batch}
    for pk, other in model._default_manager.filter(pk__in=others).values_list("pk", name):
        if other:
            others[pk].append(other)
