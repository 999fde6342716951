from chronicles.contests.offers import actions, forms
from chronicles.live.presses import press
from chronicles.live.viewers import Who


@press("offer.change", forms.ChangeForm, who=Who.EVERYONE, dialog="chronicles/contests/change.html")
def change(form: forms.ChangeForm) -> None:
    actions.apply(form.cleaned_data["offer"], form.marks, form.track)


@press("offer.undo", forms.DecidedForm, who=Who.EVERYONE)
def undo(form: forms.DecidedForm) -> None:
    actions.undo(**form.cleaned_data)


@press("offer.mark-out", forms.FelledForm)
def mark_out(form: forms.FelledForm) -> None:
    actions.mark_out(**form.cleaned_data)
