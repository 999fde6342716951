"""How the table is laid before the steps of the setup."""

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language import model as m
from tabletwin.games.language.expressions import Type
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring, maps
from tabletwin.games.reading.clauses import Voice, operands, statement
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.naming import item_of
from tabletwin.games.reading.shapes import number_in, reads
from tabletwin.games.reading.telling import is_bookkeeping


def exclusion(need: flow.Need) -> str:
    case = Voice().clause(need.condition, negated=True)
    return en.sentence(f"{need.reason}: you cannot play if {case}")


def laying_out(model: m.Model) -> list[str]:
    return [text for text, _ in with_tables(model)]


def with_tables(model: m.Model) -> list[tuple[str, figuring.Table]]:
    """Each sentence, with the table that it points to if it has one."""
    told = [each for each in model.table.values() if not is_bookkeeping(each.name, model)]
    things = [_called(each, model) for each in told if isinstance(each, m.Board | m.Dice | m.Sheet)]
    counters = [each for each in told if isinstance(each, m.Counter)]
    empty = [each for each in counters if number_in(each.start) == 0]
    said: list[tuple[str, figuring.Table]] = (
        [(f"Put out {en.listed(things)}", ())] if things else []
    )
    for each in (each for each in told if each not in empty):
        start = each.start if isinstance(each, m.Counter) else None
        if start and (table := figuring.table_of(start, each.label, model)):
            said.append((f"Set {_called(each, model)} by this table", table))
        else:
            said.append((_laid(each, model), ()))
    zeros = [
        _called(each, model)
        for each in empty
        if not (each.per and each.per.variable.type is Type.FIGURE)
    ]
    said.append((f"Set {en.listed(zeros)} to 0" if zeros else "", ()))
    return [(en.sentence(text), table) for text, table in said if text]


def _called(component: m.Component, model: m.Model) -> Noun:
    noun = en.the(component.label)
    if component.per_player:
        noun = Noun(f"each player’s {component.label}", noun.plural)
    if component.per:
        noun = Noun(f"{noun} for each {item_of(component.per, model)}", noun.plural)
    return noun


def _laid(each: m.Component, model: m.Model) -> str:
    voice, noun = Voice(model=model).as_me(en.THEY), _called(each, model)
    if each.per:
        item = Noun(f"that {item_of(each.per, model)}")
        voice = voice.naming(each.per.variable, item, item)
    match each:
        case m.Counter():
            return f"Set {noun} to {voice.either(each.start)}"
        case m.Note(start=text) if text:
            return noun.does("be", f"“{text}”")
        case m.Marker() if not isinstance(each.start, x.Constant):
            return voice.noun(each.start).does("be", str(noun))
        case m.Flag(start=True) if each.is_owned or each.per:
            return f"Each {item_of(each.per, model) if each.per else 'player'} is {each.label}"
        case m.Flag(start=True):
            return statement(each.label)
        case m.Pile(cards=cards) if cards:
            return _pile(each, cards, voice, model)
        case m.Board():
            return maps.starting_position(each, model)
        case m.Figures(start=start) if start:
            return f"Put {noun} on {voice.noun(start)}"
    return ""


def _pile(pile: m.Pile, cards: m.CardSet, voice: Voice, model: m.Model) -> str:
    match pile.only, pile.per:
        case x.Operation(operator="==", left=x.Local(), right=x.Local()), m.Per():
            return f"Sort the {cards.label} by kind to make {_called(pile, model)}"
    if pile.per_player:
        shuffled = "shuffled " if pile.shuffled else ""
        made = f"Each player takes a {shuffled}set of the {cards.label} as their {pile.label}"
    else:
        verb = "Shuffle" if pile.shuffled else "Put out"
        made = f"{verb} the {cards.label} to make {_called(pile, model)}"
    return made + (_leaving_out(pile, pile.only, cards, voice) if pile.only else "")


def _leaving_out(pile: m.Pile, only: x.Expression, cards: m.CardSet, voice: Voice) -> str:
    ways = operands(only, "or")
    if any(figuring.agreed(way, voice.model) for way in ways):
        return ""
    ways = [way for way in ways if figuring.agreed(way, voice.model) is None]
    of_cards = [way for way in ways if reads(way, pile.variable)]
    when = en.listed(voice.clause(way, negated=True) for way in ways if way not in of_cards)

    def fails(it: Noun) -> str:
        naming = voice.naming(pile.variable, it)
        return en.listed(naming.clause(way, negated=True) for way in of_cards)

    which = voice.such_that("any card", fails, people=False, one=True) if of_cards else "them all"
    first, is_named = cards.cards[0], any(isinstance(part, x.Rank) for part in m.walk(only))
    if first.rank_label and not (first.rank_label.isdecimal() or is_named):
        which += f" ({first.rank_label} counts as {first.properties['rank']})"
    return f". If {when}, leave out {which}" if when else f", leaving out {which}"
