from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction

from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.limits import ensure_room
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.events import MemberLeaving
from chronicles.members.models import Member
from chronicles.notebook import rules
from chronicles.notebook.models import (
    MARKS,
    MOST_PAGES,
    OPEN_PAGES,
    PAGES,
    SHOWING,
    Audience,
    OpenPage,
    Page,
    PagePicture,
    Showing,
)
from chronicles.sheets import actions as sheets
from chronicles.tables.actions import SessionEnded, SessionStarted, lock

PICTURE_SIDE = 1600
_LISTS = ("players", "cast")


@dataclass(frozen=True)
class SceneStaged:
    table_id: UUID


def create(author: Member, **fields: Any) -> Page:
    ensure_room(Page.objects.filter(table=author.chronicle_id), MOST_PAGES)
    page = Page(table_id=author.chronicle_id, author=author, by_storyteller=author.is_storyteller)
    _write(page, fields)
    open_page(author, page)
    return page


def edit(page: Page, changes: Mapping[str, Any], *, base: str | None = None) -> bool:
    """`base` is the text that the editor began from. True if another's edit was merged in."""
    changes = dict(changes)
    is_merged = "text" in changes and base is not None and base != page.text
    if is_merged:
        changes["text"] = rules.merged(base or "", page.text, changes["text"])
    _write(page, changes)
    return is_merged


def delete(page: Page) -> None:
    page.delete()
    announce(page.table_id, PAGES)


def open_page(member: Member, page: Page | None) -> None:
    if page:
        opened = {"table_id": page.table_id, "page": page}
        OpenPage.objects.update_or_create(member=member, defaults=opened)
    else:
        OpenPage.objects.filter(member=member).delete()
    announce(member.chronicle_id, OPEN_PAGES)


@transaction.atomic
def set_picture(page: Page, data: bytes | None) -> None:
    lock(page.table_id)
    if not Page.objects.filter(pk=page.pk).exists():
        raise Refusal("That page is gone.")
    PagePicture.objects.filter(page=page).delete()
    if data:
        PagePicture.objects.create(table_id=page.table_id, page=page, data=data)
    announce(page.table_id, PAGES)


def stage(page: Page) -> None:
    """Players are not told its title, which may give the plot away."""
    feed.post(
        Line(
            table_id=page.table_id,
            kind=Line.Kind.EVENT,
            text=f"Staged: {page}",
            storytellers_only=True,
            notable=Line.Notable.SCENE,
            source={"page": str(page.pk)},
        )
    )
    announce(page.table_id, PAGES)
    emit(SceneStaged(page.table_id))
    coming = list(page.cast.all())
    present = page.table.characters.filter(is_npc=True, in_cast=True)
    if leaving := [npc for npc in present if npc not in coming]:
        sheets.send_out(*leaving)
    if coming:
        sheets.bring_in(*coming)
    if page.handout:
        show(page.handout)
    else:
        put_away(page.table_id)


def show(page: Page) -> None:
    """One that no player could see yet is opened to all. Any other keeps its audience."""
    if is_private(page):
        _write(page, {"audience": Audience.EVERYONE})
    put_away(page.table_id)
    Showing.objects.create(table_id=page.table_id, page=page)
    if page.audience == Audience.EVERYONE:
        feed.report(page.table_id, f"Shown: {page}", notable=Line.Notable.SCENE)


def is_private(page: Page) -> bool:
    return page.audience in (Audience.AUTHOR, Audience.STORYTELLER)


def put_away(table_id: UUID) -> None:
    Showing.objects.filter(table=table_id).delete()
    announce(table_id, SHOWING)


def mark(line: Line, *, is_marked: bool) -> None:
    line.notable = Line.Notable.MARKED if is_marked else ""
    line.save(update_fields=["notable"])
    announce(line.table_id, MARKS)


def open_with_last_time(event: SessionStarted) -> None:
    session = event.session
    if last := session.table.sessions.filter(number__lt=session.number).first():
        put_away(session.table_id)
        Showing.objects.create(table_id=session.table_id, session=last)


def clear_the_table(event: SessionEnded) -> None:
    put_away(event.session.table_id)


def drop_own_notes(event: MemberLeaving) -> None:
    """What they shared with others stays, as what they said does."""
    own = Page.objects.filter(author=event.member)
    own.filter(audience=Audience.AUTHOR).delete()
    own.filter(audience=Audience.STORYTELLER, by_storyteller=False).delete()


def _write(page: Page, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        if name not in _LISTS:
            setattr(page, name, value)
    page.save()
    for name in fields.keys() & _LISTS:
        getattr(page, name).set(fields[name])
    if page.audience == Audience.AUTHOR:  # No other storyteller may show it by staging a scene.
        Page.objects.filter(handout=page).update(handout=None)
    announce(page.table_id, PAGES)
