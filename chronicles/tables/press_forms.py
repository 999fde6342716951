"""The base of every press's form."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.tables.models import Table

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
                field.queryset = field.within(self)

    @cached_property
    def viewer(self) -> Viewer:
        return self.member.as_viewer()

    def prefill(self, **rows: Any) -> None:
        """Set `initial` for a dialog that was opened about these rows."""
        self.initial.update(rows)
