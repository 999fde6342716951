"""What the compiler knows at one place in the flow.

Subflows, effects and reactions are compiled anew wherever they are used. Every variable
therefore has a slot of its own, and a state needs no stack.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tabletwin.games.engine.boards import Grid, Square
from tabletwin.games.engine.events import Spot
from tabletwin.games.engine.state import EVERYONE, Getter, Op, State, finish
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.flow import Loop, Node
from tabletwin.games.language.model import Area, Card, Component, Model, Term
from tabletwin.games.language.problems import Position, error

NOBODY = -2


@dataclass(frozen=True, eq=False)
class Figure:
    """One miniature. Its slots hold its space, or None in the box, and who has been shown that."""

    name: str
    label: str
    kind: Card
    number: int  # Among the copies of its kind, or 0 if it is the only one.
    owner: int | None
    address: int
    counters: list[int] = field(default_factory=list, repr=False)  # All that is `per` this figure.


class Claim(NamedTuple):
    """What is known before play of a player, or of the board or figures that a value is from."""

    component: Component | None = None
    is_of: int | None = None  # The slot of the `me` who it is, or whose it is.
    is_not_of: int | None = None


class SquareSet(NamedTuple):
    """A list of squares in their board's order, as bits."""

    grid: Grid
    bits: Getter


@dataclass
class Layout:
    """Which slot of the state holds what, for one model with its options settled."""

    model: Model
    seats: int
    settings: Mapping[str, Any]
    start: State = field(default_factory=lambda: [None, limits.FUEL, None, None, 0])
    addresses: dict[Spot, int] = field(default_factory=dict)
    spots: dict[int, Spot] = field(default_factory=dict)
    viewers: dict[int, int] = field(default_factory=dict)
    bounds: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)
    grids: dict[Component, Grid] = field(default_factory=dict)
    uses: dict[object, int] = field(default_factory=dict)
    loops: list[int] = field(default_factory=list)
    size: int = 0
    cost: int = 0
    has_secrets: bool = False
    boards: dict[int, Grid] = field(
        default_factory=dict
    )  # By address. `grids` has the first of each.
    areas: dict[Area, list[tuple[Square, ...]]] = field(default_factory=dict)  # One, or by seat.
    figures: list[Figure] = field(default_factory=list)
    members: dict[Component, dict[Any, int]] = field(default_factory=dict)  # Addresses by `key`.
    dice: dict[int, int] = field(default_factory=dict)  # How many there are at an address.
    widths: dict[int, int] = field(default_factory=dict)  # How many slots each address takes.
    watchers: dict[int, Getter] = field(default_factory=dict)  # Where play settles who sees it.
    has_telling_needs: bool = False  # Taking some action says something about a hidden pile.
    lasting: int = 0  # The slot of the changes that will be taken back, if the model has any.
    square_sets: dict[Getter, SquareSet] = field(default_factory=dict)  # For lists that are one.

    def slots(self, *initial: Any) -> int:
        self.start.extend(initial)
        return len(self.start) - len(initial)

    def instances(self, component: Component) -> list[int]:
        return list(self.members[component].values())

    def sight(self, s: State, address: int) -> int:
        """Who sees what lies at an address, as things stand."""
        watchers = self.watchers.get(address)
        return self.viewers[address] | (watchers(s) if watchers else 0)

    def key(self, component: Component, owner: int | None, item: Any) -> Any:
        return (owner, item) if component.per_player else item


@dataclass(frozen=True)
class Binding:
    """A card or a secret takes three slots: itself, who knows it, and the pile it lies in."""

    slot: int
    knower: int = EVERYONE  # Who is sure to know it: EVERYONE, NOBODY, or the slot of a `me`.
    tracked: bool = False
    in_pile: bool = False
    seated: bool = False  # A player who cannot be nobody.
    type: Type = Type.CARD
    claims: frozenset[Claim] | None = None
    position: int = 0  # For a card that was picked unseen, the slot of its place in the hand.
    meaning: Getter | None = None  # For a `let`: how to work it out again in a guess.


@dataclass(eq=False)
class Frame:
    """A node that play is inside. A loop's slots hold its passes, its end and its items."""

    node: Node
    slot: int = 0
    player: int | None = None
    resets: list[int] = field(default_factory=list)
    next_pass: Op = finish
    after: Op = finish

    @property
    def unit(self) -> str | None:
        return self.node.unit if isinstance(self.node, Loop) else None


@dataclass(frozen=True)
class Scope:
    layout: Layout
    me: int | None = None
    variables: dict[Variable, Binding] = field(default_factory=dict)
    frames: tuple[Frame, ...] = ()
    inside: tuple[object, ...] = ()  # The subflows, cards and reactions being written out.
    sealed: bool = False  # Within a secret or simultaneous action.
    depth: int = 0
    hides_actor: bool = False
    circles: tuple[tuple[Term, int], ...] = ()  # Terms, each with a `me` who is sure to be in it.

    @property
    def named_me(self) -> int | None:
        """The `me` whom events may name."""
        return None if self.hides_actor else self.me

    def inner(self, **changes: Any) -> "Scope":
        return replace(self, variables=dict(self.variables), **changes)

    def within(self, frame: Frame, **changes: Any) -> "Scope":
        return self.inner(frames=(*self.frames, frame), **changes)

    def deeper(self, at: Position) -> "Scope":
        self.layout.size += 1
        self.layout.cost += 1
        if self.layout.size > limits.PROGRAM_SIZE or self.depth > limits.PROGRAM_DEPTH:
            message = "The game is too large with its subflows, reactions and terms written out."
            raise error(at, message, "Nest them less deeply, or use them in fewer places.")
        return replace(self, depth=self.depth + 1)

    def actor(self, at: Position) -> int:
        if self.me is None:
            hint = "Put this in a loop with “over: players”, or in a step with “who”."
            raise error(at, "It is nobody's turn here, so there is no “me”.", hint)
        return self.me

    def bind(self, variable: Variable, knower: int = EVERYONE, *, in_pile: bool = False) -> int:
        tracked = variable.type in (Type.CARD, Type.CARDS) or knower != EVERYONE
        slot = self.layout.slots(None, EVERYONE, None) if tracked else self.layout.slots(None)
        self.variables[variable] = Binding(slot, knower, tracked, in_pile, type=variable.type)
        return slot

    def note(self, variable: Variable, **changes: Any) -> None:
        self.variables[variable] = replace(self.variables[variable], **changes)

    def nearest(self, unit: str) -> Frame | None:
        return next((frame for frame in reversed(self.frames) if frame.unit == unit), None)
