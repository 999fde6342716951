from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from chronicles.live.limits import ensure_room
from chronicles.live.locking import lock_tables
from chronicles.live.presses import Refusal
from chronicles.live.publishing import EVERYTHING, MEMBERS, announce
from chronicles.live.tools import emit
from chronicles.members.events import MemberJoined, MemberLeaving, StorytellersChanging
from chronicles.members.models import Chronicle, Coterie, Member, SeatLink, User, fold, new_token

MOST_MEMBERS = 100
MOST_COTERIES = 50
MOST_CHRONICLES = 1000  # That one account is a storyteller of.


@transaction.atomic
def join(
    chronicle: Chronicle, user: User, name: str, role: Member.Role = Member.Role.PLAYER
) -> Member:
    lock_tables([chronicle.pk])
    if seat := chronicle.members.filter(user=user).first():
        return seat
    if _is_taken(name, chronicle.members.all()):
        raise Refusal(
            f"Somebody here is already called {name}. "
            "If that is you, ask the storyteller for a seat link.",
            field="name",
        )
    ensure_room(chronicle.members.all(), MOST_MEMBERS)
    if role == Member.Role.STORYTELLER:
        emit(StorytellersChanging(chronicle.pk))
    announce(chronicle.pk, MEMBERS)
    member = chronicle.members.create(user=user, name=name, role=role)
    emit(MemberJoined(member))
    return member


def ensure_room_for_chronicle(user: User) -> None:
    if user.seats.filter(role=Member.Role.STORYTELLER).count() >= MOST_CHRONICLES:
        raise Refusal(f"An account holds at most {MOST_CHRONICLES:,} chronicles. Delete one first.")


def rename(member: Member, name: str) -> None:
    if _is_taken(name, member.chronicle.members.exclude(pk=member.pk)):
        raise Refusal(f"Somebody here is already called {name}.", field="name")
    member.name = name
    member.save(update_fields=["name"])
    announce(member.chronicle_id, MEMBERS)


def set_role(member: Member, role: Member.Role) -> None:
    if role != Member.Role.STORYTELLER:
        _keep_a_storyteller(member)
        void_links_made_by(member)
    emit(StorytellersChanging(member.chronicle_id))
    member.role = role
    member.save(update_fields=["role"])
    announce(member.chronicle_id, MEMBERS)


def remove(member: Member, *, takes_answers: bool = False) -> None:
    _keep_a_storyteller(member)
    void_links_made_by(member)
    emit(MemberLeaving(member, takes_answers))
    member.delete()
    announce(member.chronicle_id, EVERYTHING)


def void_links_made_by(member: Member) -> None:
    """A link whose maker is not known may be any storyteller's."""
    if member.is_storyteller:
        reissued = SeatLink.objects.filter(member__chronicle=member.chronicle_id, reissued=True)
        reissued.filter(Q(made_by=member) | Q(made_by=None)).delete()


@transaction.atomic
def set_shared_screen(chronicle: Chronicle, token: str) -> None:
    lock_tables([chronicle.pk])
    chronicle.shared_screen = token
    chronicle.save(update_fields=["shared_screen"])
    announce(chronicle.pk, MEMBERS)


@transaction.atomic
def renew_invitation(chronicle: Chronicle) -> None:
    lock_tables([chronicle.pk])
    chronicle.invitation = new_token()
    chronicle.save(update_fields=["invitation"])


def save_coterie(coterie: Coterie, name: str, members: Iterable[Member]) -> None:
    if _is_taken(name, coterie.chronicle.coteries.exclude(pk=coterie.pk)):
        raise Refusal(f"There is already a coterie called {name}.", field="name")
    ensure_room(coterie.chronicle.coteries.exclude(pk=coterie.pk), MOST_COTERIES)
    coterie.name = name
    coterie.save()
    coterie.members.set(members)
    announce(coterie.chronicle_id, MEMBERS)


def delete_coterie(coterie: Coterie) -> None:
    coterie.delete()
    announce(coterie.chronicle_id, EVERYTHING)


def _is_taken(name: str, others: Iterable[Member | Coterie]) -> bool:
    return any(fold(other.name) == fold(name) for other in others)


def _keep_a_storyteller(member: Member) -> None:
    others = member.chronicle.members.exclude(pk=member.pk)
    if member.is_storyteller and not others.filter(role=Member.Role.STORYTELLER).exists():
        raise Refusal("A chronicle needs a storyteller. Make someone else one first.")
