from functools import wraps
from typing import Any, TypeVar

from django.db.models import Model
from django.forms import ModelForm

M = TypeVar("M", bound=Model)


class ChangesForm(ModelForm[M]):
    """Saves only what the admin changed, so that what play did meanwhile stays.

    The page carries each value as it was shown, and what comes back is compared with that.
    """

    @wraps(ModelForm.__init__)  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        carries_shown = not self.is_bound or any(name.startswith("initial-") for name in self.data)
        self.compares = kwargs.get("instance") is not None and carries_shown
        for field in self.fields.values():
            field.show_hidden_initial |= self.compares

    def clean(self) -> dict[str, Any]:
        super().clean()
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if not self.compares or name in self.changed_data
        }
