from copy import copy
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError
from django.db.models import Model

from chronicles.feed.models import Line
from chronicles.live.storing import store
from chronicles.tables.models import TableRow
from tests.cast import everything_stored
from tests.examples import furnished


def test_storing_any_row_of_a_table_writes_what_saving_it_would(db):
    furnished()
    kinds = [m for m in apps.get_models() if issubclass(m, TableRow) and m.save is Model.save]
    rows = [row for model in kinds for row in model.objects.all()]
    for row in rows:
        row.save()
    saved = everything_stored()

    for row in rows:
        store(row)

    assert everything_stored() == saved
    assert len({type(row) for row in rows}) > 10


def test_a_new_row_is_inserted_and_can_then_be_changed_either_way(cast):
    line = Line(table=cast.table, kind=Line.Kind.EVENT, text="Dusk, 100%s", number=99)

    def texts():
        return list(Line.objects.filter(number=99).values_list("text", flat=True))

    store(line)
    assert texts() == ["Dusk, 100%s"]
    line.text = "Night"
    store(line)
    assert texts() == ["Night"]
    line.text = "Dawn"
    line.save()
    assert texts() == ["Dawn"]


def test_a_row_that_breaks_another_constraint_replaces_nothing(cast):
    store(line := Line(table=cast.table, kind=Line.Kind.EVENT, text="Dusk", number=99))
    rival = copy(line)
    rival.pk = uuid4()

    with pytest.raises(IntegrityError):
        store(rival)
