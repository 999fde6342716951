from collections.abc import Sequence
from dataclasses import replace
from secrets import randbits
from typing import Any

from django import forms
from django.utils.text import slugify

from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language import limits
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import ModelError
from tabletwin.games.loading import load
from tabletwin.games.reading.english import capital
from tabletwin.games.reading.genres import GENRES
from tabletwin.games.workshop.catalogue import Listed
from tabletwin.games.workshop.models import Version
from tabletwin.games.workshop.reports import findings
from tabletwin.games.workshop.reports.trials import Trial, swept

MOST_GAMES = 100_000
MOST_VERSIONS = 20
PLAYERS = list(findings.PLAYERS.items())


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A model’s file",
        widget=forms.FileInput({"accept": ".yaml,.yml,.txt"}),
        error_messages={"required": "Choose a file first."},
    )


class FilterForm(forms.Form):
    title = forms.CharField(required=False, widget=forms.SearchInput)
    players = forms.TypedChoiceField(
        choices=[("", "Any number"), *((n, n) for n in range(1, limits.PLAYERS + 1))],
        coerce=int,
        required=False,
    )
    kind = forms.ChoiceField(choices=[("", "Any kind"), *GENRES.items()], required=False)

    def matching(self, games: list[Listed]) -> list[Listed]:
        """A filter that makes no sense is left out."""
        self.is_valid()
        title, players, kind = (self.cleaned_data.get(name) for name in self.fields)
        return [
            game
            for game in games
            if (not title or slugify(title, True) in slugify(game.name, True))
            and (not players or players in game.seats)
            and (not kind or kind in game.genres)
        ]


class PlaytestForm(forms.Form):
    games = forms.IntegerField(min_value=1, max_value=MOST_GAMES, initial=1000)
    first = forms.ChoiceField(label="Player 1", choices=PLAYERS)
    others = forms.ChoiceField(
        label="The other players",
        choices=PLAYERS,
        help_text="The computer thinks for up to three seconds a move, so give it few games.",
    )

    def __init__(self, data: Any, *, model: Model) -> None:
        super().__init__(data)
        self.model = model
        for name, option in model.options.items():
            if not option.per_player:
                self.fields[f"option-{name}"] = forms.ChoiceField(
                    label=capital(option.label),
                    choices=[(value.name, value.label) for value in option.values],
                    initial=option.default.name,
                )

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        given = {k.removeprefix("option-"): v for k, v in data.items() if k.startswith("option-")}
        try:
            setup = Setup(self.model, given)
        except NotAllowed as error:
            raise forms.ValidationError(str(error)) from None
        if objections := setup.objections():
            raise forms.ValidationError(f"These options do not go together: {objections[0]}.")
        data["options"] = setup.options
        data["players"] = [data["first"], *[data["others"]] * (setup.seats - 1)]


class TrialsForm(PlaytestForm):
    """A playtest of one version, which may be compared across an option or with another."""

    rotates = forms.BooleanField(
        label="Rotate the seats",
        required=False,
        initial=True,
        help_text="Each player, and each hero or other such choice, gets every seat in turn.",
    )
    compare = forms.ChoiceField(
        required=False, help_text="Each gets that many games, on the same seeds."
    )
    values = forms.CharField(
        label="Values to compare",
        required=False,
        max_length=500,
        help_text="With commas between. Leave it empty for all, or for six across a long range.",
    )

    def __init__(self, data: Any, *, version: Version) -> None:
        super().__init__(data, model=load(version.source))
        self.version = version
        self._earlier = version.design.versions.filter(summary__isnull=False).exclude(pk=version.pk)
        sweeps = [
            (f"option {name}", capital(option.label))
            for name, option in self.model.options.items()
            if not option.per_player and len(option.values) > 1
        ]
        numbers = self._earlier.values_list("number", flat=True)[:MOST_VERSIONS]
        versions = [(f"version {number}", f"Version {number}") for number in numbers]
        groups = [("The values of an option", sweeps), ("An earlier version", versions)]
        self.fields["compare"].choices = [  # type: ignore[attr-defined]
            ("", "Nothing"),
            *(group for group in groups if group[1]),
        ]
        own = ("rotates", "compare", "values")
        self.order_fields([name for name in self.fields if name not in own])

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            self.cleaned_data["trials"] = self._trials(self.cleaned_data)
        except NotAllowed as error:
            raise forms.ValidationError(str(error)) from None

    def _trials(self, data: dict[str, Any]) -> Sequence[tuple[Version, Trial]]:
        # What players choose is left open, so that rotating deals it out.
        options = {k: v for k, v in data["options"].items() if isinstance(v, str)}
        trial = Trial(self.version.source, options, (), randbits(31), data["rotates"])
        kind, _, name = data["compare"].partition(" ")
        if kind == "option":
            values = [value.strip() for value in data["values"].split(",") if value.strip()]
            trials = [(self.version, each) for each in swept(trial, name, values)]
        elif kind == "version":
            other = self._earlier.get(number=name)
            trials = [self._of_version(self.version, trial), self._of_version(other, trial)]
        else:
            trials = [(self.version, trial)]
        return [
            (
                version,
                replace(t, players=[data["first"], *[data["others"]] * (t.setup().seats - 1)]),
            )
            for version, t in trials
        ]

    @staticmethod
    def _of_version(version: Version, trial: Trial) -> tuple[Version, Trial]:
        """An option that the version lacks is left out. A value that it lacks is refused.

        One that was left at its default takes the version's own, which may be the difference.
        """
        try:
            known, newest = load(version.source).options, trial.model.options
            options = {name: value for name, value in trial.options.items() if name in known}
            for name in options.keys() - {"players"}:
                if options[name] == newest[name].default.name:
                    options[name] = known[name].default.name
            changed = replace(trial, source=version.source, options=options, label=str(version))
            changed.setup()
        except (NotAllowed, ModelError) as error:
            raise NotAllowed(f"{version}: {error}") from None
        return version, changed
