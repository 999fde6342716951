"""The board for one viewer. Templates draw only what is here, so secrets are decided once."""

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
from fecht.phases.rules import Button, Ending, Offer, Override, title
from fecht.rules import Position

MOST_TO_ACT_FOR = 12
_STATE_TITLES = dict(Fighter.State.choices)


@dataclass(frozen=True)
class _Row:
    """A fighter on their side. It holds no more than it shows, so a new turn redraws few rows."""

    pk: UUID
    name: str
    state: str
    state_title: str
    character_id: UUID | None
    is_awaited: bool
    is_left_out: bool
    obeys: bool
    conditions: list[Shown]


@dataclass(frozen=True)
class _Step:
    """A rung as the ladder draws it."""

    state: str
    initiative: str
    names: str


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
        fighter, fecht = self.fighter, self.fighter.fecht
        has_a_turn = fighter.initiative or fecht.phase.includes_zero or fighter.is_in_turn
        return bool(fecht.round) and not has_a_turn

    @cached_property
    def row(self) -> _Row:
        fighter = self.fighter
        return _Row(
            fighter.pk,
            str(fighter),
            fighter.state,
            _STATE_TITLES[fighter.state],
            fighter.character_id,
            fighter.is_awaited,
            self.is_left_out,
            self.obeys,
            self.conditions,
        )

    @property
    def usual_pools(self) -> list[str]:
        return dice.usual_pools(self.fighter)


@dataclass(frozen=True)
class Rung:
    fighters: list[Seen]
    state: str  # past, now or coming

    @property
    def initiative(self) -> str:
        """Blank if anybody's is hidden, since those who share a turn have the same."""
        figures = {each.initiative for each in self.fighters}
        return figures.pop() if len(figures) == 1 else ""

    @cached_property
    def step(self) -> _Step:
        names = ", ".join(each.row.name for each in self.fighters)
        return _Step(self.state, self.initiative, names)


@dataclass(frozen=True)
class Destination:
    position: Position
    title: str


class Board:
    def __init__(self, fecht: Fecht, snapshot: Snapshot, viewer: Viewer) -> None:
        self.fecht, self.viewer, self._snapshot = fecht, viewer, snapshot
        self.directs = fecht.is_directed_by(viewer)
        self.is_held = fecht.table.is_paused and not viewer.is_storyteller
        self.fighters = snapshot.of(loaders.load_fighters)
        self.manoeuvres = snapshot.of(loaders.load_manoeuvres)
        picks = snapshot.of(loaders.load_private_picks) if fecht.phase.private else []
        self._picks = {each.fighter_id: each for each in picks}
        self._conditions = snapshot.of(conditions_seen, viewer.is_storyteller)
        # Most fighters look the same to every player, and are worked out once for them all.
        has_own_view = not self.directs and viewer != by_role(viewer)
        self._common = snapshot.of(_board_of, fecht, by_role(viewer)) if has_own_view else None
        if self._common:
            own = {each.pk: self._see(each) for each in self._common._concerning(viewer.member_id)}
            self._own = list(own.values())
            self._seen: dict[UUID, Seen] = self._common._seen | own
        else:
            self._seen = {fighter.pk: self._see(fighter) for fighter in self.fighters}
            self._own = list(self._seen.values())

    def _concerning(self, member_id: UUID) -> list[Fighter]:
        return self._by_member.get(member_id, [])

    @cached_property
    def _by_member(self) -> dict[UUID | None, list[Fighter]]:
        """The fighters that each member runs, or has picked for in private."""
        found: dict[UUID | None, list[Fighter]] = {}
        for fighter in self.fighters:
            found.setdefault(fighter.run_by, []).append(fighter)
            if pick := self._picks.get(fighter.pk):
                found.setdefault(pick.by_id, []).append(fighter)
        return found

    def _see(self, fighter: Fighter) -> Seen:
        phase, pick = self.fecht.phase, self._picks.get(fighter.pk)
        obeys = fighter.obeys(self.viewer)
        is_hidden = (fighter.rolled_hidden or fighter.is_npc) and not fighter.overridden
        if fighter.is_npc and phase.by_reaction != Override.OFF:
            is_hidden = True  # A reaction's result may be the NPC's dots.
        is_shown = self.fecht.round and (obeys or not is_hidden)
        made_it = pick and pick.by_id == self.viewer.member_id
        return Seen(
            fighter=fighter,
            is_own=fighter.belongs_to(self.viewer),
            obeys=obeys,
            initiative=dice.figure(fighter.initiative) if is_shown else "",
            conditions=self._conditions.get(fighter.character_id or fighter.pk, []),
            public_pick=_button(phase.public.buttons, fighter.public_pick),
            has_private_pick=bool(pick),
            private_pick=_button(phase.private.buttons, pick.button) if pick and made_it else None,
            offer=fighter.offer(picked_in_private=bool(pick)) if fighter.is_awaited else None,
            declared=self._declared_by(fighter) if fighter.is_in_turn else [],
        )

    def _declared_by(self, fighter: Fighter) -> list[Manoeuvre]:
        return [m for m in self.manoeuvres if m.number is None and m.fighter_id == fighter.pk]

    @property
    def sides(self) -> list[tuple[str, list[Seen]]]:
        sides: dict[str, list[Seen]] = {side: [] for side in self.fecht.sides}
        for seen in self._seen.values():
            side = seen.fighter.side
            sides.setdefault(side if side in sides else "", []).append(seen)
        return list(sides.items())

    @cached_property
    def rows_by_side(self) -> list[tuple[str, list[_Row]]]:
        if not self._common:
            return [(side, [seen.row for seen in fighters]) for side, fighters in self.sides]
        sides = list(self._common.rows_by_side)
        for seen in self._own:
            side, row = self._common._row_places[seen.fighter.pk]
            name, rows = sides[side]
            sides[side] = (name, [*rows[:row], seen.row, *rows[row + 1 :]])
        return sides

    @cached_property
    def _row_places(self) -> dict[UUID, tuple[int, int]]:
        return {
            row.pk: (side, place)
            for side, (_, rows) in enumerate(self.rows_by_side)
            for place, row in enumerate(rows)
        }

    @cached_property
    def turn(self) -> list[Seen]:
        return [self._seen[each.pk] for each in self._snapshot.of(loaders.load_open_turn)]

    def _as_own(self, fighters: list[Seen]) -> list[Seen]:
        return [self._seen[each.fighter.pk] for each in fighters]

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
        return any(each.is_own for each in self._own)

    @cached_property
    def coming(self) -> list[list[Fighter]]:
        return self._snapshot.of(loaders.load_turns_to_come)

    @cached_property
    def ladder(self) -> list[Rung]:
        if self._common:
            ladder = list(self._common.ladder)
            for seen in self._own:
                for at in self._common._rungs_by_fighter.get(seen.fighter.pk, []):
                    ladder[at] = Rung(self._as_own(ladder[at].fighters), ladder[at].state)
            return ladder
        past = queries.ladder(
            self.fecht, [f for f in self.fighters if f.has_gone and not f.is_in_turn]
        )
        now = [[each.fighter for each in self.turn]] if self.turn else []
        return [
            Rung([self._seen[fighter.pk] for fighter in fighters], state)
            for state, turns in [("past", past), ("now", now), ("coming", self.coming)]
            for fighters in turns
        ]

    @cached_property
    def _rungs_by_fighter(self) -> dict[UUID, list[int]]:
        """Somebody who is called into a turn may still have their own to come."""
        found: dict[UUID, list[int]] = {}
        for at, rung in enumerate(self.ladder):
            for seen in rung.fighters:
                found.setdefault(seen.fighter.pk, []).append(at)
        return found

    @property
    def steps(self) -> list[_Step]:
        return [rung.step for rung in self.ladder]

    @property
    def ladder_tells_something(self) -> bool:
        """It does not where the phase puts everybody into one turn."""
        first = self.ladder[0].fighters if self.ladder else []
        return len(self.ladder) > 1 or any(not each.fighter.overridden for each in first)

    @property
    def why_no_turn(self) -> str:
        return queries.why_no_turn(self.fecht, self.fighters)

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


def _button(buttons: list[Button], index: int | None) -> Button | None:
    return next((button for button in buttons if button.index == index), None)
