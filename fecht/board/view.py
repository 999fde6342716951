"""The board for one viewer. Templates draw only what is here and in `lists`, and hide nothing."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_role
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from fecht import dice, queries
from fecht.board import loaders
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.rules import Button, Ending, Offer, Reactions, title
from fecht.rules import Position

MOST_TO_ACT_FOR = 12


@dataclass(frozen=True)
class Seen:
    """A fighter, as the viewer knows them."""

    fighter: Fighter
    is_own: bool
    obeys: bool
    initiative: str
    conditions: list[Shown]
    public_pick: Button | None
    has_private_pick: bool
    private_pick: Button | None
    offer: Offer | None
    declared: list[Manoeuvre]

    @property
    def is_left_out(self) -> bool:
        return queries.is_left_out(self.fighter.fecht, self.fighter)

    @property
    def usual_pools(self) -> list[str]:
        return dice.usual_pools(self.fighter)


@dataclass(frozen=True)
class Rung:
    fighters: list[Seen]
    state: str  # past, now or coming

    @property
    def initiative(self) -> str:
        return queries.shared_figure([each.initiative for each in self.fighters])


@dataclass(frozen=True)
class Destination:
    position: Position
    title: str


class Board:
    """A fighter is worked out only when asked for, since a press needs few of a hundred."""

    def __init__(self, fecht: Fecht, snapshot: Snapshot, viewer: Viewer) -> None:
        self.fecht, self.viewer, self._snapshot = fecht, viewer, snapshot
        self.directs = fecht.is_directed_by(viewer)
        self.is_held = fecht.table.is_paused and not viewer.is_storyteller
        self.manoeuvres = snapshot.of(loaders.load_manoeuvres)
        picks = snapshot.of(loaders.load_private_picks) if fecht.phase.private else []
        self._picks = {each.fighter_id: each for each in picks}
        self._conditions = snapshot.of(conditions_seen, viewer.is_storyteller)
        self._seen: dict[UUID, Seen] = {}
        # Most fighters look the same to every player, and are worked out once for them all.
        has_own_view = not self.directs and viewer != by_role(viewer)
        self._common = snapshot.of(_board_of, fecht, by_role(viewer)) if has_own_view else None

    @cached_property
    def fighters(self) -> list[Fighter]:
        return self._snapshot.of(loaders.load_fighters)

    def _see(self, row: Fighter) -> Seen:
        if self._common and row.pk not in self._concerning:
            return self._common._see(row)
        if row.pk not in self._seen:
            self._seen[row.pk] = self._work_out(loaders.in_fecht(row, self.fecht))
        return self._seen[row.pk]

    @cached_property
    def _concerning(self) -> dict[UUID, Fighter]:
        """The fighters that the viewer runs, or has picked for in private."""
        assert self._common
        return self._common._by_member.get(self.viewer.member_id, {})

    @cached_property
    def _by_member(self) -> dict[UUID | None, dict[UUID, Fighter]]:
        found: dict[UUID | None, dict[UUID, Fighter]] = {}
        for row in self._snapshot.of(loaders.load_rows):
            if runner := row.run_by:
                found.setdefault(runner, {})[row.pk] = row
            if self._picks and (pick := self._picks.get(row.pk)):
                found.setdefault(pick.by_id, {})[row.pk] = row
        return found

    def _work_out(self, fighter: Fighter) -> Seen:
        phase, pick = self.fecht.phase, self._picks.get(fighter.pk)
        obeys = fighter.obeys(self.viewer)
        is_shown = self.fecht.round and (obeys or queries.has_open_initiative(phase, fighter))
        made_it = pick and pick.by_id == self.viewer.member_id
        return Seen(
            fighter=fighter,
            is_own=fighter.belongs_to(self.viewer),
            obeys=obeys,
            initiative=dice.figure(fighter.initiative) if is_shown else "",
            conditions=self._conditions.get(fighter.character_id or fighter.pk, []),
            public_pick=_button(phase.public, fighter.public_pick),
            has_private_pick=bool(pick),
            private_pick=_button(phase.private, pick.button) if pick and made_it else None,
            offer=fighter.offer(picked_in_private=bool(pick)) if fighter.is_awaited else None,
            declared=self._declared_by(fighter) if fighter.is_in_turn else [],
        )

    def _declared_by(self, fighter: Fighter) -> list[Manoeuvre]:
        return [m for m in self.manoeuvres if m.number is None and m.fighter_id == fighter.pk]

    @cached_property
    def _within_reach(self) -> list[Seen]:
        """All who may obey the viewer or be their own."""
        if self._common:
            return [self._see(row) for row in self._concerning.values()]
        return [self._see(row) for row in self._snapshot.of(loaders.load_rows)]

    @property
    def obeying(self) -> frozenset[UUID]:
        return frozenset(each.fighter.pk for each in self._within_reach if each.obeys)

    @property
    def sides(self) -> list[tuple[str, list[Seen]]]:
        sides = queries.by_side(self.fecht, self._snapshot.of(loaders.load_rows))
        return [(side, [self._see(row) for row in rows]) for side, rows in sides]

    @cached_property
    def turn(self) -> list[Seen]:
        return [self._see(row) for row in self._snapshot.of(loaders.load_open_turn)]

    @property
    def announcement(self) -> str:
        """The same words for as long as the turn is open, since each change is read out."""
        fecht, names = self.fecht, ", ".join(str(each.fighter) for each in self.turn)
        return f"Round {fecht.round}, {fecht.phase_title}, turn {fecht.step}. Up: {names}."

    @cached_property
    def awaited(self) -> list[Seen]:
        return [each for each in self.turn if each.fighter.is_awaited]

    @cached_property
    def acting(self) -> Seen | None:
        """The viewer's own fighter whose move is put before them."""
        return next((each for each in self.awaited if each.is_own), None)

    @cached_property
    def could_act_for(self) -> list[Seen]:
        """Each costs a form. The viewer's own go last, since they come up by themselves."""
        able = [each for each in self.awaited if each.obeys and each is not self.acting]
        return sorted(able, key=lambda each: each.is_own)[:MOST_TO_ACT_FOR]

    @property
    def can_reply(self) -> bool:
        return self.fecht.phase.takes_declarations and bool(self.acting or self.could_act_for)

    @property
    def needs_a_pick(self) -> bool:
        return self.fecht.phase.ending != Ending.END_TURN

    @property
    def has_a_fighter(self) -> bool:
        return any(each.is_own for each in self._within_reach)

    @cached_property
    def coming(self) -> list[list[Fighter]]:
        return self._snapshot.of(loaders.load_turns_to_come)

    @cached_property
    def ladder(self) -> list[Rung]:
        turns = self._snapshot.of(loaders.load_ladder)
        return [Rung([self._see(row) for row in rows], state) for state, rows in turns]

    @property
    def ladder_tells_something(self) -> bool:
        """It does not where the phase puts everybody into one turn."""
        turns = self._snapshot.of(loaders.load_ladder)
        return len(turns) > 1 or any(not row.overridden for _, rows in turns for row in rows)

    @property
    def why_no_turn(self) -> str:
        return queries.why_no_turn(self.fecht, self._snapshot.of(loaders.load_rows))

    @cached_property
    def slots(self) -> list[Manoeuvre]:
        return self._snapshot.of(loaders.load_slots)

    @cached_property
    def to_resolve(self) -> list[Manoeuvre]:
        return [each for each in self.slots if each.is_waiting]

    @property
    def would_drop(self) -> bool:
        begun = any(
            each.public_pick or each.has_private_pick or each.declared for each in self.turn
        )
        return begun or bool(self.to_resolve)

    @cached_property
    def following(self) -> Destination:
        return self._destination(self.fecht.position.following(len(self.fecht.phases)))

    @cached_property
    def preceding(self) -> Destination | None:
        position = self.fecht.position.preceding(len(self.fecht.phases))
        return position and self._destination(position)

    def _destination(self, position: Position) -> Destination:
        return Destination(position, title(self.fecht.phases[position.phase - 1], position.phase))


def _board_of(snapshot: Snapshot, fecht: Fecht, role: Viewer) -> Board:
    return Board(fecht, snapshot, role)


def _button(reactions: Reactions, index: int | None) -> Button | None:
    buttons = [] if index is None else reactions.buttons
    return next((button for button in buttons if button.index == index), None)
