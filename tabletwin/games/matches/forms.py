from typing import Any

from django import forms
from django.conf import settings
from django.utils.module_loading import import_string

from chronicles.members.models import Member
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope
from tabletwin.games.engine.state import key_of
from tabletwin.games.matches.models import KeptMatch, Match
from tabletwin.games.matches.queries import awaited_in
from tabletwin.games.matches.seating import holders


class Values(forms.MultipleChoiceField):
    """Any values: the engine says whether they make a move."""

    def valid_value(self, value: str) -> bool:
        return True


class OpenForm(PressForm):
    game = forms.ChoiceField(error_messages={"invalid_choice": "That game is not in the library."})
    keep = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        available = import_string(settings.TABLETWIN_GAME_LIBRARY)
        self.games = {game.key: game for game in available(self.member.user)}
        choices = [(key, game.name) for key, game in self.games.items()]
        self.fields["game"].choices = choices  # type: ignore[attr-defined]

    @property
    def under_way(self) -> Match | None:
        match = Match.objects.filter(table=self.table).first()
        return match if match and awaited_in(match) else None


class MatchForm(PressForm):
    match = RowField(
        PreparedScope(lambda table_id: Match.objects.filter(table=table_id)),
        gone="That game has been put away.",
    )


class PutAwayForm(MatchForm):
    keep = forms.BooleanField(required=False)


class KeptForm(PressForm):
    kept = RowField(
        lambda form: KeptMatch.objects.filter(table=form.table),
        gone="That match has been picked up or discarded.",
    )


class OptionForm(MatchForm):
    option = forms.CharField()
    value = forms.CharField()
    seat = forms.IntegerField(min_value=0, initial=0)


class SeatForm(MatchForm):
    seat = forms.IntegerField(min_value=0)
    holder = forms.ChoiceField(error_messages={"invalid_choice": "They have left the table."})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members = Member.objects.filter(chronicle=self.table.pk)
        self.fields["holder"].choices = holders(members)  # type: ignore[attr-defined]


class TurnForm(MatchForm):
    turn = forms.UUIDField()


class MoveForm(TurnForm):
    """`move` is a choice's key, or an action that `kept` or one of `picks` completes."""

    seat = forms.IntegerField(min_value=0)
    move = forms.CharField(required=False, strip=False)
    keeping = forms.CharField(required=False)
    kept = Values(required=False)
    picks = Values(required=False)

    @property
    def key(self) -> str:
        data = self.cleaned_data
        if data["keeping"]:
            return key_of(data["keeping"], tuple(data["kept"]))
        picked = (pick for pick in data["picks"] if pick.startswith(f"{data['move']} "))
        return str(next(picked, data["move"]))


class RematchForm(MatchForm):
    set_up = forms.BooleanField(required=False)
