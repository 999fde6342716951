from chronicles.live.pacing import Pace
from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety.policy.models import Policy
from safety.signals import actions
from safety.signals.forms import RaiseForm, SeenForm
from safety.signals.kinds import ALWAYS_PRIVATE, Kind

# Each kind is counted apart, so nothing that somebody pressed before can hold back its first use.
PACE = Pace(burst=30, per_second=1, kinds=frozenset(Kind.values))


@press("signal.raise", RaiseForm, who=Who.EVERYONE, pace=PACE)
def raise_signal(form: RaiseForm) -> str | None:
    signal = actions.raise_signal(form.table, form.member, **form.cleaned_data)
    if signal.kind == Kind.CHECK_IN:
        return None  # Its tally appears.
    if signal.kind != form.cleaned_data["kind"]:
        return "You answered twice, and the more worried answer counts."
    name = "with your name" if signal.is_named else "without your name"
    # While the discreet setting changes, a press can go to fewer people than a label has named.
    is_discreet_as_shown = Policy.of(form.table.pk).discreet and not form.cleaned_data["to_table"]
    if signal.is_private and signal.kind not in ALWAYS_PRIVATE and not is_discreet_as_shown:
        return f"Sent to the storyteller alone, {name}."
    return f"Sent, {name}."


@press("signal.mark-seen", SeenForm)
def mark_seen(form: SeenForm) -> str | None:
    marked = actions.acknowledge_banner(form.cleaned_data["signal"])
    return None if marked else "That was already marked as seen."
