from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID, uuid4

from celery import current_app
from django.db import transaction
from django.utils import timezone

from chronicles.feed.actions import report
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.members.events import MemberJoined
from chronicles.members.models import Chronicle, Member, User
from chronicles.tables.actions import lock, open_table, rename
from chronicles.tables.models import Table
from tabletwin.games.computer.search import DEFAULT, STRENGTHS
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language.problems import ModelError
from tabletwin.games.loading import load
from tabletwin.games.matches.drawing.words import verdict
from tabletwin.games.matches.models import MATCH, KeptMatch, Match
from tabletwin.games.matches.positions import Position, position_of, remember, setup_of
from tabletwin.games.matches.seating import Seat, seating
from tabletwin.games.reading.english import sentence

TEST_PLAY = "test-play"  # In place of a key, for a text straight from the workshop's editor.
PAUSED = "the table is paused"
MOVE_TASK = "tabletwin.games.matches.tasks.make_move"
BREATH = 0.5  # Seconds before the computer moves, so that people can follow a run of its moves.
MOST_KEPT = 20
KEPT_FIELDS = ("table_id", "key", "source", "options", "seats", "record", "handed_over")
PATIENCE = timedelta(seconds=5)


@transaction.atomic
def open_match_table(user: User, source: str, key: str) -> Table:
    """A table of its own, where one press starts the host against the computer."""
    with _by_the_rules():
        name = load(source).name
    table = _spare_table(user, name[:80], key) or open_table(user, name[:80], Chronicle.Kind.CUSTOM)
    lock(table.pk)
    _replace(table, source, key, has_own_table=not table.characters.exists())
    return table


def _spare_table(user: User, name: str, key: str) -> Table | None:
    """One made for this game before, if the user is alone there and not in mid-match."""
    own = Member.objects.filter(user=user, chronicle__name=name).values("chronicle")
    for table_id in Match.objects.filter(key=key, table__in=own).values_list("table", flat=True):
        table, match = lock(table_id), Match.objects.filter(table=table_id, key=key).first()
        is_alone = Member.objects.filter(chronicle=table_id).count() == 1
        if match and is_alone and (key == TEST_PLAY or not _is_under_way(match)):
            return table
    return None


def open_match(table: Table, source: str, key: str, keep: bool = False) -> Match:
    """With `keep`, a match that is under way makes room, and can be picked up again."""
    old = Match.objects.filter(table=table).first()
    if old and _is_under_way(old):
        if not keep:
            raise Refusal(f"{old} is still being played. Put it away first.")
        _keep(old)
    return _replace(table, source, key, has_own_table=bool(old and old.has_own_table))


def _replace(table: Table, source: str, key: str, *, has_own_table: bool) -> Match:
    """Seats the members as far as there is room, and the computer in what is left."""
    with _by_the_rules():
        setup = Setup(load(source))
    match = Match(table=table, key=key, source=source, options=setup.options)
    match.seats, match.has_own_table = _filled(_people(table.pk), setup), has_own_table
    _put_on_the_table(match, Match.objects.filter(table=table).first())
    return match


def _put_on_the_table(match: Match, old: Match | None) -> None:
    """A table of its own is named after its game, unless somebody has given it another name."""
    if old:
        chronicle = match.table.chronicle
        if match.has_own_table and chronicle.name == str(old)[:80]:
            rename(chronicle, str(match)[:80])
        old.delete()
    _turn_the_page(match, "is on the table")
    _save(match)


def _turn_the_page(match: Match, news: str) -> None:
    """The feed's last line shows under the match, and must not be an earlier one's verdict."""
    events = Line.objects.filter(table=match.table_id, kind=Line.Kind.EVENT)
    if events.filter(storytellers_only=False).exists():
        report(match.table_id, f"{match} {news}.")


def choose_option(match: Match, member: Member, option: str, value: str, seat: int) -> None:
    _ensure_unstarted(match)
    by_player = option in match.model.options and match.model.options[option].per_player
    if not (member.is_storyteller or (by_player and seat in match.seats_of(member.pk))):
        raise Refusal("That is for its player or the storyteller to choose.")
    with _by_the_rules():
        setup = setup_of(match).choose(option, value, seat)
    people = _people(match.table_id) if match.has_own_table else []
    standing = [person for person in people if person not in match.seats]
    match.options, match.seats = setup.options, _filled(match.seats + standing, setup)
    _save(match)


def give_seat(match: Match, member: Member, seat: int, holder: str) -> None:
    """Once cards are dealt, nobody gets a seat whose hand was not theirs, unless it is empty."""
    if seat >= len(match.seats):
        raise Refusal("That seat is gone.")
    was, own = _seating(match)[seat], str(member.pk)
    sits = holder == own and (was.is_computer or was.is_vacant)
    stands = was.holder == own and holder in STRENGTHS
    if not (member.is_storyteller or sits or stands):
        raise Refusal("Only the storyteller seats other people.")
    is_back = match.handed_over.get(str(seat)) == holder
    if match.record and not (was.is_vacant or is_back or holder in STRENGTHS):
        raise Refusal("During a match, a seat can only be handed to the computer.")
    match.seats[seat] = holder
    if holder not in STRENGTHS:
        match.handed_over.pop(str(seat), None)
    elif match.record and not was.is_computer:
        match.handed_over[str(seat)] = was.holder
    if match.record:
        report(match.table_id, f"{_seating(match)[seat].name} takes over from {was.name}.")
    _save(match)


def seat_newcomer(event: MemberJoined) -> None:
    """Whoever joins a table that Play made has come to play, and relieves the computer."""
    match = Match.objects.filter(table=event.member.chronicle_id, has_own_table=True).first()
    if not match or match.record:
        return
    if free := [seat.index for seat in _seating(match) if seat.is_vacant or seat.is_computer]:
        match.seats[free[0]] = str(event.member.pk)
        _save(match)


def start(match: Match) -> None:
    _ensure_unstarted(match)
    _deal(match)


def move(match: Match, table: Table, member: Member, seat: int, key: str, turn: UUID) -> None:
    if seat not in match.seats_of(member.pk):
        raise Refusal("That is not your seat.")
    _ensure_current(match, table, turn)
    _play(match, seat, key)


def undo(match: Match, table: Table, member: Member, turn: UUID) -> None:
    _ensure_current(match, table, turn)
    if not (position := position_of(match)).waiting:
        raise Refusal("The match is over.")
    if not (before := position.undone(match.seats_of(member.pk), match.computers)):
        raise Refusal("Only your own last move can be undone, and only if it showed nothing.")
    _record(match, before)


def rematch(match: Match, member: Member, *, set_up: bool) -> None:
    if not (member.is_storyteller or match.seats_of(member.pk)):
        raise Refusal("Only those who played can ask for a rematch.")
    if not match.record or (position_of(match).waiting and not match.fault):
        raise Refusal("This match is not over yet.")
    _turn_the_page(match, "is set up anew" if set_up else "begins again")
    if set_up:
        match.record, match.fault, match.handed_over = None, "", {}
        _save(match)
    else:
        _deal(match)


def put_away(match: Match, keep: bool = False) -> None:
    """With `keep`, a match that is under way can be picked up again."""
    if keep and _is_under_way(match):
        _keep(match)
    announce(match.table_id, MATCH)
    match.delete()


def _keep(match: Match) -> None:
    if KeptMatch.objects.filter(table=match.table_id).count() >= MOST_KEPT:
        raise Refusal(f"A table keeps at most {MOST_KEPT} matches. Discard one first.")
    path = position_of(match).view().path
    crumbs = (str(crumb) for crumb in path if crumb.unit in ("game", "round"))
    fields = {name: getattr(match, name) for name in KEPT_FIELDS}
    KeptMatch.objects.create(title=", ".join([str(match), *crumbs]), **fields)


def pick_up(kept: KeptMatch) -> None:
    """A match that is under way on the table is kept in its place."""
    match = Match(**{name: getattr(kept, name) for name in KEPT_FIELDS})
    kept.delete()
    old = Match.objects.filter(table=match.table_id).first()
    if old and _is_under_way(old):
        _keep(old)
    match.has_own_table = bool(old and old.has_own_table)
    _put_on_the_table(match, old)


@transaction.atomic
def resume(member: Member, kept_id: UUID) -> bool:
    """Picks a match up from outside its table, unless others are in the middle of one there."""
    lock(member.chronicle_id)
    if not (kept := KeptMatch.objects.filter(table=member.chronicle_id, pk=kept_id).first()):
        return True  # An earlier press has picked it up.
    old = Match.objects.filter(table=member.chronicle_id).first()
    if old and _is_under_way(old) and set(old.seats) - {str(member.pk), *STRENGTHS}:
        return False
    pick_up(kept)
    return True


def discard(kept: KeptMatch) -> None:
    announce(kept.table_id, MATCH)
    kept.delete()


def computer_to_move(match: Match) -> int | None:
    waiting = position_of(match).waiting if match.record and not match.fault else ()
    return next((seat for seat in waiting if seat in match.computers), None)


@transaction.atomic
def move_for_computer(table_id: UUID, turn: UUID, seat: int, key: str) -> None:
    """Does nothing if play went on, or was paused, while the computer thought."""
    table = lock(table_id)
    match = Match.objects.filter(table=table_id, turn=turn).first()
    if not (table and match) or table.is_paused or computer_to_move(match) != seat:
        return
    try:
        _play(match, seat, key)
    except Refusal as refusal:
        match.fault = refusal.message
        _save(match)


def resume_moves() -> None:
    """Asks again for the moves that a restart, a pause or a lost task has left unmade."""
    now = timezone.now()
    overdue = Match.objects.filter(overdue_at__lte=now, table__paused_at=None)
    for table_id, turn in list(overdue.values_list("table", "turn")):
        with transaction.atomic():
            lock(table_id)
            overdue.filter(table=table_id, turn=turn).update(overdue_at=now + PATIENCE)
        _ask_computer(table_id, turn)


@contextmanager
def _by_the_rules() -> Iterator[None]:
    try:
        yield
    except NotAllowed as reason:
        raise Refusal(sentence(str(reason))) from None
    except ModelError as fault:
        raise Refusal(f"The game’s model went wrong at {fault}") from None


def _is_under_way(match: Match) -> bool:
    return bool(match.record and position_of(match).waiting)


def _people(table_id: UUID) -> list[str]:
    return [str(member.pk) for member in Member.objects.filter(chronicle=table_id)]


def _filled(holders: list[str], setup: Setup) -> list[str]:
    return (holders + [DEFAULT] * setup.seats)[: setup.seats]


def _seating(match: Match) -> list[Seat]:
    return seating(match.seats, Member.objects.filter(chronicle=match.table_id))


def _ensure_unstarted(match: Match) -> None:
    if match.record:
        raise Refusal("The match has already begun.")


def _ensure_current(match: Match, table: Table, turn: UUID) -> None:
    if table.is_paused:
        raise Refusal(f"{PAUSED.capitalize()}.")
    if not match.record or match.turn != turn:
        raise Refusal("Play has moved on, so that did not count.")


def _deal(match: Match) -> None:
    if vacant := [seat for seat in _seating(match) if seat.is_vacant]:
        raise Refusal(f"Nobody sits in seat {vacant[0].number}. Change the setup first.")
    with _by_the_rules():
        _record(match, Position.start(Game(match.model, match.options)))


def _play(match: Match, seat: int, key: str) -> None:
    before = position_of(match)
    with _by_the_rules():
        _record(match, before.play(seat, key), same_turn=len(before.waiting) > 1)


def _record(match: Match, position: Position, *, same_turn: bool = False) -> None:
    match.record, match.revision, match.fault = position.dump(), uuid4(), ""
    if not same_turn:
        match.turn = uuid4()
    remember(match.revision, position)
    if outcome := position.outcome:
        names = [seat.name for seat in _seating(match)]
        report(match.table_id, f"{match}: {verdict(outcome, match.model, names)}.")
    _save(match)


def _save(match: Match) -> None:
    is_due = computer_to_move(match) is not None
    match.overdue_at = timezone.now() + PATIENCE if is_due else None
    match.awaited = list(position_of(match).waiting) if match.record else []
    store(match)
    announce(match.table_id, MATCH)
    if is_due:
        transaction.on_commit(lambda: _ask_computer(match.table_id, match.turn), robust=True)


def _ask_computer(table_id: UUID, turn: UUID) -> None:
    current_app.send_task(MOVE_TASK, [str(table_id), str(turn)], countdown=BREATH, retry=False)
