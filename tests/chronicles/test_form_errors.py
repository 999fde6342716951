"""Nobody but an admin meets one of Django's stock error messages."""

import gettext
import inspect
import re
from importlib import import_module
from pathlib import Path

import django
import pytest
from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from chronicles.live import tools
from chronicles.members import forms as accounts
from chronicles.screen.frames import form_data
from chronicles.tables.press_forms import PressForm
from tests.cast import PASSWORD
from tests.examples import blank_form, example_of, furnished
from tests.server import ROOT

PACKAGES = ("chronicles", "safety", "initiative", "fecht", "tabletwin")
WRONG = ["", "no such thing!", "x" * 20_001, "a\0b", "2.5", "-" + "9" * 18, "9" * 18]


def stock_messages():
    """As a pattern, from the originals in one of Django's translations."""
    originals = set()
    for app in ("conf", "contrib/auth"):
        folder = Path(django.__file__).parent / app / "locale"
        catalogue = gettext.translation("django", folder, ["de"])._catalog
        originals |= {key if isinstance(key, str) else key[0] for key in catalogue}
    sentences = [text for text in originals if text.endswith(".") and len(text.split()) > 2]
    parts = (re.split(r"%(?:\(\w+\))?[sdr]", text) for text in sentences)
    pattern = "|".join(".*".join(map(re.escape, each)) for each in parts)
    # The catalogue has only the singular of a message that counts.
    return re.compile(re.sub(r"(character|digit)\b", r"\1s?", pattern), re.DOTALL)


STOCK = stock_messages()


def stock_among(errors):
    return {
        (name, message[:80])
        for name, messages in errors.items()
        for message in messages
        if STOCK.match(message[:300]) or re.search(r"%\(\w+\)", message)
    }


def plain_forms():
    """Every form of the project that is neither a press's nor the admin's."""
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*form*.py"):
            if "admin" in path.name or "migrations" in path.parts:
                continue
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            for _, form in inspect.getmembers(module, inspect.isclass):
                is_ours = form.__module__ == module.__name__ and hasattr(form, "base_fields")
                if is_ours and not issubclass(form, PressForm):
                    yield form
    yield PasswordResetForm


def test_the_stock_messages_are_recognised():
    for field, value in [(forms.CharField(), ""), (forms.CharField(max_length=2), "abc")]:
        with pytest.raises(forms.ValidationError) as refused:
            field.clean(value)
        assert stock_among({"name": refused.value.messages})


def test_no_press_refuses_a_field_in_djangos_words(db):
    cast, stock, refusals = furnished(), {}, 0
    for name, press in tools.presses().items():
        person = getattr(cast, example_of(name).roles[0])
        fields = blank_form(name, cast, person).fields
        for value in WRONG:
            data = form_data(dict.fromkeys(fields, value))
            errors = press.form(data, table=cast.table, member=person.member).errors
            refusals += len(errors)
            if found := stock_among(errors):
                stock[name] = found

    assert stock == {}
    assert refusals > 1000


@pytest.mark.parametrize("form", list(plain_forms()), ids=lambda form: form.__name__)
def test_no_other_form_does(db, form):
    # Its fields alone, since each form is made in a way of its own.
    bare = type("Bare", (forms.Form,), dict(form.base_fields))
    empty_file = SimpleUploadedFile("a.json", b"")
    for value in WRONG:
        data = form_data(dict.fromkeys(form.base_fields, value))
        for files in ({}, dict.fromkeys(form.base_fields, empty_file)):
            assert stock_among(bare(data, files).errors) == set()


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"username": "two words"}, "username", "with no spaces"),
        ({"username": "x" * 151}, "username", "That is 151 characters. Keep it to 150."),
        ({"password2": "another night"}, "password2", "The two passwords differ."),
        ({"password1": "k3!x", "password2": "k3!x"}, "password2", "8 characters or more"),
        ({"password1": "password", "password2": "password"}, "password2", "easy to guess"),
    ],
)
def test_signing_up_is_refused_in_the_tables_words(db, change, field, words):
    data = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD} | change

    [message] = accounts.SignUpForm(data).errors[field]

    assert words in message


def test_a_wrong_old_password_is_refused_in_the_tables_words(cast):
    data = {"old_password": "wrong", "new_password1": PASSWORD, "new_password2": "another night"}

    assert accounts.ChangePasswordForm(cast.player.user, data).errors == {
        "old_password": ["That is not your password."],
        "new_password2": ["The two passwords differ. Type the same one in both."],
    }


def test_a_dialog_about_nothing_says_that_the_page_is_out_of_date(cast):
    answer = cast.storyteller.client.get(reverse("dialog", args=[cast.table.pk, "counter.set"]))

    assert answer.text == "This page is out of date. Reload it and try again."


def test_every_error_page_is_the_tables_own(cast, monkeypatch):
    table = reverse("table", args=[cast.table.pk])
    pages = [
        Client().get("/", headers={"host": "elsewhere.invalid"}),
        cast.player.client.get(reverse("chronicle-settings", args=[cast.table.pk])),
        Client(enforce_csrf_checks=True).post(reverse("sign-in")),
        cast.player.client.get("/nowhere/"),
    ]
    monkeypatch.setattr("chronicles.screen.views.lay_out", None)
    cast.player.client.raise_request_exception = False
    pages.append(cast.player.client.get(table))

    assert [page.status_code for page in pages] == [400, 403, 403, 404, 500]
    for page in pages:
        assert "Go to the start page" in page.text
