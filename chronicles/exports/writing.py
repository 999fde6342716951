import json
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from chronicles.exports import layout
from chronicles.exports.values import as_json
from chronicles.members.models import Member
from chronicles.tables.actions import lock
from chronicles.tables.models import TableRow


def export(storyteller: Member) -> str:
    with transaction.atomic():
        lock(storyteller.chronicle_id)  # So that no press falls between two models.
        rows = {name: _rows(model, storyteller) for name, model in layout.models().items()}
    head = {"format": layout.FORMAT, "version": layout.VERSION, "exported_by": storyteller.pk}
    return json.dumps({**head, "rows": rows}, default=as_json, ensure_ascii=False, indent=1)


def _rows(model: type[Model], storyteller: Member) -> list[dict[str, Any]]:
    fields = layout.fields(model)
    found: QuerySet[Any]
    if issubclass(model, TableRow):
        found = model.exportable_by(storyteller)
    else:
        found = model._default_manager.filter(**{layout.CORE[model]: storyteller.chronicle_id})
    rows = list(found.values(*(name for name, field in fields.items() if not field.many_to_many)))
    for name in (name for name, field in fields.items() if field.many_to_many):
        pairs = list(found.exclude(**{name: None}).values_list("pk", name))
        for row in rows:
            row[name] = [other for pk, other in pairs if pk == row["id"]]
    return rows
