"""The sides and the ladder, which name every fighter, as plain values.

Each row is made once for all viewers, and again only for one who knows more of that fighter.
"""

from typing import NamedTuple
from uuid import UUID

from chronicles.live.snapshots import Snapshot
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from fecht import dice, queries
from fecht.board import loaders
from fecht.board.view import Board
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter

_STATE_TITLES = dict(Fighter.State.choices)


class _Row(NamedTuple):
    """A fighter on their side. It holds no more than it shows, so a new turn redraws few rows."""

    pk: UUID
    name: str
    state: str
    state_title: str
    character_id: UUID | None
    is_awaited: bool
    is_left_out: bool
    obeys_player: bool = False  # Every fighter obeys a storyteller.
    conditions: tuple[Shown, ...] = ()


class _Step(NamedTuple):
    """A turn on the ladder."""

    state: str
    initiative: str
    names: str


_Sides = list[tuple[str, list[_Row]]]


def sides(snapshot: Snapshot, board: Board) -> _Sides:
    of_role = snapshot.of(_sides_of_role, board.fecht, board.viewer.is_storyteller)
    if board.viewer.is_storyteller or not (obeying := board.obeying):
        return of_role
    return [
        (side, [row._replace(obeys_player=True) if row.pk in obeying else row for row in rows])
        for side, rows in of_role
    ]


def _sides_of_role(snapshot: Snapshot, fecht: Fecht, is_storyteller: bool) -> _Sides:
    conditions = snapshot.of(conditions_seen, is_storyteller)

    def with_conditions(row: _Row) -> _Row:
        borne = conditions.get(row.character_id or row.pk)
        return row._replace(conditions=tuple(borne)) if borne else row

    return [(side, list(map(with_conditions, rows))) for side, rows in snapshot.of(_sides, fecht)]


def _sides(snapshot: Snapshot, fecht: Fecht) -> _Sides:
    def row(fighter: Fighter) -> _Row:
        return _Row(
            fighter.pk,
            str(fighter),
            fighter.state,
            _STATE_TITLES[fighter.state],
            fighter.character_id,
            fighter.is_awaited,
            queries.is_left_out(fecht, fighter),
        )

    by_side = queries.by_side(fecht, snapshot.of(loaders.load_rows))
    return [(side, list(map(row, fighters))) for side, fighters in by_side]


def steps(snapshot: Snapshot, board: Board) -> list[_Step]:
    if board.viewer.is_storyteller:
        return snapshot.of(_whole_steps, board.fecht)
    hidden = snapshot.of(_hidden_initiatives, board.fecht)
    return snapshot.of(_steps_without, board.fecht, hidden - board.obeying)


def _whole_steps(snapshot: Snapshot, fecht: Fecht) -> list[_Step]:
    def step(state: str, fighters: list[Fighter]) -> _Step:
        figures = [dice.figure(each.initiative) if fecht.round else "" for each in fighters]
        return _Step(state, queries.shared_figure(figures), ", ".join(map(str, fighters)))

    return [step(state, fighters) for state, fighters in snapshot.of(loaders.load_ladder)]


def _hidden_initiatives(snapshot: Snapshot, fecht: Fecht) -> frozenset[UUID]:
    fighters, phase = snapshot.of(loaders.load_rows), fecht.phase
    return frozenset(f.pk for f in fighters if not queries.has_open_initiative(phase, f))


def _steps_without(snapshot: Snapshot, fecht: Fecht, hidden: frozenset[UUID]) -> list[_Step]:
    """A turn's figure is blank if one of its fighters is `hidden`."""
    turns = zip(snapshot.of(_whole_steps, fecht), snapshot.of(loaders.load_ladder), strict=True)
    return [
        _Step(step.state, "", step.names) if any(f.pk in hidden for f in fighters) else step
        for step, (_, fighters) in turns
    ]
