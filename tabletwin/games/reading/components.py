"""“On the table”: what lies where, and who sees it."""

import re
from collections.abc import Iterator, Mapping

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language import model as m
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring, maps
from tabletwin.games.reading.clauses import Voice, statement
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.leads import how_many
from tabletwin.games.reading.naming import item_of
from tabletwin.games.reading.poker import poker_hands as poker_hands
from tabletwin.games.reading.telling import is_bookkeeping, spoken

UNSEEN = {
    "everyone": "",
    "owner": "hidden from the others",
    "others": "seen by all but its owner",
    "nobody": "hidden from everyone",
}
# What each function takes for granted, for a game that uses it.
ON_BOARDS = {
    "neighbours": "Squares are next to each other if they share a side",
    "has_line": "A line runs across, up or on a slant, without a gap",
    "between": "Squares lie between two others only along a row, a column or a diagonal",
    "distance": "Distance is counted in steps to a touching square, diagonally too",
    "flanked": "From a square you flank each unbroken line of others’ pieces, in any of the eight "
    "directions, that ends at a piece of yours",
    "square": "Columns are lettered from the left and rows numbered from the bottom",
}


ON_MAPS = {
    "neighbours": "Spaces are next to each other if they touch or are linked",
    "steps": "A step goes along a link",
    "step_towards": "Of equally short ways, a figure takes the first in the order of the map",
    "group": "A group is the pieces of one player that hang together",
}


def _unseen(component: m.Component, model: m.Model | None) -> str:
    if model and (sight := model.sights.get(component.name)):
        voice = Voice(model=model).as_me(Noun("its owner"), Noun("its owner"))
        return f"seen only by {voice.noun(sight)}"
    return UNSEEN.get(component.seen_by, "")


def for_each(component: m.Component, model: m.Model) -> str:
    return f" for each {item_of(component.per, model)}" if component.per else ""


def is_a_thing(component: m.Component) -> bool:
    """Whether it gets a paragraph of its own. The rest is only kept in mind."""
    if component.text:
        return True
    if isinstance(component, m.Counter):
        return component.most is not None
    return not isinstance(component, m.Flag | m.Note)


def describe(component: m.Component, model: m.Model) -> str:
    voice, details, unseen = Voice(model=model), list[str](), _unseen(component, model)
    if component.text:
        return en.sentence(voice.own(component.text))
    match component:
        case m.Pile():
            what, unseen = _pile(component), unseen if component.seen_by == "some" else ""
            details = [_refilling(component, model)]
        case m.Dice():
            die = f"{en.in_words(component.sides)}-sided die"
            number = component.number
            what = how_many(number, die, voice) if number else en.counted(component.count, die)
        case m.Board():
            what, details = maps.shape(component, voice), _board(component, model)
        case m.Figures():
            what = maps.figures(component, model)
        case m.Counter():
            what = _bounded(component, model)
        case m.Marker():
            what = "a marker that one player holds"
        case _:
            what = "a sheet with these boxes, each filled in once"
    what = ", ".join(filter(None, [what, unseen]))
    if component.per:
        details.insert(0, f"There is one{for_each(component, model)}")
    return en.sentences(f"Each player has {what}" if component.per_player else what, *details)


def _refilling(pile: m.Pile, model: m.Model) -> str:
    if not (spare := model.table.get(pile.refill)):
        return ""
    whose = f"their {spare.label}" if spare.per_player else en.the(spare.label).text
    top = "card" if pile.keep == 1 else en.counted(pile.keep, "card")
    kept = f", all but the top {top}," if pile.keep else ""
    return f"When it runs out, shuffle {whose}{kept} to make a new one"


def _pile(pile: m.Pile) -> str:
    cards = "a card" if en.head_of(pile.label) == "card" else "cards"
    if pile.is_hand:
        looks = {"owner": " that only they may look at", "others": " that only the others may see"}
        return cards + looks.get(pile.seen_by, "")
    lying = "face down" if pile.seen_by == "nobody" else "face up"
    what = "a stack of cards" if pile.stacked else cards
    return f"{what} lying {lying} {'in front of them' if pile.per_player else 'in the middle'}"


def table_of_limit(component: m.Component, model: m.Model) -> figuring.Table:
    most = component.most if isinstance(component, m.Counter) and not component.text else None
    return figuring.table_of(most, "at most", model) if most else ()


def _bounded(counter: m.Counter, model: m.Model) -> str:
    voice = Voice(model=model).as_me(en.THEY)
    least, most = (e and voice.noun(e) for e in (counter.least, counter.most))
    if table_of_limit(counter, model):
        most = Noun("the number in this table")
    if counter.track:
        return f"a pawn on {en.the(counter.track)}, whose spaces run from {least} to {most}"
    return f"a count that never goes {f'below {least} or ' if least else ''}above {most}"


def _board(board: m.Board, model: m.Model) -> list[str]:
    plan = board.plan
    marks = en.listed(f"player {seat}’s is {mark}" for seat, mark in enumerate(board.marks, 1))
    absent = {name for each in model.card_sets.values() for name in figuring.left_out(each, model)}
    kinds = [
        en.a(kind.replace("_", " ")) + (sign and f" ({sign})")
        for kind, sign in board.kinds.items()
        if kind not in absent
    ]
    holds = f"{en.a(plan.space)} holds one {board.piece}" + (marks and f": {marks}")
    explained = spoken(model).functions | model.functions_used & {"step_towards"}
    granted = {**ON_MAPS, **(ON_BOARDS if plan.shape == "squares" else {})}
    if plan.is_grid:
        granted["steps"] = f"A step goes to {en.a(plan.space)} that shares a side"
    return [
        holds if plan.start or model.every(flow.Put) else "",
        f"Each is {en.listed(kinds, 'or')}" if kinds else "",
        *(text for function, text in granted.items() if function in explained),
    ]


def kept_in_mind(model: m.Model) -> Iterator[tuple[str, str, m.Component]]:
    """Counters, notes and flags, each kind in one paragraph: its title, its text and its first."""
    for title, kind, verb in (
        ("Counts", m.Counter, "count"),
        ("Notes", m.Note, "a note"),
        ("To remember", m.Flag, "track"),
    ):
        every = [each for each in model.table.values() if isinstance(each, kind)]
        every = [
            each for each in every if not (is_a_thing(each) or is_bookkeeping(each.name, model))
        ]
        own = en.listed(_kept(each, model) for each in every if each.per_player)
        shared = en.listed(_kept(each, model) for each in every if not each.per_player)
        said = own and f"Each player keeps {verb} of {own}", shared and f"Keep {verb} of {shared}"
        if every:
            yield title, en.sentences(*said), every[0]


def _kept(thing: m.Component, model: m.Model) -> str:
    if not isinstance(thing, m.Flag):
        said = f"their {thing.label}" if thing.per_player else en.the(thing.label).text
        said += for_each(thing, model)
    elif thing.per_player:
        said = f"whether they are {thing.label}{for_each(thing, model)}"
    elif thing.per:
        said = f"whether each {item_of(thing.per, model)} is {thing.label}"
    else:
        said = f"whether {statement(thing.label)}"
    least = thing.least if isinstance(thing, m.Counter) else None
    remarks = [
        f"never below {Voice(model=model).noun(least)}" if least else "",
        _unseen(thing, model),
    ]
    if thing.sign and isinstance(thing, m.Flag):
        remarks.append(f"marked {thing.sign}")
    return f"{said} ({', '.join(filter(None, remarks))})" if any(remarks) else said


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
    suits = f", in {en.listed(cards.suits)}" if len(cards.suits) > 1 else ""
    by_rank = {card.rank_label: card.copies for card in cards.cards}
    copies = max(by_rank.values())
    uneven = en.listed(f"{en.in_words(n)} of each {rank}" for rank, n in by_rank.items())
    even = f"{en.in_words(copies)} of each"
    return en.sentences(
        f"{total}{suits}",
        f"From low to high, the ranks are {_ranks(cards.ranks)}",
        f"There are {uneven if len(set(by_rank.values())) > 1 else even}" if copies > 1 else "",
        *(_by_key(name, values) for name, values in cards.properties.items()),
    )


def _ranks(ranks: tuple[str, ...]) -> str:
    """A run of numbers is told by its ends."""
    runs: list[list[str]] = []
    for rank in ranks:
        last = runs[-1][-1] if runs else ""
        if rank.isdecimal() and last.isdecimal() and int(rank) == int(last) + 1:
            runs[-1].append(rank)
        else:
            runs.append([rank])
    return en.listed(
        said for run in runs for said in ([f"{run[0]} to {run[-1]}"] if len(run) > 3 else run)
    )


def _by_key(name: str, values: Mapping[str, int | str]) -> str:
    said = (f"{_value(value)} for each {key}" for key, value in values.items())
    return f"{name.replace('_', ' ')}: {en.listed(said)}"


def _value(value: int | str) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def properties_that_matter(model: m.Model) -> set[str]:
    """Those that only a skill's odds read are the computer's business."""
    odds = set(m.walk(tuple(outcome.odds for outcome in model.every(flow.Outcome))))
    starts = [
        getattr(each, key, None) for each in model.table.values() for key in ("start", "most")
    ]
    parts = (*model.parts, *m.walk(tuple(starts)))
    return {read.name for read in parts if isinstance(read, x.Property) and read not in odds}


def card(kind: m.Card, mattering: set[str], effect: str) -> str:
    """Its own text says it best."""
    properties = [
        name.removeprefix("is_").replace("_", " ") + ("" if value is True else f" {value}")
        for name, value in kind.properties.items()
        if name in mattering and value is not False and value != ""
    ]
    copies = en.counted(kind.copies, "copy") if kind.copies > 1 else ""
    return en.sentences(", ".join(filter(None, [copies, *properties])), kind.text or effect)
