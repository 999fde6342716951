from chronicles.live.panels import Context, Panel
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, Who
from chronicles.sheets.books import BOOKS
from chronicles.sheets.books.deeds import WAKE
from chronicles.sheets.models import ROSTER
from chronicles.sheets.panels import load_characters
from chronicles.tables.panels import GAME_CLOCK_MODULE


def new_night(snapshot: Snapshot, viewer: Viewer) -> Context:
    waking = {key for key, book in BOOKS.items() if WAKE in [d.key for d in book.uses_of_blood]}
    sleepers = [
        (each.pk, each.name, each.in_cast)
        for each in snapshot.of(load_characters)
        if each.book in waking and not (each.is_npc or each.is_mortal)
    ]
    return {"sleepers": sleepers}


PANELS = [
    Panel(
        name="new-night",
        template="chronicles/nights/new_night.html",
        place=GAME_CLOCK_MODULE,
        context=new_night,
        watches={ROSTER},
        who=Who.STORYTELLERS,
        from_values=True,
    )
]
