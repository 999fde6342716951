"""What has happened, as much of it as each place on the screen has room for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.scope import Figure
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card
from tabletwin.games.matches.drawing import pieces
from tabletwin.games.matches.drawing.pieces import Drawn
from tabletwin.games.matches.drawing.words import Narrator, arguments, is_bare_value
from tabletwin.games.reading.english import capital

EVENTS_A_PAGE = 20


def log_pages(events: Sequence[Event], names: Sequence[str], at_least: int) -> list[list[Drawn]]:
    """The latest lines in runs that stay as they are, so that a move sends only the last."""
    first = max(len(events) - at_least, 0) // EVENTS_A_PAGE * EVENTS_A_PAGE
    pages = groupby(log(events[first:], names), lambda line: line["number"] // EVENTS_A_PAGE)
    return [list(lines) for _, lines in pages]


def log(events: Sequence[Event], names: Sequence[str]) -> Iterator[Drawn]:
    narrator = Narrator(names)
    chosen: tuple[object, ...] = ()
    for number, event in enumerate(events):
        is_told = event.kind in ("placed", "stepped") and event.values == chosen
        if event.kind in ("chose", "began") or is_told:
            chosen = event.values if event.kind == "chose" else ()
        if not is_told and (text := narrator.line(event)):
            yield {"text": text, "kind": event.kind, "number": number}


def last_said(events: Sequence[Event], seat: int, names: Sequence[str]) -> str:
    """The seat's latest action in this round, unless the table already shows what it chose."""
    for event in reversed(events):
        if isinstance(event.node, flow.Loop) and event.node.unit in ("game", "round"):
            break
        if isinstance(event.node, flow.Action) and event.seat == seat:
            if not all(isinstance(value, int | str) for value in event.values):
                break
            return f"{event.node.label} {arguments(event.node, event.values, names)}".strip()
    return ""


def lately(events: Sequence[Event], own: tuple[int, ...], names: Sequence[str]) -> list[Drawn]:
    """What was shown or won since the viewer last chose, which play may have cleared away."""
    narrator, has_shown = Narrator(names), False
    lines: list[Drawn] = []
    for event in _since_last_choice(events, own):
        source, target = event.source, event.target
        cards = [pieces.card(value) for value in event.values if isinstance(value, Card)]
        has_shown |= event.kind == "revealed"
        is_shown = event.kind == "revealed"
        if event.kind == "moved" and source and target:
            is_laid = source.component.seen_by == "owner" and target.owner is not None
            is_cleared = has_shown and source.component.seen_by == "everyone"
            is_shown = is_cleared or (is_laid and target.component.seen_by == "everyone")
        if is_shown and cards and source and event.to is None:
            whose = capital(source.component.label) if source.owner is None else names[source.owner]
            lines.append({"text": whose, "cards": cards, "seat": source.owner})
        elif _is_unnamed_peek(event) and event.seat in own:
            lines += [{"text": "You see", "cards": [card], "is_read": True} for card in cards]
        elif _names_the_cards(event, lines):
            lines[-1]["name"] = event.values[0]
        elif (is_shown or _is_news(event)) and (text := narrator.line(event)):
            lines.append({"text": text})
    return lines


def last_roll(events: Sequence[Event], own: tuple[int, ...], names: Sequence[str]) -> Drawn | None:
    """The latest die since the viewer last chose, of those that do not stay on the table."""
    for event in reversed(_since_last_choice(events, own)):
        if event.kind == "rolled" and not event.target and None not in event.values:
            who = "The game" if event.seat is None else names[event.seat]
            return {"who": who, "face": event.values[0]}
    return None


def _since_last_choice(events: Sequence[Event], own: tuple[int, ...]) -> Sequence[Event]:
    choices = [i for i, e in enumerate(events) if e.kind == "chose" and (e.seat in own or not own)]
    return events[choices[-1] :] if choices else ()


def _names_the_cards(event: Event, lines: list[Drawn]) -> bool:
    """A player says a text just after showing cards, as at a showdown."""
    if not (lines and is_bare_value(event) and isinstance(event.values[0], str)):
        return False
    return (
        event.seat is not None and lines[-1].get("seat") == event.seat and "name" not in lines[-1]
    )


def _is_unnamed_peek(event: Event) -> bool:
    """The bar has the text of a single card that `as` names."""
    return (
        isinstance(event.node, flow.Peek)
        and event.kind == "peeked"
        and not (event.node.variable and len(event.values) == 1)
    )


def _is_news(event: Event) -> bool:
    if event.kind == "changed" and event.target and isinstance(event.target.component.item, Figure):
        return True  # The map does not show a figure's counters.
    return event.kind in ("resolved", "said", "reacted", "told", "cancelled") or isinstance(
        event.node, flow.Share
    )
