"""How the table is laid before the steps of the setup."""

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language import model as m
from tabletwin.games.reading import english as en
from tabletwin.games.reading.clauses import Voice, operands, statement
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.nouns import number_in, reads


def exclusion(need: flow.Need) -> str:
    case = Voice().clause(need.condition, negated=True)
    return en.sentence(f"{need.reason}: you cannot play if {case}")


def laying_out(model: m.Model) -> list[str]:
    voice, said, things, empty = Voice(), [], [], []
    for each in model.table.values():
        noun = en.the(each.label)
        if each.per_player:
            noun = Noun(f"each player’s {each.label}", noun.plural)
        match each:
            case m.Counter() if number_in(each.start) == 0:
                empty.append(noun)
            case m.Counter():
                said.append(f"Set {noun} to {voice.either(each.start)}")
            case m.Note(start=text) if text:
                said.append(noun.does("be", f"“{text}”"))
            case m.Marker() if not isinstance(each.start, x.Constant):
                said.append(voice.noun(each.start).does("be", str(noun)))
            case m.Flag(start=True):
                own = f"Each player is {each.label}"
                said.append(own if each.per_player else statement(each.label))
            case m.Pile(cards=cards) if cards:
                said.append(_pile(each, cards))
            case m.Board() | m.Dice() | m.Sheet():
                things.append(noun)
    first = [f"Put out {en.listed(things)}"] if things else []
    last = [f"Set {en.listed(empty)} to 0"] if empty else []
    return [en.sentence(each) for each in (*first, *said, *last)]


def _pile(pile: m.Pile, cards: m.CardSet) -> str:
    if pile.per_player:
        shuffled = "shuffled " if pile.shuffled else ""
        made = f"Each player takes a {shuffled}set of the {cards.label} as their {pile.label}"
    else:
        verb = "Shuffle" if pile.shuffled else "Put out"
        made = f"{verb} the {cards.label} to make {en.the(pile.label)}"
    return made + (_leaving_out(pile, pile.only, cards) if pile.only else "")


def _leaving_out(pile: m.Pile, only: x.Expression, cards: m.CardSet) -> str:
    voice, ways = Voice(), operands(only, "or")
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
