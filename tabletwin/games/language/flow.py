"""The nodes of a checked flow: a tree without jumps, in the words of “Reading a game”."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from tabletwin.games.language.expressions import Expression, Local, Place, Variable
from tabletwin.games.language.problems import Position

Unit: TypeAlias = Literal["game", "round", "turn", "phase"]
UNITS: tuple[Unit, ...] = get_args(Unit)


@dataclass(frozen=True, eq=False)
class Node:
    at: Position
    text: str = field(default="", kw_only=True)  # The author's own words for the rules.


Block: TypeAlias = tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Sequence(Node):
    label: str
    body: Block


@dataclass(frozen=True, eq=False)
class Loop(Node):
    """Over a list it goes round once, `times` times, or round and round `until`."""

    label: str
    unit: Unit | None
    over: Expression | None
    variable: Variable | None  # The item, or without `over` the number of the pass.
    starting: Expression | None
    only: Expression | None
    times: Expression | None
    until: Expression | None  # Checked before each pass.
    body: Block


@dataclass(frozen=True, eq=False)
class Campaign(Loop):
    """A loop of games, each of which is the next subflow of its body."""

    carries: tuple[str, ...] = ()  # The components that are not laid out anew in between.
    between: Block = ()


@dataclass(frozen=True, eq=False)
class Branch(Node):
    label: str  # May be empty: the condition says it all.
    condition: Expression
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class Need:
    at: Position
    condition: Expression
    reason: str


@dataclass(frozen=True, eq=False)
class Limit:
    at: Position
    times: int
    unit: Unit

    def __str__(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.times, f"{self.times} times")
        return f"{times} per {self.unit}"


@dataclass(frozen=True, eq=False)
class Choose:
    """One of the source's items or, with `some`, several of its dice or cards."""

    variable: Variable
    source: Expression
    some: bool
    exactly: Expression | None = None
    up_to: Expression | None = None


@dataclass(frozen=True, eq=False)
class Action(Node):
    name: str
    label: str
    when: Expression | None  # Unless it holds, the action is not even shown.
    choose: tuple[Choose, ...]
    needs: tuple[Need, ...]
    limit: Limit | None
    body: Block


@dataclass(frozen=True, eq=False)
class Step(Node):
    """A choice among its actions or, if it has none, a body that the game carries out.

    `who` is a player or a list of them. None means `me` for a choice, and nobody otherwise.
    """

    label: str
    who: Expression | None
    only: Expression | None
    at_once: bool
    secret: bool
    actions: tuple[Action, ...]
    body: Block
    if_stuck: Block | None = None  # Played in its place when no action is open.
    hides_actor: bool = False  # Everyone is asked at once, and those not in `who` can only wait.


@dataclass(frozen=True, eq=False)
class Window(Node):
    """Goes round `who` until all have passed. Its last action is always `pass`."""

    label: str
    who: Expression
    ask_always: bool
    actions: tuple[Action, ...]


@dataclass(frozen=True, eq=False)
class Outcome(Node):
    name: str
    label: str
    odds: Expression
    body: Block


@dataclass(frozen=True, eq=False)
class Skill(Node):
    label: str
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True, eq=False)
class Run(Node):
    """Plays a subflow, with one argument for each of its parameters."""

    subflow: str
    arguments: tuple[Expression, ...]
    player: Expression | None


@dataclass(frozen=True, eq=False)
class End(Node):
    unit: Unit | Literal["match"]


@dataclass(frozen=True, eq=False)
class Stop(Node):
    loop: str


@dataclass(frozen=True, eq=False)
class Win(Node):
    who: Expression


@dataclass(frozen=True, eq=False)
class Cancel(Node):
    """Keeps the action or subflow that a reaction comes before from happening."""

    subject: str


@dataclass(frozen=True, eq=False)
class Say(Node):
    parts: tuple[str | Expression, ...]
    to: Expression | None = None


@dataclass(frozen=True, eq=False)
class Let(Node):
    variable: Variable
    value: Expression
    is_new: bool = True


@dataclass(frozen=True, eq=False)
class Set(Node):
    target: Place
    operator: str  # =, += or -=
    value: Expression
    lasts: Unit | None = None


@dataclass(frozen=True, eq=False)
class Pay(Node):
    amount: Expression
    source: Place
    target: Place


@dataclass(frozen=True, eq=False)
class Share(Node):
    """Splits a counter among players: those of `among` with the highest `best`, if given."""

    source: Place
    target: Place  # Each receiver's own.
    among: Expression
    only: Expression | None
    best: Expression | None


@dataclass(frozen=True, eq=False)
class RollDie(Node):
    sides: int
    variable: Variable


@dataclass(frozen=True, eq=False)
class RollDice(Node):
    dice: Place
    keep: Expression | None
    count: Expression | None  # So many are rolled, and the rest are put aside.


@dataclass(frozen=True, eq=False)
class Draw(Node):
    count: Expression
    source: Place
    target: Place
    variable: Variable | None


@dataclass(frozen=True, eq=False)
class Take(Node):
    """Searches a pile for cards `of` one kind, or for those of which `which` holds."""

    count: Expression | None  # None takes them all.
    source: Place
    target: Place
    of: Expression | None
    card: Variable  # `card`, in `which`.
    which: Expression | None
    variable: Variable | None


@dataclass(frozen=True, eq=False)
class Tell(Node):
    """Points out to everyone which cards of a hand meet a condition, and which do not."""

    hand: Place
    card: Variable
    which: Expression


@dataclass(frozen=True, eq=False)
class Peek(Node):
    count: Expression
    pile: Place
    variable: Variable | None


@dataclass(frozen=True, eq=False)
class Move(Node):
    """Moves a named card, chosen cards or a whole pile."""

    what: Local | Place
    target: Place
    bottom: bool


@dataclass(frozen=True, eq=False)
class Shuffle(Node):
    pile: Place


@dataclass(frozen=True, eq=False)
class Reveal(Node):
    what: Expression
    to: Expression | None = None


@dataclass(frozen=True, eq=False)
class Resolve(Node):
    """Shows a card to everyone and carries out its own effect."""

    card: Expression
    among: str  # The name of the card's set, if the model says.


@dataclass(frozen=True, eq=False)
class Put(Node):
    """Puts a player's piece on each of some squares or, with no player, clears them."""

    square: Expression
    player: Expression | None
    kind: str = ""
    chosen_kind: Expression | None = None  # A text or an item, where play settles the kind.


@dataclass(frozen=True, eq=False)
class MovePiece(Node):
    source: Expression
    target: Expression


@dataclass(frozen=True, eq=False)
class AddFigure(Node):
    """Brings on a figure of some kind, if one is left in the box."""

    kind: Expression
    square: Expression
    player: Expression | None
    variable: Variable | None


@dataclass(frozen=True, eq=False)
class MoveFigure(Node):
    """Moves a figure or several. With no square, they leave the map."""

    figure: Expression
    square: Expression | None


@dataclass(frozen=True, eq=False)
class Write(Node):
    box: Expression
    sheet: Place
