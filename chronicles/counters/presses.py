from chronicles.counters import actions, forms
from chronicles.counters.models import Counter
from chronicles.live.presses import press
from chronicles.live.viewers import Who


@press("counter.create", forms.NewCounterForm, dialog="chronicles/counters/new.html")
def create(form: forms.NewCounterForm) -> None:
    actions.create(Counter(table=form.table, **form.cleaned_data))


@press("counter.edit", forms.EditCounterForm, dialog="chronicles/counters/edit.html")
def edit(form: forms.EditCounterForm) -> str | None:
    counter = form.cleaned_data.pop("counter")
    before = counter.value
    actions.edit(counter, form.cleaned_data)
    if counter.value == before:
        return None
    moved = f"{counter} from {before:,} to {counter.value:,}"
    return f"The new limits moved {moved}. Its menu has Undo."


@press("counter.step", forms.StepForm, who=Who.EVERYONE)
def step(form: forms.StepForm) -> None:
    actions.step(**form.cleaned_data, member=form.member)


@press("counter.set", forms.SetForm, dialog="chronicles/counters/set.html")
def set_value(form: forms.SetForm) -> None:
    actions.set_value(**form.cleaned_data, field="value")


@press("counter.undo", forms.UndoForm)
def undo(form: forms.UndoForm) -> None:
    actions.undo(**form.cleaned_data)


@press("counter.pin", forms.PinForm)
def pin(form: forms.PinForm) -> None:
    actions.pin(**form.cleaned_data)


@press("counter.delete", forms.CounterForm, dialog="chronicles/counters/delete.html")
def delete(form: forms.CounterForm) -> None:
    actions.delete(**form.cleaned_data)


@press("counter.ask", forms.AskForm, who=Who.PLAYERS, dialog="chronicles/counters/ask.html")
def ask(form: forms.AskForm) -> None:
    data = form.cleaned_data
    actions.ask(data["counter"], form.member, data["direction"] * data["amount"], data["reason"])


@press("counter.accept", forms.AnswerForm)
def accept(form: forms.AnswerForm) -> None:
    actions.accept(**form.cleaned_data)


@press("counter.decline", forms.AnswerForm)
def decline(form: forms.AnswerForm) -> None:
    actions.decline(**form.cleaned_data)


@press("counter.dismiss", forms.DismissForm, who=Who.PLAYERS)
def dismiss(form: forms.DismissForm) -> None:
    actions.dismiss(**form.cleaned_data)
