"""How forms are drawn, on the table and away from it."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from chronicles.live.form_errors import reword
from chronicles.live.sorting import alphabetical

_MOST_AT_A_GLANCE = 8


class BoundField(forms.BoundField):
    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        # Every form binds its fields before it cleans them, so this reaches Django's own forms too.
        super().__init__(form, field, name)
        reword(field)

    def build_widget_attrs(
        self, attrs: dict[str, Any], widget: forms.Widget | None = None
    ) -> dict[str, Any]:
        # With maxlength a browser cuts pasted text short without a word. The form says so instead.
        return {**super().build_widget_attrs(attrs, widget), "maxlength": False}

    def label_tag(self, *args: Any, **kwargs: Any) -> Any:
        return super().label_tag(*args, **{"label_suffix": "", **kwargs})


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = BoundField


class Segments(forms.RadioSelect):
    """A few short choices side by side."""

    template_name = "forms/segments.html"


class Picker(forms.CheckboxSelectMultiple):
    """Names to tick, by the alphabet. A long list gets a field that narrows it."""

    template_name = "forms/picker.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        options = [option for _, group, _ in context["widget"]["optgroups"] for option in group]
        options.sort(key=lambda option: alphabetical(str(option["label"])))
        unticked = sum(not option["selected"] for option in options)
        return {**context, "options": options, "is_long": unticked > _MOST_AT_A_GLANCE}
