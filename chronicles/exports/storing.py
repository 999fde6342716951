"""Saves an export's rows in many short transactions, since SQLite takes one writer for all tables.

Until the last of them the chronicle's seats are held by stand-ins, so nobody can reach it. It is
also marked to be discarded, which is what becomes of it if the process is killed half-way.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import timedelta
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Field, Model
from django.utils import timezone

from chronicles.exports import layout
from chronicles.exports.batches import batches
from chronicles.exports.reading import Contents
from chronicles.live.presses import Refusal
from chronicles.members import discarding
from chronicles.members.models import Chronicle, Member
from chronicles.tables.models import TableRow

ABANDONED_AFTER = timedelta(minutes=10)  # Without another step.


def begin(chronicle: Chronicle) -> None:
    chronicle.discard_after = timezone.now() + ABANDONED_AFTER
    chronicle.save(force_insert=True)


@contextmanager
def step(chronicle: Chronicle) -> Iterator[None]:
    """One transaction of the import, unless it stalled for so long that its rows may be going."""
    with transaction.atomic():
        now = timezone.now()
        waiting = Chronicle.objects.filter(pk=chronicle.pk, discard_after__gt=now)
        if not waiting.update(discard_after=now + ABANDONED_AFTER):
            raise Refusal("The server was interrupted for too long. Try again.")
        yield


def store(contents: Contents, chronicle: Chronicle) -> None:
    left = [model for model in contents.rows if model is not Chronicle]
    late = {}
    while left:
        # Next is one that points to none that is left. A ring of them is entered at a link that
        # may be empty for now, and is filled in afterwards.
        model = min(left, key=lambda each: _waits_for(each, left))
        late[model] = _pointers(model, to=left)
        _insert(model, contents.rows[model], chronicle, without=late[model])
        left.remove(model)
    for model, fields in late.items():
        for batch in batches(contents.rows[model] if fields else ()):
            with step(chronicle):
                model._base_manager.bulk_update(batch, [field.name for field in fields])
            _clean(batch)
    for row, name, others in contents.links:
        if others:
            with step(chronicle):
                getattr(row, name).set(others)


def _pointers(model: type[Model], to: list[type[Model]]) -> "list[Field[Any, Any]]":
    fields = layout.fields(model).values()
    return [field for field in fields if field.related_model in to and not field.many_to_many]


def _waits_for(model: type[Model], left: list[type[Model]]) -> tuple[bool, bool]:
    pointers = [field for field in _pointers(model, left) if field.related_model is not model]
    return any(not field.null for field in pointers), bool(pointers)


def _insert(
    model: type[Model],
    rows: Iterable[Model],
    chronicle: Chronicle,
    without: "list[Field[Any, Any]]",
) -> None:
    for batch in batches(rows):
        saved = [copy(row) for row in batch] if without else batch
        with step(chronicle):
            for row in saved:
                vars(row).update({field.attname: None for field in without})
                if model is Member:
                    cast(Member, row).user = discarding.make_stand_in()
            model._base_manager.bulk_create(saved)
        if not without:
            _clean(batch)


def _clean(rows: list[Model]) -> None:
    """TableRow's own check is spared: nothing in a file can point outside it."""
    for row in rows:
        try:
            if type(row).clean is not TableRow.clean:
                row.clean()
        except ValidationError as error:
            raise Refusal(f"In {row}: {error.messages[0]}") from error
