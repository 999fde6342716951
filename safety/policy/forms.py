from typing import Any

from django import forms

from chronicles.tables.press_forms import PressForm
from safety.policy.models import Policy, SafetyTool


class PolicyForm(PressForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(forms.fields_for_model(Policy, exclude=["table"]))

    def prefill(self, **rows: Any) -> None:
        self.initial.update(forms.model_to_dict(Policy.of(self.table.pk)))

    def tools(self) -> list[forms.BoundField]:
        return [self[name] for name in SafetyTool.values]
