"""“On the table”: what lies where, who sees it, and how it is laid out at first."""

import re
from collections.abc import Iterator

from ..language import expressions as x
from ..language import flow
from ..language import model as m
from . import english as en
from .english import Noun
from .marks import everything_in
from .phrases import Voice, number_in, statement

SEEN = {"everyone": "", "owner": "Only its owner may see it", "nobody": "Nobody may see it"}
LYING = {"everyone": "face up", "owner": "seen by its owner alone", "nobody": "face down"}
POKER = (
    "From best to worst: straight flush, four of a kind, full house, flush, straight, three of a "
    "kind, two pairs, one pair, high card. Between hands of one kind, the higher ranks win."
)


def describe(component: m.Component, model: m.Model) -> str:
    voice, own = Voice(), component.per_player

    def thing(what: str) -> str:
        return f"Each player has {what}" if own else what

    match component:
        case m.Counter(least=least, most=most):
            limits = [least and f"below {voice.noun(least)}", most and f"above {voice.noun(most)}"]
            never = ", or ".join(limit for limit in limits if isinstance(limit, str))
            said = [
                thing("a running count" if own else "a running count that all share"),
                never and f"It never goes {never}",
            ]
        case m.Marker():
            said = [thing("a marker that one player holds")]
        case m.Pile():
            spare = component.refill and en.the(model.table[component.refill].label)
            refill = f"When it runs out, shuffle {spare} to make a new one" if spare else ""
            return en.sentences(thing(f"a place for cards, {LYING[component.seen_by]}"), refill)
        case m.Dice():
            said = [thing(en.counted(component.count, f"{en.in_words(component.sides)}-sided die"))]
        case m.Board():
            said = _board(component, model)
        case _:
            said = [thing("a sheet with these boxes, each filled in once")]
    return en.sentences(*said, SEEN[component.seen_by])


def flags(model: m.Model) -> list[str]:
    """What players must remember, since a flag is no thing."""
    every = [each for each in model.table.values() if isinstance(each, m.Flag)]
    own = en.listed((flag.label for flag in every if flag.per_player), "and whether they are")
    shared = en.listed(f"whether {statement(flag.label)}" for flag in every if not flag.per_player)
    hidden = [
        f"“{en.capital(f.label)}”: {SEEN[f.seen_by].lower()}"
        for f in every
        if f.seen_by != "everyone"
    ]
    said = [
        own and f"For each player, keep in mind whether they are {own}",
        shared and f"Keep in mind {shared}",
    ]
    return [en.sentence(each) for each in [*said, *hidden] if each]


def _board(board: m.Board, model: m.Model) -> list[str]:
    size = f"a board of {en.counted(board.columns, 'column')} and {en.counted(board.rows, 'row')}"
    marks = en.listed(
        f"player {seat}’s is {mark}" for seat, mark in enumerate(board.marks, start=1)
    )
    line = "A line runs across, up or on a slant, without a gap" * uses(model, "has_line")
    return [size, f"A square holds one {board.piece}" + (marks and f": {marks}"), line]


def uses(model: m.Model, function: str) -> bool:
    return any(isinstance(p, x.Call) and p.function.name == function for p in everything_in(model))


def boxes(sheet: m.Sheet) -> Iterator[tuple[m.Named, str]]:
    for box in sheet.boxes:
        yield box, en.sentence(f"Worth {Voice().either(box.worth)}")
    for bonus in sheet.bonuses:
        counted = en.listed(box.label for box in bonus.boxes)
        yield bonus, f"Worth {bonus.worth}, once {counted} add up to at least {bonus.at_least}."


def card_set(cards: m.CardSet) -> str:
    if cards.is_list:
        return en.sentence(en.listed(re.sub("^The ", "the ", each.label) for each in cards.cards))
    total = en.counted(sum(card.copies for card in cards.cards), "card")
    if not cards.ranks:
        return en.sentence(f"{total}:")
    suits = f", in {en.listed(cards.suits)}" if cards.suits else ""
    copies = f"There are {en.in_words(cards.cards[0].copies)} of each" * (cards.cards[0].copies > 1)
    return en.sentences(
        f"{total}{suits}", f"From low to high, the ranks are {en.listed(cards.ranks)}", copies
    )


def card(kind: m.Card, model: m.Model, effect: str) -> str:
    """Its own text says it best. Properties are left out that only a skill's odds read."""
    read = {p.name for p in everything_in(model) if isinstance(p, x.Property)}
    odds = {
        p.name
        for o in everything_in(model)
        if isinstance(o, flow.Outcome)
        for p in m.walk(o.odds)
        if isinstance(p, x.Property)
    }
    properties = [
        name.replace("_", " ") + ("" if value is True else f" {value}")
        for name, value in kind.properties.items()
        if name in read - odds and value is not False and value != ""
    ]
    copies = en.counted(kind.copies, "copy") if kind.copies > 1 else ""
    return en.sentences(", ".join(filter(None, [copies, *properties])), kind.text or effect)


def laying_out(model: m.Model) -> list[str]:
    voice, said, empty = Voice(), [], []
    for each in model.table.values():
        noun = (
            Noun(f"each player’s {each.label}", en.is_plural(each.label))
            if each.per_player
            else en.the(each.label)
        )
        match each:
            case m.Counter() if number_in(each.start) == 0:
                empty.append(noun)
            case m.Counter():
                said.append(f"Set {noun} to {voice.either(each.start)}")
            case m.Marker() if not isinstance(each.start, x.Constant):
                said.append(voice.noun(each.start).does("be", str(noun)))
            case m.Flag(start=True):
                said.append(
                    f"Each player is {each.label}" if each.per_player else statement(each.label)
                )
            case m.Pile(cards=cards) if cards:
                verb = "Shuffle" if each.shuffled else "Put out"
                said.append(f"{verb} the {_selection(each, cards)} to make {noun}")
            case m.Board() | m.Dice() | m.Sheet():
                said.append(f"Put out {noun}")
    if empty:
        said.append(f"Set {en.listed(empty)} to 0")
    return [en.sentence(each) for each in said]


def _selection(pile: m.Pile, cards: m.CardSet) -> str:
    voice, only = Voice(), pile.only
    if not only:
        return cards.label
    said = voice.such_that(
        cards.label,
        lambda it: voice.naming(pile.variable, it).clause(only),
        people=False,
        one=False,
    )
    first = cards.cards[0] if cards.ranks else None
    counts_as = (
        f" ({first.rank_label} counts as {first.properties['rank']})"
        if first and not first.rank_label.isdecimal()
        else ""
    )
    return said + counts_as
