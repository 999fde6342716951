from chronicles.live.panels import Context, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_member
from chronicles.sheets.models import CHARACTERS, Character


def load_characters(snapshot: Snapshot) -> list[Character]:
    return list(Character.objects.filter(table=snapshot.table_id).select_related("player"))


def cast(snapshot: Snapshot, viewer: Viewer) -> Context:
    characters = snapshot.of(load_characters)
    own = [c for c in characters if c.player_id == viewer.member_id and not viewer.is_storyteller]
    others = [c for c in characters if c not in own]
    return {
        "own": own,
        "cast": [c for c in others if c.in_cast],
        "waiting": [c for c in others if not c.in_cast and viewer.is_storyteller],
    }


PANELS = [
    Panel(
        name="cast",
        template="chronicles/sheets/cast.html",
        place=Place.CAST,
        context=cast,
        watches={CHARACTERS, MEMBERS},
        shared=by_member,
    )
]
