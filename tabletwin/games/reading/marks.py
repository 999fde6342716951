"""The marks and the signs: what each means, how it is drawn, and which a node gets."""

from collections import defaultdict
from enum import Enum
from functools import lru_cache

from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression
from tabletwin.games.language.model import Component, Model, Pile, walk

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
    flow.Campaign: Sign.LOOP,
    flow.Branch: Sign.BRANCH,
    flow.Run: Sign.SUBFLOW,
}
_DECIDED_BY: dict[type, Mark] = {
    flow.RollDie: Mark.CHANCE,
    flow.RollDice: Mark.CHANCE,
    flow.Skill: Mark.SKILL,
    flow.Window: Mark.WINDOW,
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
    found = _deciders(model).within(node)
    match node:
        case flow.Action() | flow.Step(actions=(_, *_)):
            found = {Mark.CHOICE} | found & {Mark.CHANCE}
    return tuple(mark for mark in Mark if mark in found) or (Mark.AUTOMATIC,)


class Deciders:
    """Finds what decides within a node, following it into subflows and the effects of cards."""

    def __init__(self, model: Model) -> None:
        self.shuffled = {node.pile.component for node in model.every(flow.Shuffle)}
        # By a subflow's name, or by the name of the set that a `resolve` is among.
        blocks: dict[object, list[flow.Block]] = defaultdict(list)
        for name, subflow in model.subflows.items():
            blocks[flow.Run, name].append(subflow.body)
        for card, effect in model.effects.items():
            blocks[flow.Resolve, card.back].append(effect)
            blocks[flow.Resolve, ""].append(effect)
        self.known = {key: self._met(tuple(bodies)) for key, bodies in blocks.items()}
        self.reached: dict[object, set[Mark]] = {}

    def within(self, node: flow.Node) -> set[Mark]:
        met = self._met(node)
        for key in met:
            if key not in self.reached:
                self.reached[key] = self._reach(key)
        return set().union(*(self.reached[key] for key in met))

    def _reach(self, start: object) -> set[Mark]:
        met = waiting = {start}
        while waiting := set().union(*(self.known.get(key, ()) for key in waiting)) - met:
            met |= waiting
        return {each for each in met if isinstance(each, Mark)}

    def _met(self, root: object) -> set[object]:
        """Marks, and the keys of the blocks that are played from here."""
        return set(map(self._at, walk(root)))

    def _at(self, part: object) -> object:
        match part:
            case flow.Run():
                return flow.Run, part.subflow
            case flow.Resolve():
                return flow.Resolve, part.among
            case flow.Step(actions=(_, *_)):
                return Mark.CHOICE
            case flow.Take(which=Expression(), count=Expression()):
                return None if part.source.component.seen_by == "everyone" else Mark.CHANCE
            case flow.Draw(source=place) | flow.Peek(pile=place):
                return Mark.CHANCE if self._is_random(place.component) else None
        return _DECIDED_BY.get(type(part))

    def _is_random(self, pile: Component) -> bool:
        """A shuffle decides nothing until somebody draws. A draw from a hand is at random."""
        assert isinstance(pile, Pile)
        return bool(pile.shuffled or pile.refill or pile.is_hand or pile in self.shuffled)


_deciders = lru_cache(maxsize=64)(Deciders)
