"""What a form says is wrong, in the table's words instead of Django's."""

from django import forms
from django.utils.functional import Promise

_OUT_OF_DATE = "This page is out of date. Reload it and try again."
_NO_SUCH_CHOICE = "That is not one of the choices. If it was a moment ago, reload the page."
_NULL_CHARACTER = "That holds an invisible null character, which cannot be stored."
_WRONG_KIND = "That is not the kind of value that belongs there."

# By the code of Django's error. A field takes the words of every kind that it is, the narrowest
# kind last.
_WORDS: dict[type[forms.Field], dict[str, str]] = {
    forms.Field: {"required": "Fill this in first."},
    forms.CharField: {
        "max_length": "That is %(show_value)s characters. Keep it to %(limit_value)s.",
        "min_length": "That is too short. It takes %(limit_value)s characters or more.",
        "null_characters_not_allowed": _NULL_CHARACTER,
    },
    forms.EmailField: {"invalid": "That is not an email address. One looks like name@example.org."},
    forms.IntegerField: {
        "required": "Type a number first.",
        "invalid": "Type a whole number, such as 3.",
        "max_value": "That is too high. The most is %(limit_value)s.",
        "min_value": "That is too low. The least is %(limit_value)s.",
    },
    forms.BooleanField: {"required": "Tick this first."},
    forms.ChoiceField: {"required": "Choose one first.", "invalid_choice": _NO_SUCH_CHOICE},
    forms.MultipleChoiceField: {"required": "Tick at least one.", "invalid_list": _OUT_OF_DATE},
    forms.ModelMultipleChoiceField: {
        "required": "Tick at least one.",
        "invalid_list": _OUT_OF_DATE,
        "invalid_pk_value": _NO_SUCH_CHOICE,
    },
    forms.DateField: {"invalid": "Give the date as year, month and day, such as 2030-10-31."},
    forms.TimeField: {"invalid": "Give the time as hours and minutes, such as 21:30."},
    forms.FileField: {
        "required": "Choose a file first.",
        "missing": "Choose a file first.",
        "invalid": "The file did not arrive. Choose it again.",
        "empty": "That file is empty.",
        "max_length": "That file’s name is too long. Keep it to %(max)s characters.",
        "contradiction": "Either choose a file or clear the old one.",
    },
    # Nobody types these. The page fills them in.
    forms.UUIDField: {"required": _OUT_OF_DATE, "invalid": _OUT_OF_DATE},
    forms.JSONField: {"invalid": _OUT_OF_DATE},
    forms.RegexField: {"invalid": _OUT_OF_DATE},
}


def reword(field: forms.Field) -> None:
    """Keeps the messages that the field was given. Django's own are the lazily translated ones."""
    words: dict[str, str] = {}
    for kind in reversed(type(field).__mro__):
        words |= _WORDS.get(kind, {})
    if field.widget.is_hidden:
        words["required"] = _OUT_OF_DATE
    for code, message in words.items():
        if code not in field.error_messages or isinstance(field.error_messages[code], Promise):
            field.error_messages[code] = message


def cause_of(error: forms.ValidationError) -> str:
    """For a value of a file, which a model's field refused with no form before it."""
    first = error.error_list[0]
    if not isinstance(first.message, Promise):
        return error.messages[0]
    words = _WORDS[forms.IntegerField] | _WORDS[forms.CharField]
    words["invalid"] = _WRONG_KIND
    return words.get(first.code or "", _WRONG_KIND) % (first.params or {})
