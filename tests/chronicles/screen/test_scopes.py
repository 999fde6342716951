import pytest

from chronicles.live import tools
from chronicles.screen.frames import form_data
from chronicles.tables.scopes import PreparedScope
from tests.cast import as_fields
from tests.examples import blank_form, data_for, example_of, furnished

# One press for each scope, however many share it.
SCOPED = {
    field.within: (name, key)
    for name, press in sorted(tools.presses().items())
    for key, field in press.form.base_fields.items()
    if isinstance(getattr(field, "within", None), PreparedScope)
}

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.parametrize(("press", "key"), list(SCOPED.values())),
]


def ready(press, copy=0):
    cast = furnished(copy=copy)
    example_of(press).prepare(cast)
    return cast


def test_a_press_takes_just_the_rows_that_its_dialog_would_offer(press, key):
    cast, _ = ready(press), ready(press, copy=1)
    taken_by_anybody = set()

    for person in cast.seated:
        form = blank_form(press, cast, person)
        field = form.fields[key]
        every_row = field.queryset.model.objects.all()
        taken = {field.within.find(form, row.pk) for row in every_row} - {None}
        assert taken == set(field.queryset)
        taken_by_anybody |= taken

    assert {row.table_id for row in taken_by_anybody} == {cast.table.pk}


@pytest.mark.parametrize("wrong_id", ["1", "\x00", "0" * 32])
def test_a_malformed_id_gets_the_same_answer_as_a_row_that_is_gone(press, key, wrong_id):
    cast = ready(press)
    person = getattr(cast, example_of(press).roles[0])

    reply = person.tries(press, **data_for(press, cast) | {key: wrong_id})

    assert reply.errors[key] == [blank_form(press, cast, person).fields[key].gone]


def test_a_form_can_still_narrow_the_field_by_giving_it_a_queryset(press, key):
    cast = ready(press)
    member = getattr(cast, example_of(press).roles[0]).member
    data = form_data(as_fields(data_for(press, cast)))
    plain, narrowed = (
        tools.presses()[press].form(data, table=cast.table, member=member) for _ in range(2)
    )

    narrowed.fields[key].queryset = narrowed.fields[key].within(narrowed).none()

    assert key not in plain.errors
    assert key in narrowed.errors
