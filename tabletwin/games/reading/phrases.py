"""Expressions in English: things as nouns, and conditions as clauses."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

from ..language import expressions as x
from ..language.expressions import ITEM_OF, Expression, Type, Variable
from ..language.model import Board, Card, Dice
from . import english as en
from .english import IT, THEY, YOU, Noun

KINDS = {
    Type.PLAYER: "player",
    Type.CARD: "card",
    Type.SQUARE: "square",
    Type.BOX: "box",
    Type.NUMBER: "number",
}
COMPARED = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
HOW_MANY = {**COMPARED, "==": "exactly ", "!=": "not exactly ", "<": "fewer than "}
ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "//": "divided by", "%": "divided by"}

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


def called(expression: Expression, *names: str) -> tuple[Expression, ...]:
    """The arguments, if this is a call of one of these functions."""
    return (
        expression.arguments
        if isinstance(expression, x.Call) and expression.function.name in names
        else ()
    )


@dataclass(frozen=True)
class Voice:
    """How `me` and each variable are spoken of."""

    me: Mention = lambda: YOU
    names: Mapping[Variable, Mention] = field(default_factory=dict)

    def as_me(self, first: Noun, later: Noun = THEY) -> Voice:
        return replace(self, me=first_then(first, later))

    def naming(self, variable: Variable, first: Noun) -> Voice:
        later = THEY if variable.type is Type.PLAYER else IT
        return replace(self, names={**self.names, variable: first_then(first, later)})

    def noun(self, e: Expression) -> Noun:  # noqa: C901
        match e:
            case x.Me():
                return self.me()
            case x.Constant():
                return _constant(e)
            case x.Local(variable=variable):
                return (
                    self.names[variable]() if variable in self.names else en.the(name_of(variable))
                )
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
        then = f"{self._tight(e.then, '+-')} if {self.clause(e.condition)}"
        joint = ", " if isinstance(e.otherwise, x.Conditional) else ", and otherwise "
        return then + joint + self.either(e.otherwise)

    def bare(self, e: Expression, *, one: bool = False) -> str:
        """A list without its article, to follow “the”, “every” or a number."""
        form = en.singular if one else en.plural
        match e:
            case x.Players(others=others):
                return form("other player" if others else "player")
            case x.Listing(cards=cards):
                return form(cards.label)
            case x.Each(value=x.Local(variable=item), variable=variable) if item is variable:
                return self._filtered(e, one)
            case x.Each():
                value = self.naming(e.variable, Noun(f"each {self._filtered(e, True)}")).noun(
                    e.value
                )
                return f"{form('value')} of {value}"
            case x.Meaning(owner=None, term=term) if en.is_plural(term.label):
                return form(term.label)
            case x.Local(variable=variable) if en.is_plural(variable.label):
                return form(variable.label)
            case x.Place(component=Dice(label=label), owner=None):
                return form(label)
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
            return f"{things} {said}"
        again = Noun(f"that {things.split()[0]}") if one else Noun("each")
        return (
            f"{things} for {'whom' if people else 'which'} {condition(THEY if people else again)}"
        )

    def _filtered(self, e: x.Each, one: bool) -> str:
        things, condition = self.bare(e.source, one=one), e.condition
        if not condition:
            return things
        people = e.variable.type is Type.PLAYER
        return self.such_that(
            things, lambda it: self.naming(e.variable, it).clause(condition), people=people, one=one
        )

    def _owned(self, owner: Expression | None, label: str) -> Noun:
        noun = en.the(label)
        if isinstance(owner, x.Call) and owner.function.name != "player":
            return replace(noun, text=f"{noun} of {self.noun(owner)}")
        return replace(noun, text=self.noun(owner).possessive + noun.text[3:]) if owner else noun

    def _tight(self, e: Expression, allowed: str = "") -> str:
        """In brackets, where it would otherwise run into what stands beside it."""
        loose = (
            isinstance(e, x.Operation) and e.operator not in allowed + "*" and e.type is Type.NUMBER
        )
        return f"({self.noun(e)})" if loose or isinstance(e, x.Conditional) else str(self.noun(e))

    def _arithmetic(self, e: x.Operation) -> Noun:
        if e.type in ITEM_OF:
            return Noun(f"{self.noun(e.left)} and {self.noun(e.right)}", plural=True)
        factor, counted = number_in(e.left), called(e.right, "count")
        if e.operator == "*" and factor and counted:
            return Noun(f"{factor} for each {self.bare(counted[0], one=True)}")
        if e.operator == "*" and factor == 2:
            return Noun(f"twice {self._tight(e.right)}")
        left = self._tight(e.left, "+-" if e.operator in "+-" else "")
        comma = "," if e.operator in "+-" and " for each " in left else ""
        right = self._tight(e.right)
        if (
            e.operator in ("//", "%")
            and isinstance(e.right, x.Operation)
            and e.right.operator == "*"
        ):
            right = f"({right})"
        text = f"{left}{comma} {ARITHMETIC[e.operator]} {right}"
        forms = {"//": f"{text}, rounded down", "%": f"the remainder of {text}"}
        return Noun(forms.get(e.operator, text))

    def _result(self, e: x.Call) -> Noun:
        name, first = e.function.name, e.arguments[0]
        if name == "count":
            return Noun(f"the number of {self.bare(first)}")
        if name == "sum" and isinstance(first, x.Place):
            return Noun(
                "the number rolled" if _is_one_die(first) else f"the total of {self.noun(first)}"
            )
        if (
            name in ("sum", "max", "min")
            and isinstance(first, x.Each)
            and first.value.type is Type.NUMBER
        ):
            extreme = {"sum": "total", "max": "highest", "min": "lowest"}[name]
            value = self.naming(first.variable, Noun("", whose="\0")).noun(first.value).text
            if value.startswith("\0") and isinstance(first.value, x.Place | x.Meaning | x.Property):
                return Noun(f"the {extreme}{value[1:]} among the {self._filtered(first, False)}")
            each = self.naming(first.variable, Noun(f"each {self._filtered(first, True)}"))
            return Noun(f"the {extreme} of {each.noun(first.value)}")
        if name in ("left_of", "right_of") and isinstance(first, x.Me):
            return Noun(f"the player to {self.me().possessive} {name.removesuffix('_of')}")
        if name == "showing":
            return Noun(f"the number of {self.bare(first)} showing {self.noun(e.arguments[1])}")
        return Noun(e.function.words.format(*map(self._tight, e.arguments)), e.type in ITEM_OF)

    def clause(self, e: Expression, *, negated: bool = False) -> str:  # noqa: C901
        match e:
            case x.Not(operand=operand):
                return self.clause(operand, negated=not negated)
            case x.Constant(value=value):
                return "this always holds" if bool(value) != negated else "this never holds"
            case x.Operation(operator="and" | "or"):
                return self._joined(e, negated)
            case x.Operation(operator="in" | "not in"):
                subject = self.noun(e.left)
                return subject.does(
                    "be", f"among {self.noun(e.right)}", negated=negated == (e.operator == "in")
                )
            case x.Operation():
                return self._compared(
                    e.left, OPPOSITE[e.operator] if negated else e.operator, e.right
                )
            case x.Meaning(term=term, owner=owner):
                voice = self.as_me(self.noun(owner)) if owner else self
                return voice.clause(term.meaning, negated=negated)
            case x.Place(component=flag, owner=owner) if owner:
                return self.noun(owner).does("be", flag.label, negated=negated)
            case x.Property(of=of, name=name):
                return self.noun(of).does("be", name.replace("_", " "), negated=negated)
            case x.Place(component=flag):
                return statement(flag.label, negated=negated)
            case x.Local(variable=variable):
                return statement(name_of(variable), negated=negated)
            case x.Conditional():
                then, otherwise = (
                    self.clause(each, negated=negated) for each in (e.then, e.otherwise)
                )
                return f"{then} (where {self.clause(e.condition)}), or else {otherwise}"
            case x.Call():
                return self._holds(e, negated)
        return self.noun(e).does("be", "chosen", negated=negated)

    def _joined(self, e: x.Operation, negated: bool) -> str:
        def parts(each: Expression) -> list[Expression]:
            if isinstance(each, x.Operation) and each.operator == e.operator:
                return [*parts(each.left), *parts(each.right)]
            return [each]

        word = "and" if (e.operator == "and") != negated else "or"
        said = []
        for part in parts(e):
            is_mixed = isinstance(part, x.Operation) and part.operator in ("and", "or")
            lead = ("either " if word == "and" else "both ") if is_mixed else ""
            said.append(lead + self.clause(part, negated=negated))
        if len(said) == 2 and any(re.search(" (and|or) ", each) for each in said):
            return f", {word} ".join(said)
        return en.listed(said, word)

    def _compared(self, left: Expression, operator: str, right: Expression) -> str:
        number = number_in(right)
        if (counted := called(left, "count")) and number is not None:
            amount = HOW_MANY[operator] * bool(number or operator != "==") + en.in_words(number)
            if number == 0 and operator in (">", "!="):
                amount, number = "at least one", 1
            things = self.bare(counted[0], one=number == 1)
            return f"there {'is' if number == 1 else 'are'} {amount} {things}"
        if (rolled := called(left, "sum")) and _is_one_die(rolled[0]) and operator in ("==", "!="):
            return self.noun(rolled[0]).does(
                "show", str(self.noun(right)), negated=operator == "!="
            )
        subject = self.noun(left)
        if operator in ("==", "!=") and right.type is Type.NUMBER and number is None:
            return subject.does("equal", self._tight(right, "+-"), negated=operator == "!=")
        return subject.does("be", COMPARED[operator] + self._tight(right, "+-"))

    def _holds(self, e: x.Call, negated: bool) -> str:
        name, first = e.function.name, e.arguments[0]
        if name in ("any", "all") and isinstance(first, x.Each):
            # “A card in your hand’s rank” will not do.
            if first.variable.type is not Type.PLAYER:
                return self._there_is(first, name == "any", negated)
            one = self._filtered(first, True)
            some = {"any": (en.a(one), f"no {one}"), "all": (f"every {one}", en.a(one))}[name][
                negated
            ]
            voice = self.naming(first.variable, Noun(some))
            return voice.clause(first.value, negated=negated and name == "all")
        if name in ("is_empty", "is_full"):
            return self.noun(first).does("be", name.removeprefix("is_"), negated=negated)
        if name == "has_line":
            assert isinstance(first, x.Place)
            board = first.component
            assert isinstance(board, Board)
            line = f"{self.noun(e.arguments[1])} {en.plural(board.piece)} in a line"
            if len(e.arguments) == 2:
                return f"{'nobody' if negated else 'somebody'} has {line}"
            return self.noun(e.arguments[2]).does("have", line, negated=negated)
        said = e.function.words.format(*map(self._tight, e.arguments))
        return f"it is not so that {said}" if negated else said

    def _there_is(self, e: x.Each, is_any: bool, negated: bool) -> str:
        """That all are so is that there is none that is not."""

        def condition(it: Noun) -> str:
            return self.naming(e.variable, it).clause(e.value, negated=not is_any)

        one = self.such_that(self._filtered(e, True), condition, people=False, one=True)
        return f"there is {en.a(one) if is_any != negated else f'no {one}'}"


def statement(label: str, *, negated: bool = False) -> str:
    """A flag's label is a sentence, or else just the name of a state."""
    if not re.search(r" (is|are) ", label):
        return f"“{label}” {'does not hold' if negated else 'holds'}"
    return re.sub(r" (is|are) ", r" \1 not ", label, count=1) if negated else label


def _constant(e: x.Constant) -> Noun:
    if isinstance(e.value, Card):
        return Noun(en.the(e.value.label).text)
    if e.type is Type.TRUTH:
        return Noun("yes" if e.value else "no")
    if e.type is Type.TEXT:
        return Noun(f"“{e.value}”")
    return Noun("nobody" if e.value is None else str(e.value))


def _is_one_die(e: Expression) -> bool:
    return isinstance(e, x.Place) and isinstance(e.component, Dice) and e.component.count == 1
