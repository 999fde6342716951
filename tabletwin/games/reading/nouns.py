"""Expressions as nouns. `clauses.Voice` completes this with conditions, which nouns may hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Self

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import ITEM_OF, Expression, Type, Variable
from tabletwin.games.language.model import Board, Card, Dice, Pile, square_name, walk
from tabletwin.games.reading import english as en
from tabletwin.games.reading.english import IT, THEY, YOU, Noun

KINDS = {
    Type.PLAYER: "player",
    Type.CARD: "card",
    Type.SQUARE: "square",
    Type.BOX: "box",
    Type.NUMBER: "number",
}
ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "//": "divided by", "%": "divided by"}
SUMMARIES = {"sum": "total", "max": "highest", "min": "lowest"}

# Somebody may be “every player” at first, and “they” after that.
Mention = Callable[[], Noun]


def first_then(first: Noun, later: Noun) -> Mention:
    return chain([first], repeat(later)).__next__


def name_of(variable: Variable) -> str:
    """A letter or two is no noun, so it only tells things of one kind apart: “the number A”."""
    if len(variable.label) > 2:
        return variable.label
    return f"{KINDS.get(variable.type, 'value')} {variable.label.upper()}"


def number_in(expression: Expression | None) -> int | None:
    match expression:
        case x.Constant(type=Type.NUMBER, value=int(number)):
            return number
    return None


def called(expression: Expression, name: str) -> tuple[Expression, ...]:
    """The arguments, if this is a call of that function."""
    match expression:
        case x.Call(function=function, arguments=arguments) if function.name == name:
            return arguments
    return ()


def reads(expression: Expression, *variables: Variable) -> bool:
    return any(
        isinstance(part, x.Local) and part.variable in variables for part in walk(expression)
    )


def operator_of(e: Expression) -> str:
    return e.operator if isinstance(e, x.Operation) else ""


def is_one_die(e: Expression) -> bool:
    return isinstance(e, x.Place) and isinstance(e.component, Dice) and e.component.count == 1


def is_one_card(e: Expression) -> bool:
    """A pile that is called a card, such as the “shared card”, is spoken of as that card."""
    pile = e.component if isinstance(e, x.Place) else None
    return isinstance(pile, Pile) and en.head_of(pile.label) == "card"


@dataclass(frozen=True)
class Nouns(ABC):
    """How `me` and each variable are spoken of."""

    me: Mention = lambda: YOU
    names: Mapping[Variable, Mention] = field(default_factory=dict)

    @abstractmethod
    def clause(self, e: Expression, *, negated: bool = False) -> str: ...

    def as_me(self, first: Noun, later: Noun = THEY) -> Self:
        return replace(self, me=first_then(first, later))

    def naming(self, variable: Variable, first: Noun, later: Noun | None = None) -> Self:
        later = later or (THEY if variable.type is Type.PLAYER else IT)
        return replace(self, names={**self.names, variable: first_then(first, later)})

    def noun(self, e: Expression) -> Noun:  # noqa: C901
        match e:
            case x.Me():
                return self.me()
            case x.Constant():
                return _constant(e)
            case x.Local(variable=variable):
                mention = self.names.get(variable)
                return mention() if mention else en.the(name_of(variable))
            case x.Place(component=named) | x.Setting(option=named) | x.Meaning(term=named):
                return self._owned(e.owner, named.label)
            case x.Property(of=of, name=name):
                return self._owned(of, name.replace("_", " "))
            case x.Items(items=items):
                return Noun(en.listed(map(self.noun, items)), len(items) > 1)
            case x.Conditional():
                return Noun(self.either(e))
            case x.Operation(operator=operator) if operator in ARITHMETIC:
                return self._arithmetic(e)
            case x.Call() if e.type is not Type.TRUTH:
                return self._result(e)
            case x.Players() | x.Listing() | x.Each():
                return Noun(f"the {self.bare(e)}", plural=True)
        return Noun(f"whether {self.clause(e)}")

    def either(self, e: Expression) -> str:
        if not isinstance(e, x.Conditional):
            return str(self.noun(e))
        then = f"{self.tight(e.then, '+-')} if {self.clause(e.condition)}"
        joint = ", " if isinstance(e.otherwise, x.Conditional) else ", and otherwise "
        return then + joint + self.either(e.otherwise)

    def tight(self, e: Expression, allowed: str = "") -> str:
        """In brackets, where it would otherwise run into what stands beside it."""
        is_arithmetic = isinstance(e, x.Operation) and e.type is Type.NUMBER
        loose = is_arithmetic and operator_of(e) not in f"{allowed}*"
        return f"({self.noun(e)})" if loose or isinstance(e, x.Conditional) else str(self.noun(e))

    def bare(self, e: Expression, *, one: bool = False) -> str:
        """A list without its article, to follow “the”, “every” or a number."""
        form = en.singular if one else en.plural
        match e:
            case x.Players(others=others):
                return form("other player" if others else "player")
            case x.Listing(cards=cards):
                return form(cards.label)
            case x.Each(value=x.Local(variable=item), variable=variable) if item is variable:
                return self.filtered(e, one=one)
            case x.Each():
                return f"{form('value')} of {self._for_each(e)}"
            case x.Meaning(owner=None, term=term) if en.is_plural(term.label):
                return form(term.label)
            case x.Local(variable=variable) if en.is_plural(variable.label):
                return form(variable.label)
            case x.Place(component=Dice(label=label), owner=None):
                return form(label)
            case x.Place(component=Dice()):
                return f"{form('die')} in {self.noun(e)}"
            case x.Call(function=function) if function.words.startswith("the "):
                return form(self._result(e).text.removeprefix("the "))
        kind = form(KINDS.get(ITEM_OF.get(e.type, e.type), "value"))
        return f"{kind} {'in' if isinstance(e, x.Place) else 'among'} {self.noun(e)}"

    def such_that(
        self, things: str, condition: Callable[[Noun], str], *, people: bool, one: bool
    ) -> str:
        """“players who are out”, if the condition is about them, or else “players for whom …”."""
        relative = Noun("who" if people else "that", not one, whose="whose", as_object="whom")
        if (said := condition(relative)).startswith((f"{relative.text} ", "whose ")):
            again = " and their " if people else " and its "
            return f"{things} {said.replace(again, ' and whose ')}"
        if people:
            return f"{things} for whom {condition(THEY)}"
        return f"{things} for which {condition(IT)}"

    def filtered(self, e: x.Each, *, one: bool) -> str:
        """What a “for” goes through."""
        things, condition = self.bare(e.source, one=one), e.condition
        if not condition:
            return things
        people = e.variable.type is Type.PLAYER
        return self.such_that(
            things, lambda it: self.naming(e.variable, it).clause(condition), people=people, one=one
        )

    def _for_each(self, e: x.Each) -> Noun:
        return self.naming(e.variable, Noun(f"each {self.filtered(e, one=True)}")).noun(e.value)

    def _owned(self, owner: Expression | None, label: str) -> Noun:
        noun = en.the(label)
        if owner is None:
            return noun
        whose = self.noun(owner)
        if en.is_long(whose.text):
            return replace(noun, text=f"{noun} of {whose}")
        return replace(noun, text=whose.possessive + noun.text.removeprefix("the"))

    def _arithmetic(self, e: x.Operation) -> Noun:
        if e.type in ITEM_OF:
            return Noun(f"{self.noun(e.left)} and {self.noun(e.right)}", plural=True)
        factor, counted = number_in(e.left), called(e.right, "count")
        if e.operator == "*" and factor and counted:
            return Noun(f"{factor} for each {self.bare(counted[0], one=True)}")
        if e.operator == "*" and factor and 2 <= factor <= 10 and number_in(e.right) is None:
            return Noun(f"{en.times(factor)} {self.tight(e.right)}")
        left, right = self.tight(e.left, "+-" if e.operator in "+-" else ""), self.tight(e.right)
        comma = "," if e.operator in "+-" and " for each " in left else ""
        if e.operator in ("//", "%") and operator_of(e.right) == "*":
            right = f"({right})"
        text = f"{left}{comma} {ARITHMETIC[e.operator]} {right}"
        forms = {"//": f"{text}, rounded down", "%": f"the remainder of {text}"}
        return Noun(forms.get(e.operator, text))

    def _result(self, e: x.Call) -> Noun:  # noqa: C901
        match e.function.name, e.arguments:
            case "count", (x.Call(arguments=(x.Place(component=Board() as board), owner)),):
                pieces = f"{self.noun(owner).possessive} {en.plural(board.piece)}"
                return Noun(f"the number of {pieces} on {en.the(board.label)}")
            case "count", (items,):
                return Noun(f"the number of {self.bare(items)}")
            case "sum", (x.Place() as dice,):
                total = f"the total of {self.noun(dice)}"
                return Noun("the number rolled" if is_one_die(dice) else total)
            case "sum" | "max" | "min" as name, (x.Each() as each,):
                if figure := _figure(each):
                    among = self.filtered(each, one=False)
                    return Noun(f"the {SUMMARIES[name]} {figure} among the {among}")
                return Noun(f"the {SUMMARIES[name]} of {self._for_each(each)}")
            case "with_highest" | "with_lowest" as name, (x.Each() as each, _):
                one, end = self.filtered(each, one=True), name.removeprefix("with_")
                if figure := _figure(each):
                    return Noun(f"the {one} with the {end} {figure}")
                own = THEY if e.type is Type.PLAYER else IT
                measure = self.naming(each.variable, own).noun(each.value)
                return Noun(
                    f"the {one} for {'whom' if own is THEY else 'which'} {measure} is {end}"
                )
            case "left_of" | "right_of" as name, (x.Me(),):
                return Noun(f"the player to {self.me().possessive} {name.removesuffix('_of')}")
            case "showing", (dice, face):
                return Noun(f"the number of {self.bare(dice)} showing {self.noun(face)}")
            case "top", (pile,) if is_one_card(pile):
                return self.noun(pile)
            case "rank", (pile,) if is_one_card(pile):
                return Noun(f"the rank of {self.noun(pile)}")
            case "abs", (x.Operation(operator="-", left=one, right=other),):
                return Noun(f"the difference between {self.tight(one)} and {self.tight(other)}")
            case "square", (_, x.Constant(value=int(column)), x.Constant(value=int(row))):
                return Noun(square_name(column, row))
        return Noun(e.function.words.format(*map(self.tight, e.arguments)), e.type in ITEM_OF)


def _figure(each: x.Each) -> str:
    """“score”, in “p.score for p in players”."""
    match each.value:
        case x.Place(component=named, owner=x.Local() as of) if of.variable is each.variable:
            return named.label
        case x.Meaning(term=term, owner=x.Local() as of) if of.variable is each.variable:
            return term.label
        case x.Property(name=name, of=x.Local() as of) if of.variable is each.variable:
            return name.replace("_", " ")
    return ""


def _constant(e: x.Constant) -> Noun:
    if isinstance(e, x.Rank):
        return Noun(e.label)
    if isinstance(e.value, Card):
        return Noun(en.the(e.value.label).text)
    if e.type is Type.TRUTH:
        return Noun("yes" if e.value else "no")
    if isinstance(text := e.value, str):
        return Noun(f"“{text}”" if any(map(str.isalnum, text)) else text or "blank")
    return Noun("nobody" if e.value is None else str(e.value))
