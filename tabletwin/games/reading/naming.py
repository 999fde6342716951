"""What the rules call a player, a variable or a kind of thing, and when a pronoun will do."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Self

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.model import (
    CardSet,
    Figures,
    Model,
    Per,
    speaks_of_me,
    walk,
)
from tabletwin.games.reading import english as en
from tabletwin.games.reading.english import IT, THEY, YOU, Noun
from tabletwin.games.reading.shapes import (
    is_interrupted,
    reads,
)

KINDS = {
    Type.PLAYER: "player",
    Type.CARD: "card",
    Type.SQUARE: "square",
    Type.BOX: "box",
    Type.NUMBER: "number",
    Type.FIGURE: "figure",
}

# Somebody may be “every player” at first, and “they” after that.
Mention = Callable[[], Noun]


def first_then(first: Noun, later: Noun) -> Mention:
    return chain([first], repeat(later)).__next__


def name_of(variable: Variable) -> str:
    """A letter or two is no noun, so it only tells things of one kind apart: “the number A”."""
    if re.fullmatch(r"\w\w+[^e]ed", variable.label) and variable.type in KINDS:
        return f"{variable.label} {KINDS[variable.type]}"  # “Needed” alone is no noun either.
    if len(variable.label) > 2:
        return variable.label
    return f"{KINDS.get(variable.type, 'value')} {variable.label.upper()}"


def member_of(whole: object, label: str) -> str:
    """A name such as “the court” or “the pack” is of the whole, and not of one in it."""
    if en.is_plural(label):
        return en.singular(label)
    if isinstance(whole, CardSet) and whole.is_list:
        return f"item of the {label.removesuffix(' list')} list"
    if isinstance(whole, CardSet) and en.head_of(label) != "card":
        return f"{label} card"
    is_group = isinstance(whole, Figures) and whole.type is Type.FIGURES
    return f"figure of the {label}" if is_group else label


def item_of(per: Per, model: Model) -> str:
    """What follows “for each”."""
    return member_of(model.card_sets.get(per.name) or model.table.get(per.name), per.label)


@dataclass(frozen=True)
class Naming:
    """How `me` and each variable are spoken of."""

    me: Mention = lambda: YOU
    names: Mapping[Variable, Mention] = field(default_factory=dict)
    model: Model | None = None
    is_me_they: bool = False

    def as_me(self, first: Noun, later: Noun = THEY) -> Self:
        return replace(self, me=first_then(first, later), is_me_they=later is THEY)

    def naming(self, variable: Variable, first: Noun, later: Noun | None = None) -> Self:
        later = later or (THEY if variable.type is Type.PLAYER else IT)
        return replace(self, names={**self.names, variable: first_then(first, later)})

    @property
    def space(self) -> str:
        """What this game calls a square."""
        words = {board.plan.space for board in (self.model.boards if self.model else ())}
        return "space" if len(words) > 1 else next(iter(words), "square")

    def kind(self, of: Type) -> str:
        return self.space if of is Type.SQUARE else KINDS.get(of, "value")

    def worded(self, call: x.Call, *arguments: str) -> str:
        words = {"square": self.space, "squares": en.plural(self.space)}
        words |= {f"{{{place}}}": argument for place, argument in enumerate(arguments)}
        return re.sub(r"\{\d\}|\bsquares?\b", lambda found: words[found[0]], call.function.words)

    def own(self, text: str) -> str:
        """An author's text, in which an option's name in braces stands for its value."""

        def option(found: re.Match[str]) -> str:
            if not (self.model and (asked := self.model.options.get(found[1]))):
                return found[0]
            value = (self.model.agreed or {}).get(asked.name)
            return asked.by_name[value].label if isinstance(value, str) else f"the {asked.label}"

        return re.sub(r"\{(\w+)\}", option, text)

    def needs_a_name(self, e: x.Each) -> bool:
        """Whether “it” or “they” would have to stand for two things at once."""
        inside = tuple(filter(None, (e.condition, e.value)))
        if e.variable.type is Type.PLAYER and self.is_me_they and any(map(speaks_of_me, inside)):
            return True
        if e.condition and is_interrupted(e.variable, e.condition):
            return True
        return any(isinstance(part, x.Each) and reads(part, e.variable) for part in walk(inside))

    def within(self, e: x.Each, first: Noun) -> Self:
        return self if self.needs_a_name(e) else self.naming(e.variable, first)
