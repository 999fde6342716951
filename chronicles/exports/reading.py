"""Turns an export into unsaved rows under new ids. The file may come from anybody."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db.models import Field, Model

from chronicles.exports import layout, upgrades
from chronicles.live.presses import Refusal
from chronicles.members.models import Chronicle, Member
from chronicles.tables.models import Table

NOT_AN_EXPORT = "That is not a chronicle exported from Tabletwin."
MOST_ROWS = 150_000

Rows = dict[type[Model], list[dict[str, Any]]]


@dataclass
class Contents:
    exported_by: str
    rows: dict[type[Model], list[Model]] = field(default_factory=dict)
    links: list[tuple[Model, str, list[str]]] = field(default_factory=list)  # Many to many.
    version: int = layout.VERSION


def read(data: bytes) -> Contents:
    try:
        document = _parse(data)
        rows = _by_model(document.get("rows"))
        version = int(document["version"])
        for model, group in rows.items():
            for row in group:
                upgrades.bring_forward(row, model._meta.label_lower, version)
        # New ids, so that a chronicle can be imported beside itself and reaches no other's rows.
        ids = {row["id"]: str(uuid4()) for group in rows.values() for row in group if "id" in row}
        rows = {model: _renamed(group, ids) for model, group in rows.items()}
        contents = Contents(_renamed(document.get("exported_by"), ids), version=version)
    except (RecursionError, TypeError) as error:
        raise Refusal(NOT_AN_EXPORT) from error
    known = {m: {str(row.get(m._meta.pk.name)) for row in group} for m, group in rows.items()}
    for model, group in rows.items():
        contents.rows[model] = [
            _build(model, number, row, known, contents) for number, row in enumerate(group, start=1)
        ]
    return contents


def _parse(data: bytes) -> dict[str, Any]:
    try:
        document = json.loads(data)  # It knows UTF-8, -16 and -32, with or without a BOM.
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not whole JSON: see line {error.lineno}.") from error
    except ValueError as error:
        raise Refusal("That is not a JSON file in UTF-8.") from error
    if not isinstance(document, dict) or document.get("format") != layout.FORMAT:
        raise Refusal(NOT_AN_EXPORT)
    written = range(1, layout.VERSION + 1)
    if (version := document.get("version")) not in [*written, *map(str, written)]:
        if isinstance(version, int) and version > layout.VERSION:
            raise Refusal("That was exported by a newer Tabletwin. Upgrade this site first.")
        raise Refusal("That export’s version is missing, or is none that Tabletwin has written.")
    return document


def _by_model(given: object) -> Rows:
    models = layout.models()
    if not isinstance(given, dict):
        raise Refusal(NOT_AN_EXPORT)
    if unknown := sorted(given.keys() - models.keys()):
        raise Refusal(f"This site does not know {unknown[0]:.60}. It may need an upgrade.")
    rows = {model: given.get(name, []) for name, model in models.items()}
    if not all(isinstance(g, list) and all(isinstance(r, dict) for r in g) for g in rows.values()):
        raise Refusal(NOT_AN_EXPORT)
    if not len(rows[Chronicle]) == len(rows[Table]) == 1:
        raise Refusal("An export holds exactly one chronicle and its table.")
    if sum(map(len, rows.values())) > MOST_ROWS:
        raise Refusal(f"That holds more than the {MOST_ROWS:,} rows that can be imported.")
    if not all("id" in row for model, group in rows.items() if model != Table for row in group):
        raise Refusal("Every row of an export has an id, and one here has none.")
    if not all(row.get("name") for row in [*rows[Chronicle], *rows[Member]]):
        raise Refusal("The chronicle and each member have a name, and one here has none.")
    return rows


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    """Ids stand in JSON columns too."""
    if isinstance(value, list):
        return [_renamed(each, ids) for each in value]
    if isinstance(value, dict):
        return {ids.get(key, key): _renamed(each, ids) for key, each in value.items()}
    return ids.get(value, value)


def _build(
    model: type[Model],
    number: int,
    row: dict[str, Any],
    known: dict[type[Model], set[str]],
    contents: Contents,
) -> Model:
    fields, instance = layout.fields(model), model()
    for name, value in row.items():
        try:
            if name not in fields:
                raise ValidationError("This site does not know that field.")
            if fields[name].many_to_many:
                others = [_clean(fields[name], each, known) for each in value]
                contents.links.append((instance, name, others))
            else:
                setattr(instance, fields[name].attname, _clean(fields[name], value, known))
        except (ValidationError, TypeError, ValueError, OverflowError) as error:
            cause = error.messages[0] if isinstance(error, ValidationError) else "Wrong type."
            place = f"{model._meta.verbose_name} {number}, {name:.40}"
            raise Refusal(f"In {place}: {cause:.200}") from error
    return instance


def _clean(field: "Field[Any, Any]", value: Any, known: dict[type[Model], set[str]]) -> Any:
    if value is None and field.null:
        return None
    if isinstance(field.related_model, type):
        if value not in known.get(field.related_model, ()):
            raise ValidationError("It points to something that is not in the file.")
        return field.related_model._meta.pk.to_python(value)
    if (value := field.to_python(value)) is None:
        raise ValidationError("It cannot be empty.")
    if field.choices and value and value not in dict(field.flatchoices):
        raise ValidationError(f"{value} is not one of its choices.")
    if isinstance(value, str):
        ProhibitNullCharactersValidator()(value)  # SQLite takes them, and PostgreSQL never would.
    field.run_validators(value)
    return value
