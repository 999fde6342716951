"""“On the table”: what lies where, and who sees it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from tabletwin.games.engine.poker import ACE
from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language import model as m
from tabletwin.games.reading import english as en
from tabletwin.games.reading.clauses import Voice, statement

UNSEEN = {"everyone": "", "owner": "hidden from the others", "nobody": "hidden from everyone"}
# What each function takes for granted, for a game that uses it.
ON_BOARDS = {
    "has_line": "A line runs across, up or on a slant, without a gap",
    "between": "Squares lie between two others only along a row, a column or a diagonal",
    "distance": "Distance is counted in steps to a touching square, diagonally too",
    "flanked": "From a square you flank each unbroken line of others’ pieces, in any of the eight "
    "directions, that ends at a piece of yours",
    "square": "Columns are lettered from the left and rows numbered from the bottom",
}


def is_a_thing(component: m.Component) -> bool:
    """Whether it gets a paragraph of its own. The rest is only kept in mind."""
    if isinstance(component, m.Counter):
        return component.most is not None
    return not isinstance(component, m.Flag | m.Note)


def describe(component: m.Component, model: m.Model) -> str:
    details: list[str] = []
    match component:
        case m.Pile():
            what = _pile(component)
            if spare := model.table.get(component.refill):
                details = [f"When it runs out, shuffle {en.the(spare.label)} to make a new one"]
        case m.Dice():
            dice = en.counted(component.count, f"{en.in_words(component.sides)}-sided die")
            what = ", ".join(filter(None, [dice, UNSEEN[component.seen_by]]))
        case m.Board():
            what = f"a board of {en.counted(component.columns, 'column')} and "
            what += en.counted(component.rows, "row")
            details = _board(component, model)
        case m.Counter():
            what = ", ".join(filter(None, [_bounded(component), UNSEEN[component.seen_by]]))
        case m.Marker():
            what = "a marker that one player holds"
        case _:
            what = "a sheet with these boxes, each filled in once"
    return en.sentences(f"Each player has {what}" if component.per_player else what, *details)


def _pile(pile: m.Pile) -> str:
    is_one = en.head_of(pile.label) == "card"
    if pile.seen_by == "owner":
        return f"{'a card' if is_one else 'cards'} that only they may look at"
    lying = "face down" if pile.seen_by == "nobody" else "face up"
    what = "a stack of cards" if pile.stacked else "a card" if is_one else "cards"
    return f"{what} lying {lying} {'in front of them' if pile.per_player else 'in the middle'}"


def _bounded(counter: m.Counter) -> str:
    least, most = (e and Voice().noun(e) for e in (counter.least, counter.most))
    if counter.track:
        return f"a pawn on {en.the(counter.track)}, whose spaces run from {least} to {most}"
    return f"a count that never goes {f'below {least} or ' if least else ''}above {most}"


def _board(board: m.Board, model: m.Model) -> list[str]:
    marks = en.listed(f"player {seat}’s is {mark}" for seat, mark in enumerate(board.marks, 1))
    kinds = [
        en.a(kind.replace("_", " ")) + (sign and f" ({sign})") for kind, sign in board.kinds.items()
    ]
    return [
        f"A square holds one {board.piece}" + (marks and f": {marks}"),
        f"Each is {en.listed(kinds, 'or')}" if kinds else "",
        *(text for function, text in ON_BOARDS.items() if function in model.functions_used),
    ]


def kept_in_mind(model: m.Model) -> Iterator[tuple[str, str, m.Component]]:
    """Counters, notes and flags, each kind in one paragraph: its title, its text and its first."""
    for title, kind, verb in (
        ("Counts", m.Counter, "count"),
        ("Notes", m.Note, "a note"),
        ("To remember", m.Flag, "track"),
    ):
        every = [each for each in model.table.values() if isinstance(each, kind)]
        every = [each for each in every if not is_a_thing(each)]
        own = en.listed(_kept(each) for each in every if each.per_player)
        shared = en.listed(_kept(each) for each in every if not each.per_player)
        said = own and f"Each player keeps {verb} of {own}", shared and f"Keep {verb} of {shared}"
        if every:
            yield title, en.sentences(*said), every[0]


def _kept(thing: m.Component) -> str:
    if not isinstance(thing, m.Flag):
        said = f"their {thing.label}" if thing.per_player else en.the(thing.label).text
    elif thing.per_player:
        said = f"whether they are {thing.label}"
    else:
        said = f"whether {statement(thing.label)}"
    least = thing.least if isinstance(thing, m.Counter) else None
    remarks = [f"never below {Voice().noun(least)}" if least else "", UNSEEN[thing.seen_by]]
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
    copies = cards.cards[0].copies
    return en.sentences(
        f"{total}{suits}",
        f"From low to high, the ranks are {_ranks(cards.ranks)}",
        f"There are {en.in_words(copies)} of each" if copies > 1 else "",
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
    return {read.name for read in model.every(x.Property) if read not in odds}


def card(kind: m.Card, mattering: set[str], effect: str) -> str:
    """Its own text says it best."""
    properties = [
        name.replace("_", " ") + ("" if value is True else f" {value}")
        for name, value in kind.properties.items()
        if name in mattering and value is not False and value != ""
    ]
    copies = en.counted(kind.copies, "copy") if kind.copies > 1 else ""
    return en.sentences(", ".join(filter(None, [copies, *properties])), kind.text or effect)


def poker_hands(model: m.Model) -> Iterator[tuple[str, str]]:
    """From best to worst, leaving out those that the cards cannot make."""
    cards = [c for each in model.card_sets.values() for c in each.cards for _ in range(c.copies)]
    ranks = Counter(card.properties.get("rank") for card in cards)
    suits = Counter(card.properties.get("suit") for card in cards if card.properties.get("suit"))
    alike, in_a_row = max(ranks.values(), default=0), len(ranks) >= 5
    in_a_suit = max(suits.values(), default=0) >= 5
    aces = ". An ace is high or low" if ACE in ranks else ""
    hands = [
        ("Straight flush", "A straight in one suit", in_a_row and in_a_suit),
        ("Four of a kind", "Four cards of one rank", alike >= 4),
        ("Full house", "Three of one rank and two of another", alike >= 3),
        ("Flush", "Five cards of one suit", in_a_suit),
        ("Straight", f"Five ranks in a row{aces}", in_a_row),
        ("Three of a kind", "Three cards of one rank", alike >= 3),
        ("Two pairs", "Two of one rank and two of another", alike >= 2),
        ("One pair", "Two cards of one rank", alike >= 2),
        ("High card", "Any other hand", True),
    ]
    return ((name, en.sentence(text)) for name, text, is_possible in hands if is_possible)
