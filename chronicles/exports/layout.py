"""The export's format: rows by model, each with its fields by name.

A change to an exported model's fields changes the format. The first such change after a release
raises VERSION, and `upgrades` brings older files forward.
"""

from typing import Any

from django.db.models import Field, Model

from chronicles.feed.searching import SearchField
from chronicles.live import tools
from chronicles.members.models import Chronicle, Coterie, Member
from chronicles.tables.models import Table

FORMAT = "tabletwin-chronicle"
VERSION = 2

# The way from each of these to its chronicle. A tool's models go by their `table`.
CORE: dict[type[Model], str] = {
    Chronicle: "pk",
    Table: "pk",
    Member: "chronicle",
    Coterie: "chronicle",
}
# Of this site alone.
LEFT_OUT = {
    (Chronicle, "invitation"),
    (Chronicle, "shared_screen"),
    (Chronicle, "discard_after"),
    (Member, "user"),
}


def models() -> dict[str, type[Model]]:
    of_tools = [model for tool in reversed(tools.installed()) for model in tool.exported]
    return {model._meta.label_lower: model for model in [*CORE, *of_tools]}


def fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    every: list[Field[Any, Any]] = [*model._meta.concrete_fields, *model._meta.many_to_many]
    return {
        field.name: field
        for field in every
        if (model, field.name) not in LEFT_OUT and not isinstance(field, SearchField)
    }
