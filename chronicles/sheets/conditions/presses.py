from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.sheets.conditions import actions
from chronicles.sheets.conditions.forms import CharacterTermsForm, ConditionForm, HidingForm


@press(
    "condition.put",
    CharacterTermsForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/conditions/put.html",
)
def put(form: CharacterTermsForm) -> None:
    terms = form.cleaned_data
    actions.put(form.table, terms.pop("character"), **terms)


@press(
    "condition.end", ConditionForm, who=Who.EVERYONE, dialog="chronicles/sheets/conditions/end.html"
)
def end(form: ConditionForm) -> None:
    actions.end(**form.cleaned_data)


@press("condition.hide", HidingForm)
def hide(form: HidingForm) -> None:
    actions.set_hidden(**form.cleaned_data)
