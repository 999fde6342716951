from typing import cast

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from chronicles.exports.reading import Contents
from chronicles.live import tools
from chronicles.live.presses import Refusal
from chronicles.live.snapshots import Snapshot
from chronicles.members import accounts
from chronicles.members.actions import MOST_MEMBERS, ensure_room_for_chronicle
from chronicles.members.models import Chronicle, Member, User
from chronicles.tables.models import TableRow


def import_chronicle(contents: Contents, storyteller: User) -> Chronicle:
    """The importer takes the exporter's seat. The other seats wait for their seat links."""
    members = cast(list[Member], contents.rows[Member])
    own = next((member for member in members if str(member.pk) == contents.exported_by), None)
    if not (own and own.is_storyteller):
        raise Refusal("The file does not say which storyteller exported it.")
    if len(members) > MOST_MEMBERS:
        raise Refusal(f"A table holds at most {MOST_MEMBERS} members.")
    ensure_room_for_chronicle(storyteller)
    try:
        with transaction.atomic():
            for member in members:
                member.user = storyteller if member == own else accounts.make_guest(member.name)
            for model, rows in contents.rows.items():
                model._base_manager.bulk_create(rows, batch_size=1000)
            for row, name, others in contents.links:
                getattr(row, name).set(others)
            tools.emit(tools.Imported(own.chronicle_id, contents.version))
            _clean(contents)
            _draw_every_panel(members)
    except (IntegrityError, DataError, ValueError, OverflowError) as error:
        raise Refusal(f"The file contradicts itself: {str(error).splitlines()[0]}") from error
    return own.chronicle


def _clean(contents: Contents) -> None:
    """TableRow's own check is spared: nothing in a file can point outside it."""
    for model, rows in contents.rows.items():
        for row in rows if model.clean is not TableRow.clean else ():
            try:
                row.clean()
            except ValidationError as error:
                raise Refusal(f"In {row}: {error.messages[0]}") from error


def _draw_every_panel(members: list[Member]) -> None:
    """Not every JSON column is validated, and a table that cannot be drawn is lost."""
    snapshot = Snapshot(members[0].chronicle_id)
    for viewer in [member.as_viewer() for member in members]:
        for panel in tools.panels_for(viewer):
            try:
                snapshot.of(panel.render, panel.shared(viewer))
            except Exception as error:
                raise Refusal(
                    f"The file is damaged in what the {panel.name} panel shows."
                ) from error
