"""A valid use of every press, for the tests that cover all of them.

A new press needs nothing here if it is the storyteller's and its form can be filled in blindly.
Otherwise its package's `tests/…/examples.py` has an Example for it in EXAMPLES. That file's
`furnish(cast)` puts the package's things on the table, and its hidden ones have SECRET in them.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from django import forms
from django.apps import apps
from django.conf import settings
from django.db import transaction

from chronicles.live import tools
from chronicles.tables.models import Table
from chronicles.tables.press_forms import RowField, RowsField
from tests.cast import Cast

SECRET = "SECRET"
EVERYONE = ("storyteller", "player")
PLAYERS = ("player",)


@dataclass(frozen=True)
class Example:
    roles: tuple = ("storyteller",)
    data: Callable = lambda cast: {}
    prepare: Callable = lambda cast: None
    # For the text fields that take only some texts: values with that markup in them, if any can be.
    with_markup: Callable = lambda cast, markup: {}


@cache
def modules():
    """Lower tools first, since those above build on their rows."""
    packages = [path.removesuffix(".tool.TOOL") for path in reversed(settings.TABLETWIN_TOOLS)]
    names = [f"tests.{package}.examples" for package in packages]
    return [import_module(name) for name in names if _exists(name)]


def furnish(cast):
    for module in modules():
        if hasattr(module, "furnish"):
            module.furnish(cast)
    return cast


_copies = {}


def furnished(copy=0):
    """A furnished cast. It is played out once, and after that only inserted."""
    if copy in _copies:
        cast, rows = deepcopy(_copies[copy])
        with transaction.atomic():
            for model, instances in rows.items():
                model._base_manager.bulk_create(instances)
        return cast
    models = apps.get_models(include_auto_created=True)
    before = {m: set(m._base_manager.values_list("pk", flat=True)) for m in models}
    cast = furnish(Cast())
    for person in [*cast.seated, cast.outsider]:
        vars(person).pop("client", None)
    rows = {m: [row for row in m._base_manager.all() if row.pk not in before[m]] for m in models}
    _copies[copy] = deepcopy((cast, rows))
    return cast


def example_of(press):
    found = [m.EXAMPLES[press] for m in modules() if press in getattr(m, "EXAMPLES", {})]
    return found[0] if found else Example()


def blank_form(press, cast, person):
    table = Table.objects.get(pk=cast.table.pk)
    return tools.presses()[press].form(table=table, member=person.member)


def data_for(press, cast, role=None):
    example = example_of(press)
    form = blank_form(press, cast, getattr(cast, role or example.roles[0]))
    guesses = {name: _guess(field) for name, field in form.fields.items()}
    return {name: guess for name, guess in guesses.items() if guess is not None} | example.data(
        cast
    )


def _guess(field):
    if field.initial is not None:
        return field.initial
    if not field.required:
        return None
    if isinstance(field, RowsField):
        return list(field.queryset)
    if isinstance(field, RowField):
        return field.queryset.first()
    if isinstance(field, forms.ChoiceField):
        return field.choices[0][0]
    return 1 if isinstance(field, forms.IntegerField) else "Example"


def _exists(name):
    try:
        return find_spec(name) is not None
    except ModuleNotFoundError:
        return False
