"""The base of every press's form."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Generic, TypeVar
from uuid import UUID

from django import forms
from django.db.models import Model, QuerySet, UUIDField
from django.http import QueryDict

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.tables.models import Table
from chronicles.tables.scopes import PreparedScope

M = TypeVar("M", bound=Model)


class Scoped(Generic[M]):
    """A field that takes rows by id, from among those that `within(form)` allows the presser.

    A row that is hidden, at another table or deleted gets the same answer, so ids tell nothing.
    """

    queryset: Any

    def __init__(self, within: "Callable[[Any], QuerySet[M]]", *, gone: str, **kwargs: Any) -> None:
        errors = dict.fromkeys(["invalid_choice", "invalid_pk_value"], gone.replace("%", "%%"))
        errors |= kwargs.pop("error_messages", {})
        super().__init__(queryset=None, error_messages=errors, **kwargs)  # type: ignore[call-arg]
        self.within = within
        self.gone = gone

    def _take_rows_for(self, form: "PressForm") -> None:
        self.queryset = self.within(form)

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)  # type: ignore[misc]
        except forms.ValidationError as error:
            # Django objects to a malformed id before it looks for a row, in words of its own.
            if error.error_list[0].code in ("invalid", "null_characters_not_allowed"):
                raise forms.ValidationError(self.gone, "invalid_choice") from error
            raise


class RowField(Scoped[M], forms.ModelChoiceField):  # type: ignore[type-arg]
    widget = forms.HiddenInput
    _find: Callable[[UUID], M | None] | None = None

    def _take_rows_for(self, form: "PressForm") -> None:
        """A press lists no rows, and building their queryset would cost more than finding one."""
        if form.is_bound and isinstance(self.within, PreparedScope):
            self._find = partial(self.within.find, form)
        else:
            super()._take_rows_for(form)

    def to_python(self, value: Any) -> Any:
        # A form that has since given the field a queryset of its own is held to that one.
        if not self._find or self.queryset is not None or value in self.empty_values:
            return super().to_python(value)
        if not (row := self._find(UUIDField().to_python(value))):
            raise forms.ValidationError(self.gone, "invalid_choice")
        return row


class RowsField(Scoped[M], forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple


class PressForm(forms.Form):
    """Knows the table, locked if the form is bound, and the member who presses."""

    use_required_attribute = False

    def __init__(self, data: QueryDict | None = None, *, table: Table, member: Member) -> None:
        super().__init__(data, auto_id="dialog-%s")
        self.table = table
        self.member = member
        for field in self.fields.values():
            if isinstance(field, Scoped):
                field._take_rows_for(self)

    @cached_property
    def viewer(self) -> Viewer:
        return self.member.as_viewer()

    def prefill(self, **rows: Any) -> None:
        """Set `initial` for a dialog that was opened about these rows."""
        self.initial.update(rows)
