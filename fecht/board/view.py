"""The board for one viewer. Templates draw only what is here, so secrets are decided once."""

from dataclasses import dataclass
from functools import cached_property

from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from fecht import dice, queries
from fecht.board import loaders
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.rules import Button, Ending, Offer, Override, title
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
        fighter, fecht = self.fighter, self.fighter.fecht
        has_a_turn = fighter.initiative or fecht.phase.includes_zero or fighter.is_in_turn
        return bool(fecht.round) and not has_a_turn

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


@dataclass(frozen=True)
class Destination:
    position: Position
    title: str


class Board:
    def __init__(self, fecht: Fecht, snapshot: Snapshot, viewer: Viewer) -> None:
        self.fecht, self.viewer = fecht, viewer
        self.directs = fecht.is_directed_by(viewer)
        self.is_held = fecht.table.is_paused and not viewer.is_storyteller
        self.fighters = snapshot.of(loaders.load_fighters)
        self.manoeuvres = snapshot.of(loaders.load_manoeuvres)
        picks = snapshot.of(loaders.load_private_picks) if fecht.phase.private else []
        self._picks = {each.fighter_id: each for each in picks}
        self._conditions = snapshot.of(conditions_seen, viewer.is_storyteller)
        self._seen = {fighter: self._see(fighter) for fighter in self.fighters}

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
            declared=[m for m in self.manoeuvres if m.fighter_id == fighter.pk and not m.slot],
        )

    @property
    def sides(self) -> list[tuple[str, list[Seen]]]:
        sides: dict[str, list[Seen]] = {side: [] for side in self.fecht.sides}
        for fighter, seen in self._seen.items():
            sides.setdefault(fighter.side if fighter.side in sides else "", []).append(seen)
        return list(sides.items())

    @cached_property
    def turn(self) -> list[Seen]:
        return [self._seen[each] for each in queries.in_open_turn(self.fecht, self.fighters)]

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
        return any(each.is_own for each in self._seen.values())

    @cached_property
    def coming(self) -> list[list[Fighter]]:
        return queries.turns_to_come(self.fecht, self.fighters) if self.fecht.round else []

    @cached_property
    def ladder(self) -> list[Rung]:
        past = queries.ladder(
            self.fecht, [f for f in self.fighters if f.has_gone and not f.is_in_turn]
        )
        now = [[each.fighter for each in self.turn]] if self.turn else []
        return [
            Rung([self._seen[fighter] for fighter in fighters], state)
            for state, turns in [("past", past), ("now", now), ("coming", self.coming)]
            for fighters in turns
        ]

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
        return queries.in_resolution_order(self.fecht, self.manoeuvres)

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


def _button(buttons: list[Button], index: int | None) -> Button | None:
    return next((button for button in buttons if button.index == index), None)
