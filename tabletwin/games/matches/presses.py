from chronicles.live.presses import press
from chronicles.live.viewers import Who
from tabletwin.games.matches import actions, forms


@press("match.open", forms.OpenForm, dialog="games/matches/open.html")
def open_match(form: forms.OpenForm) -> None:
    game = form.games[form.cleaned_data["game"]]
    actions.open_match(form.table, game.source, game.key, form.cleaned_data["keep"])


@press("match.option", forms.OptionForm, who=Who.EVERYONE)
def choose_option(form: forms.OptionForm) -> None:
    actions.choose_option(member=form.member, **form.cleaned_data)


@press("match.seat", forms.SeatForm, who=Who.EVERYONE)
def give_seat(form: forms.SeatForm) -> None:
    actions.give_seat(member=form.member, **form.cleaned_data)


@press("match.start", forms.MatchForm)
def start(form: forms.MatchForm) -> None:
    actions.start(**form.cleaned_data)


@press("match.move", forms.MoveForm, who=Who.EVERYONE)
def move(form: forms.MoveForm) -> None:
    data = form.cleaned_data
    actions.move(data["match"], form.table, form.member, data["seat"], form.key, data["turn"])


@press("match.undo", forms.TurnForm, who=Who.EVERYONE)
def undo(form: forms.TurnForm) -> None:
    actions.undo(table=form.table, member=form.member, **form.cleaned_data)


@press("match.rematch", forms.RematchForm, who=Who.EVERYONE)
def rematch(form: forms.RematchForm) -> None:
    actions.rematch(member=form.member, **form.cleaned_data)


@press("match.put-away", forms.PutAwayForm, dialog="games/matches/put_away.html")
def put_away(form: forms.MatchForm) -> None:
    actions.put_away(**form.cleaned_data)


@press("match.pick-up", forms.KeptForm)
def pick_up(form: forms.KeptForm) -> None:
    actions.pick_up(**form.cleaned_data)


@press("match.discard", forms.KeptForm, dialog="games/matches/discard.html")
def discard(form: forms.KeptForm) -> None:
    actions.discard(**form.cleaned_data)
