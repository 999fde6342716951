from chronicles.live.panels import Context, Module, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, Who
from chronicles.sheets.models import CHARACTERS
from initiative import rules
from initiative.models import ORDER, Entry, Run


def load_order(snapshot: Snapshot) -> tuple[list[Entry], Run | None]:
    entries = Entry.objects.filter(table=snapshot.table_id).select_related("character")
    return list(entries), Run.objects.filter(table=snapshot.table_id).first()


def order(snapshot: Snapshot, viewer: Viewer) -> Context:
    everyone, run = snapshot.of(load_order)
    entries = [e for e in everyone if not e.character or e.character.is_known_to(viewer)]
    if not (run and (up := run.up_among(entries))):
        return {"entries": entries}
    following, _ = rules.after(entries, up, run.round)
    return {"entries": entries, "run": run, "up": up, "next": following != up and following}


WATCHES = {ORDER, CHARACTERS}

PANELS = [
    Panel(
        name="turn-order",
        template="initiative/order.html",
        place=Module("Turn order", "swords", "Initiative", open_at_first_for=Who.STORYTELLERS),
        context=order,
        watches=WATCHES,
    ),
    Panel(
        name="initiative",
        template="initiative/button.html",
        place=Place.SHORTCUTS,
        context=order,
        watches=WATCHES,
    ),
    Panel(
        name="turn-strip",
        template="initiative/strip.html",
        place=Place.STRIP,
        context=order,
        watches=WATCHES,
        who=Who.PLAYERS,
    ),
]
