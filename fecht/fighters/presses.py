from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.sheets.conditions import actions as conditions
from fecht.fighters import actions, forms, initiative
from fecht.forms import FighterForm
from fecht.manoeuvres.rules import split_flags


@press("fecht.join", forms.JoinForm, who=Who.EVERYONE, dialog="fecht/dialogs/join.html")
def join(form: forms.JoinForm) -> None:
    data = form.cleaned_data
    actions.add_all(data["fecht"], form.member, form.newcomers(), data["side"])


@press(
    "fecht.edit-fighter",
    forms.EditFighterForm,
    who=Who.EVERYONE,
    dialog="fecht/dialogs/fighter.html",
)
def edit(form: forms.EditFighterForm) -> None:
    """Only what changed, so that saving the form rolls nothing again."""
    data, member = form.cleaned_data, form.member
    fighter, expression = data["fighter"], form.flagged(data["expression"])
    if data["side"] != fighter.side:
        actions.change_side(fighter, member, data["side"])
    if data["negative"] != fighter.is_negative:
        initiative.mark_negative(fighter, member, negative=data["negative"])
    if split_flags(expression) != split_flags(fighter.expression):
        initiative.set_standing(fighter, member, expression)
    if "runner" in data and data["runner"] != fighter.runner:
        actions.hand_over(fighter, member, data["runner"])
    if data["temporary"]:
        initiative.set_for_this_phase(fighter, member, form.flagged(data["temporary"]))


@press("fecht.set-state", forms.StateForm, who=Who.EVERYONE)
def set_state(form: forms.StateForm) -> None:
    actions.set_state(**form.cleaned_data, member=form.member)


@press("fecht.remove-fighter", FighterForm, who=Who.EVERYONE)
def remove(form: FighterForm) -> None:
    actions.remove(**form.cleaned_data, member=form.member)


@press("fecht.put-condition", forms.FighterTermsForm, dialog="fecht/dialogs/condition.html")
def put_condition(form: forms.FighterTermsForm) -> None:
    conditions.put(form.table, form.cleaned_data.pop("fighter"), **form.cleaned_data)
