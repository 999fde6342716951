"""Expressions as nouns. `clauses.Voice` completes this with conditions, which nouns may hold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import ITEM_OF, Expression, Type
from tabletwin.games.language.model import (
    Board,
    Card,
    Dice,
    Figures,
    square_name,
)
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring
from tabletwin.games.reading.english import IT, THEY, Noun
from tabletwin.games.reading.naming import KINDS as KINDS
from tabletwin.games.reading.naming import Mention as Mention
from tabletwin.games.reading.naming import Naming, member_of, name_of
from tabletwin.games.reading.naming import first_then as first_then
from tabletwin.games.reading.shapes import (
    PLAIN_LABEL,
    ends_open,
    measured_in,
    runs_on,
    strays,
)
from tabletwin.games.reading.shapes import called as called
from tabletwin.games.reading.shapes import is_one_card as is_one_card
from tabletwin.games.reading.shapes import is_one_die as is_one_die
from tabletwin.games.reading.shapes import number_in as number_in
from tabletwin.games.reading.shapes import operator_of as operator_of
from tabletwin.games.reading.shapes import reads as reads

ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "//": "divided by", "%": "divided by"}
SUMMARIES = {"sum": "total", "max": "highest", "min": "lowest"}


class Nouns(Naming, ABC):
    @abstractmethod
    def clause(self, e: Expression, *, negated: bool = False) -> str: ...

    def noun(self, e: Expression) -> Noun:  # noqa: C901
        if e.type is Type.NUMBER and (number := figuring.agreed(e, self.model)) is not None:
            return Noun(str(number))
        match e:
            case x.Me():
                return self.me()
            case x.Constant():
                return _constant(e)
            case x.Local(variable=variable):
                mention = self.names.get(variable)
                return mention() if mention else en.the(name_of(variable))
            case x.Place(item=Expression() as item):
                if e.owner or item.type in (Type.NUMBER, Type.TEXT):
                    whose = self._owned(e.owner, e.component.label)
                    return replace(whose, text=f"{whose} for {self.tight(item)}")
                return self._owned(item, e.component.label)
            case x.Region(area=area):
                is_a_name = re.fullmatch(r"[A-Z].*|[a-z]\d+", area.label) and not e.owner
                return Noun(area.label) if is_a_name else self._owned(e.owner, area.label)
            case x.Meaning(arguments=(x.Me() | x.Local() as of,), owner=None) if (
                e.type is not Type.TRUTH and (head := PLAIN_LABEL.fullmatch(e.term.label))
            ):
                noun, whose = en.the(head[1]), self.noun(of)
                is_pronoun = bool(whose.whose)
                own = whose.whose + noun.text.removeprefix("the")
                return replace(noun, text=own if is_pronoun else f"{noun} of {whose}")
            case x.Meaning(arguments=(_, *_)) if e.type is not Type.TRUTH:
                return self._owned(e.owner, self.applied(e))
            case x.Place(component=named) | x.Setting(option=named) | x.Meaning(term=named):
                return self._owned(e.owner, named.label)
            case x.Property(of=of, name=name):
                return self._owned(of, name.replace("_", " "))
            case x.Items(items=items):
                return Noun(en.listed(map(self.noun, items)), len(items) > 1)
            case x.Conditional():
                is_settled = figuring.agreed(e.condition, self.model) is not None
                return Noun(self.either(e) if is_settled else f"({self.either(e)})")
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
        if (holds := figuring.agreed(e.condition, self.model)) is not None:
            return self.either(e.then if holds else e.otherwise)
        then = f"{self.tight(e.then, '+-')} if {self.clause(e.condition)}"
        joint = ", " if isinstance(e.otherwise, x.Conditional) else ", and otherwise "
        return then + joint + self.either(e.otherwise)

    def tight(self, e: Expression, allowed: str = "") -> str:
        """In brackets, where it would otherwise run into what stands beside it."""
        is_arithmetic = isinstance(e, x.Operation) and e.type is Type.NUMBER
        loose = is_arithmetic and operator_of(e) not in f"{allowed}*"
        said = str(self.noun(e))
        return f"({said})" if loose and " " in said else said

    def closed(self, e: Expression, allowed: str = "") -> str:
        """Like `tight`, for where more words follow."""
        said = self.tight(e, allowed)
        is_open = runs_on(e) and " " in said and not _is_bracketed(said)
        return f"({said})" if is_open else said

    def applied(self, e: x.Meaning) -> str:
        """A term's label with what it is given: where it has their names in braces, or after it."""
        given = {
            p.name: self.closed(a) for p, a in zip(e.term.parameters, e.arguments, strict=True)
        }
        placed = re.findall(r"\{(\w+)\}", e.term.label)
        label = re.sub(r"\{(\w+)\}", lambda found: given.get(found[1], found[0]), e.term.label)
        rest = en.listed(said for name, said in given.items() if name not in placed)
        return f"{label} {'for' if placed else 'of'} {rest}" if rest else label

    def bare(self, e: Expression, *, one: bool = False) -> str:  # noqa: C901
        """A list without its article, to follow “the”, “every” or a number."""
        form = en.singular if one else en.plural
        match e:
            case x.Players(others=others):
                return form("other player" if others else "player")
            case x.Listing(cards=cards):
                is_of_many = en.is_plural(cards.label)
                return form(cards.label if is_of_many else member_of(cards, cards.label))
            case x.Each(is_nested=True, value=x.Each() as inner):
                return self._of_each(e, inner, one=one)
            case x.Each(value=x.Local(variable=item), variable=variable) if item is variable:
                return self.filtered(e, one=one)
            case x.Each() if figure := measured_in(e):
                return f"{form(figure)} of the {self.filtered(e, one=False)}"
            case x.Each():
                return f"{form(self.kind(e.value.type))} given, {self._for_each(e, 'by')}"
            case x.Place(component=Figures(label=label), owner=None):
                return form(label) if en.is_plural(label) else f"{form('figure')} of the {label}"
            case x.Call(arguments=(figures, place)) if e.function.name == "at":
                return f"{self.bare(figures, one=one)} at {self.noun(place)}"
            case x.Region(owner=None, area=area) if en.is_plural(area.label):
                return form(area.label)
            case x.Meaning(owner=None, arguments=(), term=term) if en.is_plural(term.label):
                return form(term.label)
            case x.Local(variable=variable) if en.is_plural(variable.label):
                return form(variable.label)
            case x.Place(component=Dice(label=label), owner=None):
                return form(label)
            case x.Place(component=Dice()):
                return f"{form('die')} in {self.noun(e)}"
            case x.Call(function=function) if function.words.startswith("the "):
                return form(self._result(e).text.removeprefix("the "))
        kind = form(self.kind(ITEM_OF.get(e.type, e.type)))
        is_of_piles = e.type is Type.CARDS and operator_of(e) == "+"
        word = "in" if isinstance(e, x.Place) or is_of_piles else "among"
        word = "of" if isinstance(e, x.Region) else word
        return f"{kind} {word} {self.noun(e)}"

    def _of_each(self, e: x.Each, inner: x.Each, *, one: bool) -> str:
        """The items of a nested “for”."""
        only_its_list = not any(reads(p, e.variable) for p in (inner.condition, inner.value) if p)
        if only_its_list and reads(inner.source, e.variable) and not e.condition:
            each = Noun(f"each {self.bare(e.source, one=True)}")
            return self.naming(e.variable, each).bare(inner, one=one)
        return f"{self.bare(inner, one=one)}, taken for each {self.filtered(e, one=True)}"

    def such_that(
        self, things: str, condition: Callable[[Noun], str], *, people: bool, one: bool
    ) -> str:
        """“players who are out”, if the condition is about them, or else “players for whom …”."""
        relative = Noun("who" if people else "that", not one, whose="whose", as_object="whom")
        if (said := condition(relative)).startswith((f"{relative.text} ", "whose ")):
            if not re.search(r" (whose|who|that|which|whom|either) ", said):
                whose, who = ("their", "they") if people else ("its", "it")
                said = re.sub(f" (and|or) {whose} ", r" \1 whose ", said)
                if relative.plural == people:
                    said = re.sub(f" (and|or) {who} ", rf" \1 {relative.text} ", said)
                elif people:
                    said = re.sub(" (and|or) they are ", r" \1 who is ", said)
            return f"{things} {said}"
        if people:
            return f"{things} for whom {condition(THEY)}"
        return f"{things} for which {condition(IT)}"

    def filtered(self, e: x.Each, *, one: bool) -> str:
        """What a “for” goes through."""
        things, condition = self.bare(e.source, one=one), e.condition
        if isinstance(e.source, x.Each) and condition and runs_on(e.source):
            kind = self.kind(e.variable.type)
            things = f"{kind if one else en.plural(kind)} among {self.closed(e.source)}"
        if self.needs_a_name(e):
            things += f" (call {'it' if one else 'each'} {en.the(name_of(e.variable))})"
        if not condition:
            return things
        people = e.variable.type is Type.PLAYER
        if strays(condition, lambda last: reads(last, e.variable)):
            said = self.within(e, THEY if people else IT).clause(condition)
            return f"{things} for {'whom' if people else 'which'} ({said})"
        return self.such_that(
            things, lambda it: self.within(e, it).clause(condition), people=people, one=one
        )

    def _for_each(self, e: x.Each, word: str) -> str:
        """“for each card, of its rank”. The comma ends whatever is said of the card."""
        voice, lists = self, []
        while True:
            lists.append(f"each {voice.filtered(e, one=True)}")
            voice = voice.within(e, THEY if e.variable.type is Type.PLAYER else IT)
            if not (e.is_nested and isinstance(e.value, x.Each)):
                return f"for {' and '.join(lists)}, {word} {voice.tight(e.value)}"
            e = e.value

    def _owned(self, owner: Expression | None, label: str) -> Noun:
        noun = en.the(label)
        if owner is None:
            return noun
        whose = self.noun(owner)
        if en.is_long(whose.text) or "(" in whose.text:
            return replace(noun, text=f"{noun} of {whose}")
        return replace(noun, text=whose.possessive + noun.text.removeprefix("the"))

    def _arithmetic(self, e: x.Operation) -> Noun:
        if e.type in ITEM_OF:
            return Noun(f"{self.closed(e.left)} and {self.noun(e.right)}", plural=True)
        factor, counted = number_in(e.left), called(e.right, "count")
        if e.operator == "*" and factor and counted:
            return Noun(f"{factor} for each {self.bare(counted[0], one=True)}")
        if e.operator == "*" and factor and 2 <= factor <= 10 and number_in(e.right) is None:
            return Noun(f"{en.times(factor)} {self.tight(e.right)}")
        is_sum = e.operator in "+-"
        left = (self.closed if ends_open(e.left, is_sum) else self.tight)(
            e.left, "+-" if is_sum else ""
        )
        right = self.tight(e.right)
        comma = "," if e.operator in "+-" and " for each " in left else ""
        if e.operator in ("//", "%") and operator_of(e.right) == "*":
            right = f"({right})"
        text = f"{left}{comma} {ARITHMETIC[e.operator]} {right}"
        forms = {"//": f"{text}, rounded down", "%": f"the remainder of {text}"}
        return Noun(forms.get(e.operator, text))

    def _result(self, e: x.Call) -> Noun:  # noqa: C901
        match e.function.name, e.arguments:
            case "count", (
                x.Call(
                    arguments=(x.Place(component=Board() as board, owner=None), owner),
                    type=Type.SQUARES,
                ),
            ):
                pieces = f"{self.noun(owner).possessive} {en.plural(board.piece)}"
                return Noun(f"the number of {pieces} on {en.the(board.label)}")
            case "count", (items,):
                return Noun(f"the number of {self.bare(items)}")
            case "sum", (x.Place() as dice,):
                total = f"the total of {self.noun(dice)}"
                return Noun("the number rolled" if is_one_die(dice) else total)
            case "sum" | "max" | "min" as name, (x.Each() as each,):
                if figure := measured_in(each):
                    among = self.filtered(each, one=False)
                    return Noun(f"the {SUMMARIES[name]} {figure} among the {among}")
                return Noun(f"the {SUMMARIES[name]}, {self._for_each(each, 'of')}")
            case "with_highest" | "with_lowest" as name, (x.Each(is_nested=False) as each, _):
                one, end = self.filtered(each, one=True), name.removeprefix("with_")
                if figure := measured_in(each):
                    return Noun(f"the {one} with the {end} {figure}")
                own = THEY if e.type is Type.PLAYER else IT
                measure = self.within(each, own).closed(each.value)
                which = (
                    f"{', and' if each.condition else ''} for {'whom' if own is THEY else 'which'}"
                )
                return Noun(f"the {one}{which} {measure} is {end}")
            case "player", (number,) if number_in(number) is None:
                return Noun(f"the player whose number is {self.tight(number)}")
            case "at", _:
                return Noun(f"the {self.bare(e)}", plural=True)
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
            case "square", (board, across, up):
                where = f"whose column is {self.closed(across)} and whose row is {self.tight(up)}"
                return Noun(f"the {self.space} of {self.noun(board)} {where}")
        *first, last = e.arguments
        return Noun(self.worded(e, *map(self.closed, first), self.tight(last)), e.type in ITEM_OF)


def _is_bracketed(said: str) -> bool:
    depths = accumulate((letter == "(") - (letter == ")") for letter in said[:-1])
    return said.startswith("(") and all(depths)


def _constant(e: x.Constant) -> Noun:
    if isinstance(e, x.Rank):
        return Noun(e.label)
    if isinstance(e.value, Card):
        return Noun(en.the(e.value.label).text)
    if e.type is Type.TRUTH:
        return Noun("yes" if e.value else "no")
    if isinstance(text := e.value, str):
        return Noun(f"“{text}”" if any(map(str.isalnum, text)) else text or "blank")
    if e.value is None:
        return Noun("nobody" if e.type is Type.PLAYER else "missing")
    return Noun(str(e.value))
