"""The marks and the signs: what each means, how it is drawn, and which a node gets."""

from collections.abc import Iterator
from enum import Enum

from ..language import flow
from ..language.model import Model, Pile, walk

DIAMOND = "M12 2.5 21.5 12 12 21.5 2.5 12Z"
CIRCLE = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16Z"


class Shape(Enum):
    """Drawn as paths in a square of 24, so that no device's fonts have a say."""

    def __init__(self, label: str, glyph: str, means: str, filled: str, outlined: str) -> None:
        self.label = label
        self.glyph = glyph  # For plain text alone.
        self.means = means
        self.filled = filled
        self.outlined = outlined

    def paths(self) -> str:
        line = 'fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round"'
        drawn = [
            (self.filled, 'fill="currentColor"'),
            (self.outlined, f'{line} stroke-linecap="round"'),
        ]
        return "".join(f'<path d="{path}" {paint}/>' for path, paint in drawn if path)


class Mark(Shape):
    CHOICE = "choice", "◆", "A player decides here", DIAMOND, ""
    CHANCE = "chance", "●", "Chance decides: a die, a shuffled deck", CIRCLE, ""
    SKILL = (
        "skill",
        "◎",
        "A physical skill decides",
        "",
        "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7Z",
    )
    AUTOMATIC = "automatic", "○", "Nobody decides: the game does it", "", CIRCLE
    OPTION = "option", "◇", "Settled before play, by the group or by each player", "", DIAMOND
    WINDOW = "window", "▬", "Players may play fast actions or react here", "M2 8h20v8H2Z", ""


class Sign(Shape):
    SEQUENCE = "sequence", "☰", "Parts in order", "", "M4 6h16M4 12h16M4 18h16"
    LOOP = (
        "loop",
        "↻",
        "Repeated for every player, or until something holds",
        "",
        "M20 12a8 8 0 1 1-2.5-5.8L20 9M20 4v5h-5",
    )
    BRANCH = (
        "branch",
        "⑂",
        "The game checks something, and goes one way or the other",
        "",
        "M12 21v-8M12 13 5 8V3M12 13l7-5V3",
    )
    STEP = "step", "▶", "One thing to do, or a choice between actions", "M7 4.5 19 12 7 19.5Z", ""
    SUBFLOW = (
        "subflow",
        "↪",
        "A named part that is played as a whole",
        "",
        "M4 5v5a4 4 0 0 0 4 4h12M15 9l5 5-5 5",
    )
    OPTION = "option", "◇", "A choice before play", "", DIAMOND


_SIGNS = {
    flow.Sequence: Sign.SEQUENCE,
    flow.Loop: Sign.LOOP,
    flow.Branch: Sign.BRANCH,
    flow.Run: Sign.SUBFLOW,
}


def sign_of(node: flow.Node) -> Sign:
    return _SIGNS.get(type(node), Sign.STEP)


def marks_of(node: flow.Node, model: Model) -> tuple[Mark, ...]:
    """What decides at this node. One that only holds others has the marks of all that it holds."""
    match node:
        case flow.Window():
            return (Mark.WINDOW,)
        case flow.Skill() | flow.Outcome():
            return (Mark.SKILL,)
        case flow.Action() | flow.Step(actions=(_, *_)):
            chance = any(_is_chance(part, model) for part in _within(node, model))
            return (Mark.CHOICE, Mark.CHANCE) if chance else (Mark.CHOICE,)
    parts = list(_within(node, model))
    found = {
        Mark.CHOICE: any(isinstance(part, flow.Step) and part.actions for part in parts),
        Mark.CHANCE: any(_is_chance(part, model) for part in parts),
        Mark.SKILL: any(isinstance(part, flow.Skill) for part in parts),
        Mark.WINDOW: any(isinstance(part, flow.Window) for part in parts),
    }
    return tuple(mark for mark, is_there in found.items() if is_there) or (Mark.AUTOMATIC,)


def _within(node: flow.Node, model: Model) -> Iterator[object]:
    waiting: list[object] = [node]
    entered = set()
    while waiting:
        for part in walk(waiting.pop()):
            yield part
            if isinstance(part, flow.Run) and part.subflow not in entered:
                entered.add(part.subflow)
                waiting.append(model.subflows[part.subflow].body)


def _is_chance(part: object, model: Model) -> bool:
    """A shuffle decides nothing until somebody draws. A draw from a hand is at random."""
    if isinstance(part, flow.Draw | flow.Peek):
        pile = (part.source if isinstance(part, flow.Draw) else part.pile).component
        assert isinstance(pile, Pile)
        return (
            pile.shuffled
            or bool(pile.refill)
            or pile.seen_by == "owner"
            or _is_shuffled(pile, model)
        )
    return isinstance(part, flow.RollDie | flow.RollDice)


def _is_shuffled(pile: Pile, model: Model) -> bool:
    return any(
        isinstance(p, flow.Shuffle) and p.pile.component is pile for p in everything_in(model)
    )


def everything_in(model: Model) -> Iterator[object]:
    bodies = (*(each.body for each in model.subflows.values()), *model.effects.values())
    meanings = tuple(term.meaning for term in model.terms.values())
    return walk((model.setup, model.flow, bodies, model.reactions, meanings, model.result))
