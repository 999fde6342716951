"""The rules in words: five sections, always in the same order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tabletwin.games.language import expressions as x
from tabletwin.games.language import model as m
from tabletwin.games.language.expressions import Type
from tabletwin.games.reading import components, ending, figuring, maps, pictures, poker, setting_up
from tabletwin.games.reading import english as en
from tabletwin.games.reading.clauses import Voice, is_spelled_out
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.outline import Teller, outline
from tabletwin.games.reading.parts import Outline, Part
from tabletwin.games.reading.telling import is_bookkeeping, spoken

GOAL = "Goal and end of the game"
TABLE = "On the table"
SETUP = "Setting up"
FLOW = "How the game goes"
REACTIONS = "Reactions"
POKER = (
    "Each of these beats all that follow it. Between two of one kind, the higher ranks win: first "
    "of the cards that make the hand, then of the others."
)


@dataclass(frozen=True)
class Item:
    text: str
    title: str = ""
    symbols: tuple[Mark | Sign, ...] = ()
    items: tuple["Item", ...] = ()
    line: int = 0
    table: figuring.Table = ()
    picture: str = ""  # As SVG, in which all text is escaped.

    @property
    def heading(self) -> str:
        return en.sentence(self.title)


@dataclass(frozen=True)
class Passage:
    """Items under a subheading, or straight under their section's heading."""

    items: Sequence[Item]
    heading: str = ""
    lead: str = ""


@dataclass(frozen=True)
class Rulebook:
    name: str
    about: str
    sections: dict[str, list[Passage]]

    def markdown(self) -> str:
        blocks = [f"# {_plain(self.name)}", _plain(self.about)]
        for heading, passages in self.sections.items():
            blocks.append(f"## {heading}")
            for passage in passages:
                blocks += [
                    passage.heading and f"### {_plain(passage.heading)}",
                    _plain(passage.lead),
                ]
                blocks.append("\n".join(_bullets(passage.items, "")))
        return "\n\n".join(filter(None, blocks)) + "\n"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|&~])", r"\\\1", " ".join(text.split()))


def _bullets(items: Sequence[Item], indent: str) -> Iterator[str]:
    for item in items:
        symbols = "".join(symbol.glyph for symbol in item.symbols)
        title = item.title and f"**{_plain(item.heading)}**"
        yield f"{indent}- " + " ".join(filter(None, [symbols, title, _plain(item.text)]))
        if item.table:
            head, *rows = item.table
            lines = (
                f"{indent}  | {' | '.join(map(_plain, row))} |"
                for row in (head, ["---"] * len(head), *rows)
            )
            yield from ("", *lines, "")
        yield from _bullets(item.items, f"{indent}  ")


def players_of(model: m.Model) -> str:
    players = en.listed((value.label for value in model.players.values), "or")
    if len(model.players.values) > 2:
        players = f"{model.players.values[0].label} to {model.players.values[-1].label}"
    return f"{players} {'player' if players == '1' else 'players'}"


def rulebook(model: m.Model) -> Rulebook:
    parts = outline(model)
    seats = (model.agreed or {}).get("players")
    players = en.counted(int(seats), "player") if seats else players_of(model)
    about = en.sentences(model.about, f"For {players}")
    goal = [Item(text) for text in [parts.ending, *ending.when_it_ends(model)]]
    setup = _setup(model, parts)
    sections = {
        GOAL: [Passage(goal)],
        TABLE: _table(model),
        SETUP: [Passage(setup, lead="" if setup else "There is nothing to set up.")],
        FLOW: _flow(model, parts),
        REACTIONS: _reactions(parts),
    }
    return Rulebook(model.name, about, sections)


def items_of(parts: Sequence[Part]) -> tuple[Item, ...]:
    return tuple(item for part in parts for item in _items(part))


def _items(part: Part) -> list[Item]:
    is_marked = part.sign in (Sign.STEP, Sign.OPTION)
    symbols = (part.sign,) if part.sign and not is_marked else part.marks
    if part.sign is Sign.BRANCH:
        return _branch(part)
    if part.sign is Sign.SUBFLOW:
        return [Item(_running(part), "", symbols, line=part.line)]
    is_flat = not part.forks and part.sign not in (Sign.LOOP, Sign.SEQUENCE)
    if is_flat and (rest := _in_one_breath(part.parts)) is not None:
        text = en.continued(part.text, rest) or ("Nothing happens." if part.sign is None else "")
        return [Item(text, part.title, symbols, line=part.line)]
    return [Item(part.text, part.title, symbols, items_of(part.parts), part.line)]


def _running(part: Part) -> str:
    if f"“{part.title}”" in part.text:
        return part.text
    if part.text.startswith("With "):
        return f"Go through “{part.title}” {en.lowered(part.text)}"
    return en.continued(en.sentence(f"Go through “{part.title}”"), part.text)


def _branch(part: Part) -> list[Item]:
    if (said := _in_one_breath([replace(part, title="")])) is not None:
        return [Item(said, part.title, (Sign.BRANCH,), line=part.line)]
    found: list[Item] = []
    if not (part.parts[0].text or part.parts[0].parts):
        found.append(
            Item(f"{part.text}, nothing happens.", part.title, (Sign.BRANCH,), line=part.line)
        )
    for way, lead in zip(part.parts, [f"{part.text}:", "Otherwise:"], strict=True):
        first = [Item(way.text, "", way.marks, line=way.line)] if way.text else []
        if inside := (*first, *items_of(way.parts)):
            found.append(Item(lead, "" if found else part.title, (Sign.BRANCH,), inside, part.line))
    return found


def _in_one_breath(parts: Sequence[Part]) -> str | None:
    """Plain instructions, subflows and one last simple branch read best as a paragraph."""
    said = []
    for part in parts:
        if part.sign is Sign.SUBFLOW:
            said.append(_running(part))
        elif part.title or (part.parts and (part.sign is not Sign.BRANCH or part is not parts[-1])):
            return None
        elif part.sign is Sign.BRANCH:
            ways = [_simply(way) for way in part.parts]
            if None in ways:
                return None
            yes, no = (_lowered(way or "") for way in ways)
            said += [f"{part.text}, {yes or 'nothing happens.'}", no and f"Otherwise, {no}"]
        else:
            said.append(part.text)
    return " ".join(filter(None, said))


def _simply(way: Part) -> str | None:
    """A branch's way, if it is only instructions or only a subflow."""
    if not way.text and [part.sign for part in way.parts] == [Sign.SUBFLOW]:
        return _running(way.parts[0])
    return None if way.parts or re.search(r"\b(if|otherwise)\b", way.text, re.I) else way.text


def _lowered(text: str) -> str:
    """As one sentence, so that all of it stays under its “if”."""
    text = re.sub(r"\.(”?) (\w)(?![^“]*”)", lambda end: f"{end[1]}, and {end[2].lower()}", text)
    return en.lowered(text)


def _table(model: m.Model) -> list[Passage]:
    told = (each for each in model.table.values() if not is_bookkeeping(each.name, model))
    things = [_component(each, model) for each in told if components.is_a_thing(each)]
    for title, text, first in components.kept_in_mind(model):
        things.append(Item(text, title, line=first.at.line))
    passages = [Passage(things, lead="" if things else "The game needs nothing on the table.")]
    mattering = components.properties_that_matter(model)
    for whole in model.card_sets.values():
        absent = figuring.left_out(whole, model)
        cards = replace(whole, cards=tuple(c for c in whole.cards if c.name not in absent))
        if not cards.cards:
            continue
        kinds = [_card(card, mattering, model) for card in cards.cards if not cards.ranks]
        if cards.is_list and not any(kind.text for kind in kinds):
            if len(kinds) == 1:
                continue
            kinds = []
        lead = "" if cards.is_list and kinds else components.card_set(cards)
        passages.append(Passage(kinds, en.capital(cards.label), lead))
    if "poker_hand" in model.functions_used:
        hands = [Item(text, name) for name, text in poker.poker_hands(model)]
        size = en.counted(poker.most_in_a_poker_hand(model), "card")
        passages.append(Passage(hands, "Poker hands", f"A hand is your best {size}. {POKER}"))
    return passages


def _component(component: m.Component, model: m.Model) -> Item:
    boxes = components.boxes(component) if isinstance(component, m.Sheet) else ()
    inside = tuple(Item(text, en.capital(box.label), line=box.at.line) for box, text in boxes)
    text, line, picture = components.describe(component, model), component.at.line, ""
    if isinstance(component, m.Board):
        inside = tuple(
            Item(said, title, line=line) for title, said in maps.details(component, model)
        )
        if component.plan.shape != "squares" or component.plan.start:
            layout = figuring.laid_table(model)
            picture = pictures.map_picture(layout.grids[component], layout)
    table = components.table_of_limit(component, model)
    return Item(text, en.capital(component.label), (), inside, line, table, picture)


def _card(card: m.Card, mattering: set[str], model: m.Model) -> Item:
    """An effect with parts keeps them apart, since run together they could mean something else."""
    effect = () if card.text else model.effects.get(card, ())
    parts = Teller(model, Voice(model=model)).block(effect)
    said = _in_one_breath(parts)
    inside = items_of(parts) if said is None else ()
    return Item(components.card(card, mattering, said or ""), card.label, (), inside, card.at.line)


def _setup(model: m.Model, parts: Outline) -> list[Item]:
    options = [part for part in parts.setup if part.sign is Sign.OPTION]
    needs = model.exclusions if model.agreed is None else ()
    exclusions = [Item(setting_up.exclusion(need), line=need.at.line) for need in needs]
    laying = [
        Item(text, symbols=(Mark.AUTOMATIC,), table=table)
        for text, table in setting_up.with_tables(model)
    ]
    return [*items_of(options), *exclusions, *laying, *items_of(parts.setup[len(options) :])]


def _flow(model: m.Model, parts: Outline) -> list[Passage]:
    seats = "Number the players from 1, going to the left. Play goes round in that order."
    passages = [Passage(items_of(parts.flow), lead="" if model.most_players == 1 else seats)]
    passages += [
        Passage(items_of(each.parts), each.title, each.text) for each in parts.subflows.values()
    ]
    terms = [
        _term(term, model)
        for term in model.terms.values()
        if term.text or (term in spoken(model).terms and not is_spelled_out(term))
        if figuring.agreed(term.meaning, model) is None or term.text
    ]
    return [*passages, Passage(terms, "What the words mean")] if terms else passages


def _term(term: m.Term, model: m.Model) -> Item:
    voice, meaning, line = Voice(model=model), term.meaning, term.at.line
    given = tuple(x.Local(term.at, each.type, each) for each in term.parameters)
    title = en.capital(voice.applied(x.Meaning(term.at, meaning.type, term, None, given)))
    if term.text:
        return Item(en.sentence(voice.own(term.text)), title, line=line)
    if table := figuring.table_of(meaning, term.label, model):
        return Item("", title, line=line, table=table)
    is_test = meaning.type is Type.TRUTH
    said = f"This is so if {voice.clause(meaning)}" if is_test else voice.either(meaning)
    return Item(en.sentence(said), title, line=line)


def _reactions(parts: Outline) -> list[Passage]:
    def windows(within: Sequence[Part], where: str) -> Iterator[Item]:
        for part in within:
            if part.marks == (Mark.WINDOW,) and part.forks:
                fast = en.listed((f"“{way.title}”" for way in part.parts[:-1]), "or")
                text = en.sentence(f"During “{where}”, players may choose {fast} out of turn")
                yield Item(text, part.title, part.marks, line=part.line)
            yield from windows(part.parts, part.title or where)

    everywhere = [*parts.flow, *parts.subflows.values(), *parts.reactions]
    found = [*items_of(parts.reactions), *windows(everywhere, FLOW)]
    none = "Nothing happens by itself, and nobody acts out of turn."
    return [Passage(found, lead="" if found else none)]
