from chronicles.live.presses import press
from chronicles.sheets.conditions import actions as conditions
from chronicles.tables.press_forms import PressForm
from initiative import forms
from initiative.actions import arranging, numbering, running


@press("order.add-from-session", forms.FromSessionForm, dialog="initiative/add_from_session.html")
def add_from_session(form: forms.FromSessionForm) -> None:
    arranging.add_characters(form.table.pk, form.chosen, form.cleaned_data["sight"])


@press("order.add-custom", forms.CustomEntryForm)
def add_custom(form: forms.CustomEntryForm) -> None:
    arranging.add_custom(form.table.pk, **form.cleaned_data)


@press("order.move", forms.MoveForm)
def move(form: forms.MoveForm) -> None:
    arranging.move(**form.cleaned_data)


@press("order.nudge", forms.NudgeForm)
def nudge(form: forms.NudgeForm) -> None:
    arranging.nudge(**form.cleaned_data)


@press("order.mark", forms.OutForm)
def mark(form: forms.OutForm) -> None:
    arranging.mark(**form.cleaned_data)


@press("order.hide", forms.SightForm)
def hide(form: forms.SightForm) -> None:
    running.set_sight(**form.cleaned_data)


@press("order.put-condition", forms.CustomTermsForm, dialog="initiative/condition.html")
def put_condition(form: forms.CustomTermsForm) -> None:
    terms = form.cleaned_data
    conditions.put(form.table, terms.pop("entry"), **terms)


@press("order.remove", forms.EntryForm)
def remove(form: forms.EntryForm) -> None:
    arranging.remove(**form.cleaned_data)


@press("order.reset", PressForm, dialog="initiative/reset.html")
def reset(form: PressForm) -> None:
    arranging.reset(form.table.pk)


@press("order.fill", forms.FillForm)
def fill(form: forms.FillForm) -> None:
    choices = form.cleaned_data
    choices["rule_key"] = choices.pop("rule")
    numbering.fill(form.table.pk, choices)


@press("order.score", forms.EntryForm)
def score(form: forms.EntryForm) -> None:
    numbering.score_alone(**form.cleaned_data)


@press("order.number", forms.NumberForm)
def number(form: forms.NumberForm) -> None:
    numbering.type_number(**form.cleaned_data)


@press("order.start", PressForm)
def start(form: PressForm) -> None:
    running.start(form.table.pk)


@press("order.next", forms.TurnForm)
def next_turn(form: forms.TurnForm) -> None:
    running.next_turn(form.table.pk, **form.cleaned_data)


@press("order.previous", forms.TurnForm)
def previous_turn(form: forms.TurnForm) -> None:
    running.previous_turn(form.table.pk, **form.cleaned_data)


@press("order.end", PressForm)
def end(form: PressForm) -> None:
    running.end(form.table.pk)
