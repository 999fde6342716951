from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety import actions
from safety.forms import RaiseForm, SeenForm


@press("signal.raise", RaiseForm, who=Who.EVERYONE)
def raise_signal(form: RaiseForm) -> str:
    actions.raise_signal(form.table, **form.cleaned_data)
    return "Sent, without your name."


@press("signal.mark-seen", SeenForm)
def mark_seen(form: SeenForm) -> None:
    actions.mark_seen(form.table, **form.cleaned_data)
