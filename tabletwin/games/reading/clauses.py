"""Conditions as clauses."""

import re

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import Board
from tabletwin.games.reading import english as en
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.nouns import (
    Nouns,
    called,
    is_one_card,
    is_one_die,
    name_of,
    number_in,
    operator_of,
)

COMPARED = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}
HOW_MANY = {**COMPARED, "==": "exactly ", "!=": "not exactly ", "<": "fewer than "}
HOW_HIGH = {"<": "lower than", "<=": "no higher than", ">": "higher than", ">=": "no lower than"}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def statement(label: str, *, negated: bool = False) -> str:
    """A flag's label is a sentence, or else just the name of a state."""
    if not re.search(r" (is|are) ", label):
        return f"“{label}” {'does not hold' if negated else 'holds'}"
    return re.sub(r" (is|are) ", r" \1 not ", label, count=1) if negated else label


def operands(e: Expression, operator: str) -> list[Expression]:
    """The conditions that one “and”, or one “or”, strings together."""
    if isinstance(e, x.Operation) and e.operator == operator:
        return [*operands(e.left, operator), *operands(e.right, operator)]
    return [e]


class Voice(Nouns):
    def clause(self, e: Expression, *, negated: bool = False) -> str:  # noqa: C901
        match e:
            case x.Not(operand=operand):
                return self.clause(operand, negated=not negated)
            case x.Constant(value=value):
                return "this always holds" if bool(value) != negated else "this never holds"
            case x.Operation(operator="and" | "or"):
                return self._joined(e, negated)
            case x.Operation(operator="in" | "not in"):
                return self._among(e.left, e.right, negated == (e.operator == "in"))
            case x.Operation(operator=operator):
                return self._compared(e.left, OPPOSITE[operator] if negated else operator, e.right)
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
                then, otherwise = (self.clause(c, negated=negated) for c in (e.then, e.otherwise))
                return f"{then} (where {self.clause(e.condition)}), or else {otherwise}"
        assert isinstance(e, x.Call)
        return self._holds(e, negated)

    def _joined(self, e: x.Operation, negated: bool) -> str:
        word = "and" if (e.operator == "and") != negated else "or"
        said = []
        for part in operands(e, e.operator):
            is_mixed = operator_of(part) in ("and", "or")
            lead = ("either " if word == "and" else "both ") if is_mixed else ""
            said.append(lead + self.clause(part, negated=negated))
        if any(re.search(" (and|or) ", each) for each in said):
            return f", {word} ".join(said)
        return en.listed(said, word)

    def _among(self, item: Expression, items: Expression, negated: bool) -> str:
        subject = self.noun(item)
        if not isinstance(items, x.Items):
            return subject.does("be", f"among {self.noun(items)}", negated=negated)
        return subject.does("be", en.listed(map(self.noun, items.items), "or"), negated=negated)

    def _compared(self, left: Expression, operator: str, right: Expression) -> str:
        number, differs = number_in(right), operator == "!="
        if (counted := called(left, "count")) and number is not None:
            return self._counted(counted[0], operator, number)
        if (rolled := called(left, "sum")) and is_one_die(rolled[0]) and operator in ("==", "!="):
            return self.noun(rolled[0]).does("show", str(self.noun(right)), negated=differs)
        cards = [*called(left, "rank"), *called(right, "rank")]
        if len(cards) == 2 and all(map(is_one_card, cards)) and operator in HOW_HIGH:
            return self.noun(cards[0]).does("be", f"{HOW_HIGH[operator]} {self.noun(cards[1])}")
        if isinstance(left, x.Property) and left.name == "owner" and left.type is Type.PLAYER:
            return self._held(left.of, right, differs)
        if isinstance(left, x.Place) and isinstance(right, x.Constant) and right.value is None:
            held = en.a(left.component.label) if differs else f"no {left.component.label}"
            return self.noun(left.owner).does("have", held) if left.owner else f"there is {held}"
        subject = self.noun(left)
        if operator in ("==", "!=") and right.type is Type.NUMBER and number is None:
            return subject.does("equal", self.tight(right, "+-"), negated=differs)
        return subject.does("be", COMPARED[operator] + self.tight(right, "+-"))

    def _counted(self, items: Expression, operator: str, number: int) -> str:
        amount = HOW_MANY[operator] + en.in_words(number)
        if number == 0 and operator in (">", "!="):
            amount, number = "at least one", 1
        elif number == 0 and operator in ("==", "<="):
            amount = "no"
        elif (operator, number) == ("<=", 1):
            amount = "no more than one"
        form = en.singular if number == 1 else en.plural
        match items:
            case x.Meaning(owner=owner, term=term) if owner and en.is_plural(term.label):
                return self.noun(owner).does("have", f"{amount} {form(term.label)}")
            case x.Call(arguments=(x.Place(component=Board(piece=piece)) as board, owner)):
                pieces = f"{amount} {form(piece)} on {self.noun(board)}"
                return self.noun(owner).does("have", pieces)
        things = self.bare(items, one=number == 1)
        return f"there {'is' if number == 1 else 'are'} {amount} {things}"

    def _held(self, square: Expression, player: Expression, negated: bool) -> str:
        subject = self.noun(square)
        if isinstance(player, x.Constant):
            return subject.does("be", "empty", negated=negated)
        return subject.does("hold", f"{self.noun(player).possessive} piece", negated=negated)

    def _holds(self, e: x.Call, negated: bool) -> str:
        match e.function.name, e.arguments:
            case "any" | "all" as name, (x.Each() as each,):
                if each.variable.type is Type.PLAYER:
                    return self._of_players(each, name == "any", negated)
                return self._there_is(each, name == "any", negated)
            case "is_empty", (items,) if not isinstance(items, x.Place):
                return self._counted(items, ">" if negated else "==", 0)
            case "is_empty" | "is_full" as name, (thing,):
                return self.noun(thing).does("be", name.removeprefix("is_"), negated=negated)
            case "has_line", (x.Place(component=Board(piece=piece)), length, *player):
                line = f"{self._few(length)} {en.plural(piece)} in a line"
                if player:
                    return self.noun(player[0]).does("have", line, negated=negated)
                return f"{'nobody' if negated else 'somebody'} has {line}"
        said = e.function.words.format(*map(self._few, e.arguments))
        return f"it is not so that {said}" if negated else said

    def _few(self, e: Expression) -> str:
        number = number_in(e)
        return self.tight(e) if number is None else en.in_words(number)

    def _of_players(self, e: x.Each, is_any: bool, negated: bool) -> str:
        one = self.filtered(e, one=True)
        if is_any:
            subject, fails = f"no {one}" if negated else en.a(one), False
        else:
            subject, fails = en.a(one) if negated else f"every {one}", negated
        return self.naming(e.variable, Noun(subject)).clause(e.value, negated=fails)

    def _there_is(self, e: x.Each, is_any: bool, negated: bool) -> str:
        """That all are so is that there is none that is not."""

        def condition(it: Noun) -> str:
            return self.naming(e.variable, it).clause(e.value, negated=not is_any)

        one = self.such_that(self.filtered(e, one=True), condition, people=False, one=True)
        return f"there is {en.a(one) if is_any != negated else f'no {one}'}"
