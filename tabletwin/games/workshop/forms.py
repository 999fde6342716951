from typing import Any

from django import forms
from django.utils.text import slugify

from tabletwin.games.computer.search import STRENGTHS
from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language import limits
from tabletwin.games.language.model import Model
from tabletwin.games.reading.english import capital
from tabletwin.games.reading.genres import GENRES
from tabletwin.games.workshop.catalogue import Listed

MOST_GAMES = 100_000
PLAYERS = [("random", "Random play"), *((name, f"The computer, {name}") for name in STRENGTHS)]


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
