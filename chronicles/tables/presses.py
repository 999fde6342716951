from datetime import timedelta

from chronicles.live.presses import press
from chronicles.tables import actions
from chronicles.tables.forms import AdvanceForm, GameClockForm, SessionForm
from chronicles.tables.press_forms import PressForm


@press("table.pause", PressForm)
def pause(form: PressForm) -> None:
    actions.pause(form.table)


@press("table.resume", PressForm)
def resume(form: PressForm) -> None:
    actions.resume(form.table)


@press("session.start", PressForm)
def start_session(form: PressForm) -> None:
    actions.start_session(form.table)


@press("session.end", SessionForm, dialog="chronicles/tables/end_session.html")
def end_session(form: SessionForm) -> None:
    actions.end_session(form.cleaned_data["session"])


@press("game-clock.set", GameClockForm, dialog="chronicles/tables/set_game_clock.html")
def set_game_clock(form: GameClockForm) -> None:
    actions.set_game_clock(form.table, form.cleaned_data["date"], form.cleaned_data["time"])


@press("game-clock.advance", AdvanceForm)
def advance_game_clock(form: AdvanceForm) -> None:
    actions.advance_game_clock(form.table, timedelta(minutes=form.cleaned_data["minutes"]))


@press("game-clock.clear", PressForm)
def clear_game_clock(form: PressForm) -> None:
    actions.set_game_clock(form.table, None, None)
