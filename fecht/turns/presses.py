from chronicles.live.presses import press
from chronicles.live.viewers import Who
from fecht.turns import actions, forms


@press("fecht.next-turn", forms.NextTurnForm, who=Who.EVERYONE)
def next_turn(form: forms.NextTurnForm) -> None:
    actions.open_next(form.cleaned_data["fecht"], form.member)


@press("fecht.force-end", forms.ForceEndForm, who=Who.EVERYONE)
def force_end(form: forms.ForceEndForm) -> None:
    actions.force_end(form.cleaned_data["fecht"], form.member, keep=form.cleaned_data["keep"])


@press("fecht.call", forms.CallForm, who=Who.EVERYONE, dialog="fecht/dialogs/call.html")
def call(form: forms.CallForm) -> None:
    actions.call(**form.cleaned_data, member=form.member)


@press("fecht.pick", forms.PickForm, who=Who.EVERYONE)
def pick(form: forms.PickForm) -> None:
    data = form.cleaned_data
    actions.pick(data["fighter"], form.member, data["button"], private=data["private"])
