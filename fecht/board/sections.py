"""The board's sections as plain values. Viewers who have equal ones share one drawing of them."""

from dataclasses import dataclass, replace
from uuid import UUID

from chronicles.live.snapshots import Snapshot
from chronicles.sheets.panels import load_characters
from fecht import dice
from fecht.board import lists, loaders
from fecht.board.view import Board, Seen
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.rules import Offer
from fecht.rules import Position

_MOST_NAMED = 3


@dataclass(frozen=True)
class _Declared:
    """A manoeuvre as one role sees it."""

    pk: UUID
    label: str
    symbol: str
    roll: str
    comment: str
    outcome: str
    reply_to: int | None
    slot: str
    is_reply: bool
    takes_replies: bool
    state: str
    fighter: str
    fighter_is_dead: bool
    is_readable: bool  # An NPC's roll is the storyteller's alone.
    is_next: bool = False  # To be resolved.

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True)
class _Move:
    """What a viewer can do for one fighter in the open turn."""

    fighter_id: UUID
    fighter: str
    is_own_turn: bool
    offer: Offer | None
    declared: list[_Declared]
    pools: list[str]
    turn: UUID
    takes_declarations: bool
    needs_a_pick: bool


@dataclass(frozen=True)
class _InTurn:
    fighter_id: UUID
    fighter: str
    turn: str
    public_pick: str
    private_pick: str
    has_private_pick: bool
    declared: list[_Declared]


@dataclass(frozen=True)
class _OpenTurn:
    announcement: str
    own_move: _Move | None
    member_id: UUID | None  # Of the viewer, if it is their turn.
    awaited: str
    fighters: list[_InTurn]
    others_moves: list[_Move]


@dataclass(frozen=True)
class _Between:
    has_fighters: bool
    up_next: str
    to_resolve: list[_Declared]  # The first two, of which the second offers Resolve all.
    is_over: bool
    why_no_turn: str
    following: Position
    following_title: str


@dataclass(frozen=True)
class _Slots:
    listed: list[_Declared]
    to_resolve: list[_Declared]
    is_resolving: bool  # No turn is open or to come.


def sections(snapshot: Snapshot, board: Board) -> dict[str, object]:
    fecht, is_storyteller = board.fecht, board.viewer.is_storyteller
    slots = snapshot.of(_slots, is_storyteller, not board.turn and not board.coming)
    back = None if board.would_drop or not board.preceding else board.preceding.position
    return {
        "fecht": fecht,
        "directs": board.directs,
        "is_held": board.is_held,
        "may_join": not (board.directs or board.has_a_fighter),
        "back": back if board.directs else None,
        "has_turn": bool(board.turn),
        "turn": _open_turn(snapshot, board) if board.turn else None,
        "between": None if board.turn else _between(snapshot, board, slots),
        "slots": slots,
        "can_reply": board.can_reply,
        "steps": lists.steps(snapshot, board) if board.ladder_tells_something else [],
        "sides": lists.sides(snapshot, board),
    }


def _open_turn(snapshot: Snapshot, board: Board) -> _OpenTurn:
    fecht, is_storyteller = board.fecht, board.viewer.is_storyteller

    def declared(seen: Seen) -> list[_Declared]:
        return [_declared(each, is_storyteller) for each in seen.declared]

    def move(seen: Seen) -> _Move:
        fighter, takes_declarations = seen.fighter, fecht.phase.takes_declarations
        return _Move(
            fighter.pk,
            str(fighter),
            seen is board.acting,
            seen.offer,
            declared(seen),
            snapshot.of(_usual_pools, fighter.character_id) if takes_declarations else [],
            fecht.turn,
            takes_declarations,
            board.needs_a_pick,
        )

    def in_turn(seen: Seen) -> _InTurn:
        return _InTurn(
            seen.fighter.pk,
            str(seen.fighter),
            seen.fighter.turn,
            str(seen.public_pick or ""),
            str(seen.private_pick or ""),
            seen.has_private_pick,
            [] if seen is board.acting else declared(seen),
        )

    fighters = [in_turn(seen) for seen in board.turn]
    has_news = any(f.public_pick or f.has_private_pick or f.declared for f in fighters)
    return _OpenTurn(
        board.announcement,
        move(board.acting) if board.acting else None,
        board.viewer.member_id if board.acting else None,
        _named([str(seen.fighter) for seen in board.awaited]),
        fighters if has_news or len(fighters) > 1 else [],
        [move(seen) for seen in board.could_act_for],
    )


def _between(snapshot: Snapshot, board: Board, slots: _Slots) -> _Between:
    is_over = bool(snapshot.of(loaders.load_ladder) or slots.listed)
    return _Between(
        bool(snapshot.of(loaders.load_rows)),
        _named([str(fighter) for fighter in board.coming[0]]) if board.coming else "",
        slots.to_resolve,
        is_over,
        "" if is_over else board.why_no_turn,
        board.following.position,
        board.following.title,
    )


def _slots(snapshot: Snapshot, is_storyteller: bool, is_resolving: bool) -> _Slots:
    listed = [_declared(each, is_storyteller) for each in snapshot.of(loaders.load_slots)]
    waiting = [each for each in listed if each.state == Manoeuvre.State.WAITING]
    if waiting and is_resolving:
        listed = [replace(e, is_next=True) if e is waiting[0] else e for e in listed]
    return _Slots(listed, waiting[:2], is_resolving)


def _declared(manoeuvre: Manoeuvre, is_storyteller: bool) -> _Declared:
    fighter = manoeuvre.fighter
    is_readable = is_storyteller or not fighter.is_npc
    return _Declared(
        manoeuvre.pk,
        str(manoeuvre),
        manoeuvre.symbol,
        manoeuvre.roll if is_readable and manoeuvre.roll != manoeuvre.outcome else "",
        manoeuvre.comment,
        manoeuvre.outcome,
        manoeuvre.reply_to,
        str(manoeuvre.slot or ""),
        bool(manoeuvre.reply),
        manoeuvre.takes_replies,
        manoeuvre.state,
        str(fighter),
        fighter.state == fighter.State.DEAD,
        is_readable,
    )


def _usual_pools(snapshot: Snapshot, character_id: UUID | None) -> list[str]:
    characters = snapshot.of(load_characters) if character_id else []
    return dice.pools_of(next((each for each in characters if each.pk == character_id), None))


def _named(names: list[str]) -> str:
    shown, more = names[:_MOST_NAMED], len(names) - _MOST_NAMED
    if more > 0:
        return f"{', '.join(shown)} and {more} more"
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
