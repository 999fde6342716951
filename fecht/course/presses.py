from chronicles.live.presses import press
from chronicles.live.viewers import Who
from fecht.course import actions, forms
from fecht.forms import DirectingForm


@press("fecht.allow-players", forms.AllowPlayersForm)
def allow_players(form: forms.AllowPlayersForm) -> None:
    actions.allow_players(form.table, **form.cleaned_data)


@press("fecht.start", forms.StartForm, who=Who.EVERYONE, dialog="fecht/dialogs/start.html")
def start(form: forms.StartForm) -> None:
    data = form.cleaned_data
    actions.start(
        form.table,
        form.member,
        form.chosen(),
        with_cast=data["with_cast"],
        opens_turns=data["opens_turns"],
    )


@press("fecht.end", DirectingForm, who=Who.EVERYONE, dialog="fecht/dialogs/end.html")
def end(form: DirectingForm) -> None:
    actions.end(form.cleaned_data["fecht"], form.member)


@press("fecht.arrange", forms.ArrangeForm, who=Who.EVERYONE, dialog="fecht/dialogs/arrange.html")
def arrange(form: forms.ArrangeForm) -> None:
    data = form.cleaned_data
    actions.set_sides(data["fecht"], form.member, data["sides"])
    actions.set_opens_turns(data["fecht"], form.member, opens_turns=data["opens_turns"])
    actions.hand_on(data["fecht"], form.member, data["game_master"])


@press(
    "fecht.use-phases", forms.UsePhasesForm, who=Who.EVERYONE, dialog="fecht/dialogs/phases.html"
)
def use_phases(form: forms.UsePhasesForm) -> None:
    actions.set_phases(form.cleaned_data["fecht"], form.member, form.chosen())


@press("fecht.go", forms.GoForm, who=Who.EVERYONE, dialog="fecht/dialogs/go.html")
def go(form: forms.GoForm) -> None:
    data = form.cleaned_data
    actions.go(data["fecht"], form.member, data["to"], drop=data["drop"])
