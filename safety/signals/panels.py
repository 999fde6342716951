from chronicles.live.panels import Context, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from safety.policy.models import POLICY, load_policy
from safety.signals import queries
from safety.signals.kinds import ANSWERS, SCRIPT_CHANGES, TALLIED, Kind
from safety.signals.models import SIGNALS, Signal


def controls(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {
        "policy": snapshot.of(load_policy),
        "script_changes": SCRIPT_CHANGES,
        "open_door": Kind.OPEN_DOOR,
        "check_in": Kind.CHECK_IN,
    }


def load_unseen(snapshot: Snapshot) -> list[Signal]:
    return queries.unseen(snapshot.table_id)


def banner(snapshot: Snapshot, viewer: Viewer) -> Context:
    unseen = [s for s in snapshot.of(load_unseen) if viewer.is_storyteller or not s.is_private]
    context: dict[str, object] = {"signals": [s for s in unseen if s.kind not in TALLIED]}
    if tallied := [signal for signal in unseen if signal.kind in TALLIED]:
        if viewer.is_storyteller:
            context |= {
                "tally": queries.tally(snapshot.table_id),
                "newest_tallied": tallied[-1],
                "is_asking": any(signal.kind == Kind.CHECK_IN for signal in tallied),
            }
        elif snapshot.of(load_policy).check_in:
            context |= {"question": tallied[-1], "answers": ANSWERS}
    return context


PANELS = [
    Panel(
        name="x-card",
        template="safety/controls.html",
        place=Place.SAFETY,
        context=controls,
        watches={POLICY},
    ),
    Panel(
        name="signals",
        template="safety/banner.html",
        place=Place.SIGNALS,
        context=banner,
        watches={SIGNALS, POLICY, MEMBERS},
        is_urgent=True,
    ),
]
