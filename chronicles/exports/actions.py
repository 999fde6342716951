from itertools import islice
from typing import cast

from django.db import DataError, IntegrityError

from chronicles.exports import storing
from chronicles.exports.batches import give_way
from chronicles.exports.reading import Contents
from chronicles.live import tools
from chronicles.live.presses import Refusal
from chronicles.live.snapshots import Snapshot
from chronicles.members import accounts, discarding
from chronicles.members.actions import MOST_MEMBERS, ensure_room_for_chronicle
from chronicles.members.models import Chronicle, Member, User


def import_chronicle(contents: Contents, storyteller: User) -> Chronicle:
    """The importer takes the exporter's seat. The other seats wait for their seat links."""
    members = cast(list[Member], list(islice(contents.rows[Member], MOST_MEMBERS + 1)))
    if len(members) > MOST_MEMBERS:
        raise Refusal(f"A table holds at most {MOST_MEMBERS} members.")
    own = next((member for member in members if str(member.pk) == contents.exported_by), None)
    if not (own and own.is_storyteller):
        raise Refusal("The file does not say which storyteller exported it.")
    ensure_room_for_chronicle(storyteller)
    [chronicle] = cast(list[Chronicle], contents.rows[Chronicle])
    storing.begin(chronicle)
    try:
        storing.store(contents, chronicle)
        _draw_every_panel(list(chronicle.members.all()))
        with storing.step(chronicle):
            _open(chronicle, own, storyteller)
    except Exception as error:
        discarding.discard(chronicle)
        if isinstance(error, IntegrityError | DataError | ValueError | OverflowError):
            raise Refusal(f"The file contradicts itself: {str(error).splitlines()[0]}") from error
        raise
    return chronicle


def _open(chronicle: Chronicle, own: Member, storyteller: User) -> None:
    stand_ins = discarding.stand_ins(chronicle)
    for member in chronicle.members.all():
        member.user = storyteller if member == own else accounts.make_guest(member.name)
        member.save(update_fields=["user"])
    User.objects.filter(pk__in=stand_ins).delete()
    chronicle.discard_after = None
    chronicle.save(update_fields=["discard_after"])


def _draw_every_panel(members: list[Member]) -> None:
    """Not every JSON column is validated, and a table that cannot be drawn is lost."""
    snapshot = Snapshot(members[0].chronicle_id)
    for viewer in [member.as_viewer() for member in members]:
        for panel in tools.panels_for(viewer):
            give_way()
            try:
                snapshot.of(panel.render, panel.shared(viewer))
            except Exception as error:
                raise Refusal(
                    f"The file is damaged in what the {panel.name} panel shows."
                ) from error
