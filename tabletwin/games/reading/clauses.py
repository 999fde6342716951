"""Conditions as clauses."""

import re
from dataclasses import replace

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import Board, Term, speaks_of_me, walk
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.naming import name_of
from tabletwin.games.reading.nouns import Nouns
from tabletwin.games.reading.shapes import (
    called,
    is_one_card,
    is_one_die,
    number_in,
    reads,
    runs_on,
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


def is_spelled_out(term: Term) -> bool:
    """A condition is told in full wherever it is used, unless it takes things or has a text."""
    return term.meaning.type is Type.TRUTH and not (term.parameters or term.text)


def _core(e: Expression) -> Expression:
    """What is left of a condition without “not” and the names of terms."""
    if isinstance(e, x.Not):
        return _core(e.operand)
    return _core(e.term.meaning) if isinstance(e, x.Meaning) and is_spelled_out(e.term) else e


def _is_joined(e: Expression) -> bool:
    return isinstance(core := _core(e), x.Operation) and core.operator in ("and", "or")


def _trails_off(e: Expression) -> bool:
    """Whether a further “and” or “or” could be taken for a part of it."""
    core = _core(e)
    if isinstance(core, x.Operation) and _is_joined(core):
        parts = operands(core, core.operator)
        return any(map(_is_joined, parts)) or _trails_off(parts[-1])
    of_things = (p for p in walk(core) if isinstance(p, x.Each) and p.type is Type.TRUTHS)
    if any(each.variable.type is not Type.PLAYER for each in of_things):
        return True
    return isinstance(core, x.Conditional) or runs_on(core)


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
            case x.Meaning(term=term) if not is_spelled_out(term):
                return self._termed(e, negated)
            case x.Place(component=flag, owner=None, item=Expression() as item):
                return self.noun(item).does("be", flag.label, negated=negated)
            case x.Place(component=flag, owner=Expression() as owner, item=Expression() as item):
                state = f"{flag.label} for {self.noun(item)}"
                return self.noun(owner).does("be", state, negated=negated)
            case x.Meaning(term=term, owner=owner):
                voice = self.as_me(self.noun(owner)) if owner else self
                return voice.clause(term.meaning, negated=negated)
            case x.Place(component=flag, owner=owner) if owner:
                return self.noun(owner).does("be", flag.label, negated=negated)
            case x.Property(of=of, name=name):
                verb, state = name.replace("_", " ").partition(" ")[::2]
                if verb == "has" and state:
                    return self.noun(of).does("have", state, negated=negated)
                state = name.removeprefix("is_").replace("_", " ")
                return self.noun(of).does("be", state, negated=negated)
            case x.Place(component=flag):
                return statement(flag.label, negated=negated)
            case x.Local(variable=variable):
                return statement(name_of(variable), negated=negated)
            case x.Conditional():
                then, otherwise = (self.clause(c, negated=negated) for c in (e.then, e.otherwise))
                return f"{then} (where {self.clause(e.condition)}), or else {otherwise}"
        assert isinstance(e, x.Call)
        return self._holds(e, negated)

    def _termed(self, e: x.Meaning, negated: bool) -> str:
        label = e.term.label
        if "{" in label or len(e.arguments) > 1:
            said = self.applied(e) + (f", for {self.noun(e.owner)}" if e.owner else "")
            if "{" not in label:
                return statement(label, negated=negated) + said.removeprefix(label)
            return f"it is not so that {said}" if negated else said
        if e.arguments:
            state = f"{label} for {self.noun(e.owner)}" if e.owner else label
            return self.noun(e.arguments[0]).does("be", state, negated=negated)
        if speaks_of_me(e.term.meaning) and not re.search(r" (is|are) ", label):
            return (self.noun(e.owner) if e.owner else self.me()).does("be", label, negated=negated)
        return statement(label, negated=negated)

    def _joined(self, e: x.Operation, negated: bool) -> str:
        word = "and" if (e.operator == "and") != negated else "or"
        parts, idle = operands(e, e.operator), e.operator == "and"
        parts = [part for part in parts if figuring.agreed(part, self.model) is not idle] or parts
        said = []
        for part in parts:
            clause = self.clause(part, negated=negated)
            if _is_joined(part) and len(parts) > 1 and (inner := self._word(part, negated)) != word:
                clause = f"{'either' if inner == 'or' else 'both'} {clause}"
            said.append(f"({clause})" if part is not parts[-1] and _trails_off(part) else clause)
        if any(re.search(" (and|or) ", each) for each in said):
            return f", {word} ".join(said)
        return en.listed(said, word)

    def _word(self, e: Expression, negated: bool) -> str:
        """Whether a joined condition is said with “and” or with “or”."""
        if isinstance(e, x.Not):
            return self._word(e.operand, not negated)
        if isinstance(e, x.Meaning):
            return self._word(e.term.meaning, negated)
        assert isinstance(e, x.Operation)
        return "and" if (e.operator == "and") != negated else "or"

    def _subject(self, e: Expression) -> Noun:
        noun = self.noun(e)
        return (
            Noun(f"({noun.text})", noun.plural)
            if runs_on(e) and " " in noun.text and not isinstance(e, x.Conditional)
            else noun
        )

    def _among(self, item: Expression, items: Expression, negated: bool) -> str:
        subject = self._subject(item)
        if not isinstance(items, x.Items):
            if isinstance(items, x.Place) and items.type is Type.CARDS:
                if isinstance(item, x.Constant):
                    card = en.a(en.lowered(subject.text.removeprefix("the ")))
                    return self.noun(items).does("include", card, negated=negated)
                return subject.does("be", f"in {self.noun(items)}", negated=negated)
            return subject.does("be", f"among {self.noun(items)}", negated=negated)
        return subject.does("be", en.listed(map(self.noun, items.items), "or"), negated=negated)

    def _compared(self, left: Expression, operator: str, right: Expression) -> str:
        number, differs = number_in(right), operator == "!="
        if left.type is Type.TRUTH:
            return self._alike(left, right, differs)
        if (counted := called(left, "count")) and number is not None:
            return self._counted(counted[0], operator, number)
        if (rolled := called(left, "sum")) and is_one_die(rolled[0]) and operator in ("==", "!="):
            return self.noun(rolled[0]).does("show", str(self.noun(right)), negated=differs)
        cards = [*called(left, "rank"), *called(right, "rank")]
        if len(cards) == 2 and all(map(is_one_card, cards)) and operator in HOW_HIGH:
            return self.noun(cards[0]).does("be", f"{HOW_HIGH[operator]} {self.noun(cards[1])}")
        if isinstance(left, x.Property) and (left.name, left.of.type) == ("owner", Type.SQUARE):
            return self._held(left.of, right, differs)
        is_marker = isinstance(left, x.Place) and left.type is Type.PLAYER and not left.item
        if is_marker and isinstance(left, x.Place) and isinstance(right, x.Constant):
            held = en.a(left.component.label) if differs else f"no {left.component.label}"
            return self.noun(left.owner).does("have", held) if left.owner else f"there is {held}"
        if isinstance(left, x.Property) and (left.name, left.of.type) == ("place", Type.FIGURE):
            is_gone = isinstance(right, x.Constant)
            where = "on the map" if is_gone else f"at {self.noun(right)}"
            return self.noun(left.of).does("be", where, negated=differs != is_gone)
        subject = self._subject(left)
        if operator in ("==", "!=") and right.type is Type.NUMBER and number is None:
            return subject.does("equal", self.tight(right, "+-"), negated=differs)
        return subject.does("be", COMPARED[operator] + self.tight(right, "+-"))

    def _alike(self, one: Expression, other: Expression, differs: bool) -> str:
        if isinstance(other, x.Constant):
            return self.clause(one, negated=differs == bool(other.value))
        how_many = "just one" if differs else "both or neither"
        return f"{how_many} of these is so ({self.clause(one)}; {self.clause(other)})"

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
            case x.Meaning(owner=owner, term=term, arguments=()) if owner and en.is_plural(
                term.label
            ):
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
            case "all", (x.Each(value=x.Not(operand=test)) as each,) if (
                each.variable.type is Type.PLAYER
                and self._is_simple(replace(each, value=test), is_any=True)
            ):  # “Every player is not rich” can be read in two ways.
                return self._of_players(replace(each, value=test), True, not negated)
            case "any" | "all" as name, (x.Each() as each,):
                if each.variable.type is Type.PLAYER and self._is_simple(each, name == "any"):
                    return self._of_players(each, name == "any", negated)
                return self._there_is(each, name == "any", negated)
            case "is_empty", (items,) if items.type is Type.FIGURES or not isinstance(
                items, x.Place
            ):
                return self._counted(items, ">" if negated else "==", 0)
            case "is_empty" | "is_full" as name, (thing,):
                return self.noun(thing).does("be", name.removeprefix("is_"), negated=negated)
            case "has_line", (x.Place(component=Board(piece=piece)), length, *player) if (
                length.type is Type.NUMBER
            ):
                line = f"{self._few(length)} {en.plural(piece)} in a line"
                if player:
                    return self.noun(player[0]).does("have", line, negated=negated)
                return f"{'nobody' if negated else 'somebody'} has {line}"
            case "connects", (player, starts, ends):
                chain = f"an unbroken chain from {self.closed(starts)} to {self.noun(ends)}"
                return self.noun(player).does("have", chain, negated=negated)
        said = self.worded(e, *map(self._few, e.arguments))
        return f"it is not so that {said}" if negated else said

    def _few(self, e: Expression) -> str:
        number = number_in(e)
        return self.closed(e) if number is None else en.in_words(number)

    def _is_simple(self, e: x.Each, is_any: bool) -> bool:
        """Whether “a player” or “every player” can stand in the condition where its name does."""
        mentions = sum(isinstance(p, x.Local) and p.variable is e.variable for p in walk(e.value))
        if (
            (mentions > 1 and self.needs_a_name(e))
            or e.condition
            or (is_any and _is_joined(e.value))
        ):
            return False
        test = operands(e.value, "or")[0]
        if isinstance(test, x.Operation) and not reads(test.left, e.variable):
            return test.operator in HOW_HIGH and not is_any
        return not any(isinstance(part, x.Each) for part in walk(e.value))

    def _of_players(self, e: x.Each, is_any: bool, negated: bool) -> str:
        one = self.bare(e.source, one=True)
        if is_any:
            subject, fails = f"no {one}" if negated else en.a(one), False
        else:
            subject, fails = en.a(one) if negated else f"every {one}", negated
        said = self.naming(e.variable, Noun(subject)).clause(e.value, negated=fails)
        return re.sub(rf"^({re.escape(subject)} is [\w ]+? (and|or)) they are ", r"\1 is ", said)

    def _there_is(self, e: x.Each, is_any: bool, negated: bool) -> str:
        """That all are so is that there is none that is not."""

        test = e.value if is_any else x.Not(e.at, Type.TRUTH, e.value)
        if e.condition:
            test = x.Operation(e.at, Type.TRUTH, "and", e.condition, test)
        item = x.Local(e.at, e.variable.type, e.variable)
        one = self.filtered(replace(e, value=item, condition=test), one=True)
        return f"there is {en.a(one) if is_any != negated else f'no {one}'}"
