from chronicles.live.presses import press
from chronicles.tables.press_forms import PressForm
from initiative import actions, forms


@press("order.add-from-session", forms.FromSessionForm, dialog="initiative/add_from_session.html")
def add_from_session(form: forms.FromSessionForm) -> None:
    actions.add_characters(form.table, **form.cleaned_data)


@press("order.add-custom", forms.CustomEntryForm)
def add_custom(form: forms.CustomEntryForm) -> None:
    actions.add_custom(form.table, **form.cleaned_data)


@press("order.remove", forms.EntryForm)
def remove(form: forms.EntryForm) -> None:
    actions.remove(**form.cleaned_data)


@press("order.reset", PressForm, dialog="initiative/reset.html")
def reset(form: PressForm) -> None:
    actions.reset(form.table)


@press("order.fill", forms.FillForm)
def fill(form: forms.FillForm) -> None:
    actions.fill_by_initiative_rating(form.table)


@press("order.start", PressForm)
def start(form: PressForm) -> None:
    actions.start(form.table)


@press("order.next", forms.TurnForm)
def next_turn(form: forms.TurnForm) -> None:
    actions.next_turn(form.table, **form.cleaned_data)


@press("order.end", PressForm)
def end(form: PressForm) -> None:
    actions.end(form.table)
