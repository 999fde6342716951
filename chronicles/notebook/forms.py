from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from chronicles.feed.models import Line
from chronicles.live.forms import Picker
from chronicles.notebook.models import TEXT_LENGTH, TITLE_LENGTH, Audience, Page
from chronicles.people.forms import DISBANDED, LEFT, coteries, players
from chronicles.tables.press_forms import PressForm, RowField, RowsField

GONE = "That page is gone, or is no longer yours to see."
_FOR_STORYTELLERS = ("cast", "handout", "sums_up")
_FOR_MANAGERS = ("audience", "players", "coterie")


def seen(form: PressForm) -> QuerySet[Page]:
    return Page.objects.seen_at(form.table.pk, form.viewer).defer("searched")


def writable(form: PressForm) -> QuerySet[Page]:
    return seen(form) if form.member.is_storyteller else seen(form).filter(by_storyteller=False)


def _managed(form: PressForm) -> QuerySet[Page]:
    return seen(form) if form.member.is_storyteller else writable(form).filter(author=form.member)


def _showable(form: PressForm) -> QuerySet[Page]:
    """What a player wrote for the storyteller is not the storyteller's to publish."""
    return seen(form).exclude(Q(audience=Audience.STORYTELLER, by_storyteller=False))


def _handouts(form: PressForm) -> QuerySet[Page]:
    return _showable(form).exclude(audience=Audience.AUTHOR).defer("text")


class OpenForm(PressForm):
    page = RowField(seen, gone=GONE, required=False)


class WritableForm(PressForm):
    page = RowField(writable, gone=GONE)


class ManagedForm(PressForm):
    page = RowField(_managed, gone=GONE)


class ShowForm(PressForm):
    page = RowField(_showable, gone=GONE)


class PageForm(PressForm):
    """Carries the values that it was opened with, so that only what was changed is saved."""

    page = RowField(writable, gone=f"{GONE} Copy your text before you close this.", required=False)
    sums_up = RowField(
        lambda form: form.table.sessions.all(), gone="No such session.", required=False
    )
    base = forms.JSONField(required=False, widget=forms.HiddenInput)
    title = forms.CharField(
        max_length=TITLE_LENGTH,
        error_messages={"required": "Give it a title."},
        widget=forms.TextInput({"id": "page-title"}),  # A dialog's heading has the usual id.
    )
    text = forms.CharField(
        required=False,
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 9}),
        help_text="Markdown: **bold**, *italic*, # headings, - lists and links.",
    )
    audience = forms.ChoiceField(label="Who sees it", choices=Audience.choices, required=False)
    players = RowsField(players, gone=LEFT, required=False, label="Which players", widget=Picker)
    coterie = RowField(
        coteries, gone=DISBANDED, required=False, widget=forms.Select, label="Which coterie"
    )
    cast = RowsField(
        lambda form: form.table.characters.filter(is_npc=True).only("name", "table"),
        gone="One of those NPCs is gone.",
        required=False,
        label="Its NPCs",
        widget=Picker,
    )
    handout = RowField(
        _handouts, gone=GONE, required=False, widget=forms.Select, empty_label="None"
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.member.is_storyteller:
            for name in _FOR_STORYTELLERS:
                del self.fields[name]

    def prefill(self, page: Page | None = None, sums_up: Any = None, **rows: Any) -> None:
        if not page:
            audience = Audience.STORYTELLER if self.member.is_storyteller else Audience.AUTHOR
            super().prefill(audience=Audience.EVERYONE if sums_up else audience, sums_up=sums_up)
            self.initial["title"] = f"Summary of {str(sums_up).lower()}" if sums_up else ""
            return
        for name in self._closed_fields(page):
            del self.fields[name]
        if page.author_id != self.member.pk and "audience" in self.fields:
            shared = [each for each in Audience.choices if each[0] != Audience.AUTHOR]
            self.fields["audience"].choices = shared  # type: ignore[attr-defined]
        shown = {name: _plain(getattr(page, name)) for name in self._about_the_page()}
        super().prefill(page=page, base=shown, **shown)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        return "\n".join(text.splitlines())

    def clean_base(self) -> dict[str, Any]:
        base = self.cleaned_data["base"]
        return base if isinstance(base, dict) else {}

    def clean(self) -> None:
        data, page = self.cleaned_data, self.cleaned_data.get("page")
        if self.errors:
            return
        audience = self.changes().get("audience")
        if audience == Audience.AUTHOR and page and page.author_id != self.member.pk:
            self.add_error("audience", "Only its author can keep a page to themselves.")
        elif data["audience"] == Audience.PLAYERS and not data["players"]:
            self.add_error("players", "Tick at least one player.")
        elif data["audience"] == Audience.COTERIE and not data["coterie"]:
            self.add_error("coterie", "Choose a coterie.")

    def changes(self) -> dict[str, Any]:
        data, base = self.cleaned_data, self.cleaned_data["base"]
        closed = self._closed_fields(data["page"]) if data["page"] else ()
        return {
            name: data[name]
            for name in self._about_the_page()
            if name not in closed
            and (name not in base or base[name] != _plain(data[name]))
            and (name != "audience" or data[name])
        }

    def base_text(self) -> str | None:
        text = self.cleaned_data["base"].get("text")
        return text[: 2 * TEXT_LENGTH] if isinstance(text, str) else None

    def _about_the_page(self) -> list[str]:
        return [name for name in self.fields if name not in ("page", "base")]

    def _closed_fields(self, page: Page) -> tuple[str, ...]:
        return () if page.is_managed_by(self.viewer) else _FOR_MANAGERS


def _plain(value: Any) -> Any:
    """Rows as their ids, which is how a form carries them."""
    if hasattr(value, "values_list"):
        return sorted(map(str, value.values_list("pk", flat=True)))
    return str(value.pk) if hasattr(value, "pk") else value


class MarkForm(PressForm):
    line = RowField(
        lambda form: Line.objects.seen_at(form.table.pk, form.viewer).filter(
            kind__in=[Line.Kind.MESSAGE, Line.Kind.ROLL]
        ),
        gone="That line is gone.",
    )
    is_marked = forms.BooleanField(required=False)
