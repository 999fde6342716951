from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied

from chronicles.sheets.books import books_for
from chronicles.tables.press_forms import PressForm, RowField
from fecht import access, queries
from fecht.course.models import MOST_SIDES, SIDE_LENGTH, Fecht
from fecht.fighters.forms import members
from fecht.forms import DirectingForm, TimelyForm
from fecht.phases.presets import PRESETS
from fecht.phases.rules import Phases, title
from fecht.rules import Position


def _opens_turns() -> forms.BooleanField:
    return forms.BooleanField(
        label="Open each turn by itself",
        required=False,
        initial=True,
        help_text="Otherwise the game master presses Next turn.",
    )


class PhasesForm(PressForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.saved = {str(each.pk): each for each in self.table.phase_lists.all()}
        self.fields["phases"] = forms.ChoiceField(
            choices=[(key, key) for key in [*PRESETS, *self.saved]],
            error_messages={"invalid_choice": "That phase list has been deleted."},
        )

    def options(self) -> list[tuple[str, str, str]]:
        """Each list's key, name and hint."""
        return [
            *(
                (key, each.name, " → ".join(title(p, n) for n, p in enumerate(each.phases, 1)))
                for key, each in self.saved.items()
            ),
            *((key, each.name, each.hint) for key, each in PRESETS.items()),
        ]

    def usual(self) -> str:
        """The chronicle's own list, or else the preset for its game."""
        return next(iter(self.saved), books_for(self.table.chronicle.kind)[0].fecht_preset)

    def chosen(self) -> Phases:
        key = self.cleaned_data["phases"]
        return (PRESETS.get(key) or self.saved[key]).phases


class StartForm(PhasesForm):
    with_cast = forms.BooleanField(
        label="Bring in the cast",
        required=False,
        initial=True,
        help_text="Player characters on one side, NPCs in the scene on the other.",
    )
    opens_turns = _opens_turns()

    def prefill(self, **rows: Any) -> None:
        if not access.may_start(self.member):
            raise PermissionDenied


class UsePhasesForm(DirectingForm, PhasesForm):
    pass


class AllowPlayersForm(PressForm):
    players_may_start = forms.BooleanField(required=False)


class ArrangeForm(DirectingForm):
    sides = forms.CharField(
        label="Sides, one a line",
        max_length=2 * MOST_SIDES * SIDE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )
    game_master = RowField(
        members,
        widget=forms.Select,
        empty_label=None,
        gone="They have left the chronicle.",
        help_text="A storyteller can always step in.",
    )
    opens_turns = _opens_turns()

    def prefill(self, **rows: Any) -> None:
        fecht: Fecht = rows["fecht"]
        super().prefill(**rows, sides="\n".join(fecht.sides), game_master=fecht.game_master_id)
        self.initial["opens_turns"] = fecht.opens_turns

    def clean_sides(self) -> list[str]:
        return list(filter(None, map(str.strip, self.cleaned_data["sides"].splitlines())))


class GoForm(DirectingForm, TimelyForm):
    to = forms.RegexField(r"^[0-9]{1,9}\.[0-9]{1,9}$", label="Go to", widget=forms.Select)
    drop = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prefill(self, **rows: Any) -> None:
        fecht: Fecht = rows["fecht"]
        self.unresolved = queries.unresolved(fecht)
        following = fecht.position.following(len(fecht.phases))
        super().prefill(**rows, drop=bool(self.unresolved), to=str(following))
        self.fields["to"].widget.choices = list(self._destinations(fecht))

    @staticmethod
    def _destinations(fecht: Fecht) -> Iterator[tuple[str, str]]:
        for round_number in range(max(fecht.round - 1, 1), fecht.round + 2):
            for number, phase in enumerate(fecht.phases, 1):
                to = Position(round_number, number)
                again = " (again)" if to == fecht.position else ""
                yield str(to), f"Round {round_number}: {title(phase, number)}{again}"

    def clean_to(self) -> Position:
        return Position(*map(int, self.cleaned_data["to"].split(".")))
