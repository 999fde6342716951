from chronicles.live.pacing import Pace
from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety.signals import actions
from safety.signals.forms import RaiseForm, SeenForm
from safety.signals.kinds import Kind

# Each kind is counted apart, so nothing that somebody pressed before can hold back its first use.
PACE = Pace(burst=30, per_second=1, kinds=frozenset(Kind.values))


@press("signal.raise", RaiseForm, who=Who.EVERYONE, pace=PACE)
def raise_signal(form: RaiseForm) -> str | None:
    signal = actions.raise_signal(form.table, form.member, **form.cleaned_data)
    if signal.kind == Kind.CHECK_IN:
        return None  # Its tally appears.
    return "Sent, with your name." if signal.is_named else "Sent, without your name."


@press("signal.mark-seen", SeenForm)
def mark_seen(form: SeenForm) -> str | None:
    marked = actions.acknowledge_banner(form.cleaned_data["signal"])
    return None if marked else "That was already marked as seen."
