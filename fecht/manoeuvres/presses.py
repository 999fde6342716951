from chronicles.live.presses import press
from chronicles.live.viewers import Who
from fecht.manoeuvres import actions, forms
from fecht.turns import actions as turns


@press("fecht.declare", forms.DeclareForm, who=Who.EVERYONE)
def declare(form: forms.DeclareForm) -> None:
    """End turn is a button of the same form, so that it takes what was typed with it."""
    fighter, ends = form.cleaned_data["fighter"], form.cleaned_data["ends"]
    if not (ends and form.is_blank):
        actions.declare(fighter, form.member, form.declaration(fighter))
    if ends:
        turns.end_part(fighter, form.member)


@press("fecht.reply", forms.ReplyForm, who=Who.EVERYONE, dialog="fecht/dialogs/reply.html")
def reply(form: forms.ReplyForm) -> None:
    fighter = form.cleaned_data["fighter"]
    actions.declare(fighter, form.member, form.declaration(fighter), form.cleaned_data["to"])


@press("fecht.edit", forms.EditForm, who=Who.EVERYONE, dialog="fecht/dialogs/edit.html")
def edit(form: forms.EditForm) -> None:
    manoeuvre = form.cleaned_data["manoeuvre"]
    actions.edit(manoeuvre, form.member, form.declaration(manoeuvre.fighter))


@press("fecht.cancel", forms.CancelForm, who=Who.EVERYONE)
def cancel(form: forms.CancelForm) -> None:
    actions.cancel(**form.cleaned_data, member=form.member)


@press("fecht.resolve", forms.ResolveForm, who=Who.EVERYONE)
def resolve(form: forms.ResolveForm) -> None:
    actions.resolve(**form.cleaned_data, member=form.member)
