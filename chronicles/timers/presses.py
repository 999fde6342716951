from chronicles.live.presses import press
from chronicles.timers import actions
from chronicles.timers.forms import CountdownForm, StartForm, TimerForm


@press("timer.start", StartForm)
def start(form: StartForm) -> None:
    data = form.cleaned_data
    only_for = form.member if data["only_me"] else None
    actions.start(form.table, data["length"], label=data["label"], only_for=only_for)


@press("timer.pause", TimerForm)
def pause(form: TimerForm) -> None:
    actions.pause(**form.cleaned_data)


@press("timer.resume", TimerForm)
def resume(form: TimerForm) -> None:
    actions.resume(**form.cleaned_data)


@press("timer.add-minute", CountdownForm)
def add_minute(form: CountdownForm) -> None:
    actions.add_minute(**form.cleaned_data)


@press("timer.cancel", TimerForm)
def cancel(form: TimerForm) -> None:
    actions.cancel(**form.cleaned_data)
