"""A game's picture for the library, and a map's for the rules, as SVG that stands alone."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from random import Random

from tabletwin.games.engine.boards import Grid, Square
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.state import POINT, State, advance
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card, Counter, Dice, Model
from tabletwin.games.language.problems import Fault
from tabletwin.games.reading.placing import placing

WIDTH, HEIGHT = 320, 180
FELT, PAPER, PRINT, RED, WOOD = "#1d4634", "#f8f3e8", "#201a17", "#b3202e", "#b39468"
SEATS = ("#f3cd6b", "#f28a6e", "#f8f3e8", "#a9d983", "#f0a6c8", "#b9c6d2")
RED_SUITS = {"♥", "♦", "♡", "♢", "hearts", "diamonds"}
# Where each face has its pips, on a grid of three by three.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
SERIF = "'Iowan Old Style', Palatino, Georgia, serif"
HEXAGON = " ".join(
    f"{1.1 * math.sin(n * math.pi / 3):.2f},{1.1 * math.cos(n * math.pi / 3):.2f}" for n in range(6)
)


def picture(model: Model) -> str:
    """Its board some moves into a game; or else its cards, its dice, a target or counters."""
    game, random = Game(model), Random(3)
    layout, s = game.layout, game.start()
    cards = [card for each in model.card_sets.values() if not each.is_list for card in each.cards]
    dice = [
        layout.dice[at] for at, spot in layout.spots.items() if isinstance(spot.component, Dice)
    ]
    if grid := next(iter(layout.boards.values()), None):
        with suppress(Fault):
            for _ in range(min(len(grid.squares) * 2 // 5 + 2 + len(layout.figures), 40)):
                if s[POINT]:
                    advance(s, random.choice(s[POINT].moves(s)))
        drawn = _map(grid, layout, s, (WIDTH, HEIGHT), named=False)
    elif cards:
        drawn = _fan(cards)
    elif dice or any(isinstance(part, flow.RollDie) for part in model.parts):
        drawn = _dice(min(max(dice, default=1), 5), has_cup=layout.has_secrets)
    else:
        drawn = _target() if model.every(flow.Skill) else _counters(len(model.name))
    return _svg(model.name, (WIDTH, HEIGHT), drawn)


def map_picture(grid: Grid, layout: Layout) -> str:
    """As it lies before the setup, with the names of its spaces."""
    place = placing(grid)
    size = (
        440,
        min(max(round(440 * 2 * place.height / place.width * _row_height(grid)), 120), 440),
    )
    return _svg(grid.board.label, size, _map(grid, layout, layout.start, size, named=True))


def _svg(title: str, size: tuple[int, int], drawn: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" role="img" '
        f'font-family="{SERIF}" text-anchor="middle"><title>{_plain(title)}</title>'
        f'<rect width="100%" height="100%" fill="{FELT}"/>{drawn}</svg>'
    )


def _plain(text: str) -> str:
    return escape(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))


def _text(text: str, y: float, size: float, colour: str, x: float = 0) -> str:
    """It is set large and scaled down, since browsers round the size of small type."""
    place = f"translate({x:g} {y + 0.35 * size:g}) scale({size / 20:g})"
    return f'<text transform="{place}" font-size="20" fill="{colour}">{_plain(text)}</text>'


def _row_height(grid: Grid) -> float:
    is_wordy = any(len(square.label) > 3 for square in grid.squares)
    return 0.87 if grid.plan.shape == "hexes" else 0.62 if is_wordy else 1


def _map(grid: Grid, layout: Layout, s: State, size: tuple[int, int], *, named: bool) -> str:
    """Each space is drawn about the origin, one unit to each side."""
    place, squash = placing(grid), _row_height(grid)
    across, down = place.width, 2 * place.height * squash
    scale = min((size[0] - 28) / across, (size[1] - 24) / down)
    left, top = (size[0] - scale * across) / 2, (size[1] - scale * down) / 2
    homes = {
        square: seat
        for area, by_seat in layout.areas.items()
        if area.per_player and grid.seat is None
        for seat, squares in enumerate(by_seat)
        for square in squares
    }
    drawn = [
        f'<path d="{"".join(place.links)}" transform="scale(1 {squash})" fill="none" '
        f'stroke="{WOOD}" stroke-width=".1"/>'
    ]
    for square, (x, y) in place.at.items():
        inside = [_space(grid, homes.get(square)), *_contents(square, layout, s, named=named)]
        drawn.append(
            f'<g transform="translate({x + 1} {(2 * y + 1) * squash:g})">{"".join(inside)}</g>'
        )
    return f'<g transform="translate({left:g} {top:g}) scale({scale:g})">{"".join(drawn)}</g>'


def _space(grid: Grid, home: int | None) -> str:
    edge = WOOD if home is None else SEATS[home % len(SEATS)]
    paint = f'fill="#12291f" stroke="{edge}" stroke-width=".06"'
    if grid.plan.shape == "hexes":
        return f'<polygon points="{HEXAGON}" {paint}/>'
    if grid.plan.shape == "squares":
        return '<rect x="-.94" y="-.94" width="1.88" height="1.88" rx=".2" fill="#12291f"/>'
    if _row_height(grid) < 1:
        return f'<rect x="-.8" y="-.4" width="1.6" height=".8" rx=".2" {paint}/>'
    return f'<circle r="{".88" if grid.plan.shape == "ring" else ".6"}" {paint}/>'


def _contents(square: Square, layout: Layout, s: State, *, named: bool) -> Iterator[str]:
    grid, is_wordy = square.grid, _row_height(square.grid) < 0.8
    figures = [figure for figure in layout.figures if s[figure.address] is square and not named]
    if (seat := grid.owner(s, square)) is not None:
        colour, marks = SEATS[seat % len(SEATS)], grid.board.marks
        if seat < len(marks):
            yield _text(marks[seat], 0, 1.4, colour)
        else:
            yield f'<circle r="{".3" if is_wordy else ".7"}" fill="{colour}"/>'
            yield _text(grid.board.kinds.get(grid.kind(s, square), ""), 0, 0.9, PRINT)
    elif named or (is_wordy and not figures):
        size = min(0.28, 2.8 / len(square.label)) if is_wordy else 0.6
        yield _text(square.label, 0, size, PAPER)
    elif not figures:
        yield from _seeds(square, layout, s)
    for number, figure in enumerate(figures[:4]):
        colour = RED if figure.owner is None else SEATS[figure.owner % len(SEATS)]
        x = 0.4 * number - 0.2 * (min(len(figures), 4) - 1)
        yield f'<circle cx="{x:g}" r=".25" fill="{colour}" stroke="{PRINT}" stroke-width=".03"/>'


def _seeds(square: Square, layout: Layout, s: State) -> Iterator[str]:
    counters = (by_item for c, by_item in layout.members.items() if isinstance(c, Counter))
    count = next((s[by_item[square]] for by_item in counters if square in by_item), 0)
    for seed in range(min(count, 12)):
        x, y = (0.19 * math.sqrt(seed + 0.6) * way(2.4 * seed) for way in (math.cos, math.sin))
        yield f'<circle cx="{x:.2f}" cy="{y:.2f}" r=".15" fill="{SEATS[2]}"/>'


def _fan(cards: list[Card]) -> str:
    shown = Random(len(cards)).sample(cards, min(len(cards), 5 if cards[0].rank_label else 3))
    drawn, spread = [], 11 if cards[0].rank_label else 16
    for place, card in enumerate(shown):
        suit = str(card.properties.get("suit", ""))
        colour = RED if suit.lower() in RED_SUITS else PRINT
        if card.rank_label:
            face = _text(card.rank_label[:3], -38, 20, colour, x=-22)
            face += _text(suit[:1] or card.rank_label[:3], 8, 44, colour)
        else:
            face = _text(card.label[:12], -38, 12, colour)
            face += f'<path d="M-26 -20h52m-52 12h52m-52 12h34" stroke="{WOOD}" stroke-width="3"/>'
        turn = spread * (place - (len(shown) - 1) / 2)
        drawn.append(
            f'<g transform="rotate({turn:g} 160 330) translate(160 84)"><rect x="-38" y="-54" '
            f'width="76" height="108" rx="7" fill="{PAPER}" stroke="#8c8576"/>{face}</g>'
        )
    return "".join(drawn)


def _dice(count: int, *, has_cup: bool) -> str:
    count = min(count, 3) if has_cup else count
    side, drawn = 84 if count == 1 else 46, []
    if has_cup:
        drawn.append(f'<path d="M52 40h56l14 100H38Z" fill="#7c2230" stroke="{WOOD}"/>')
    for place, face in enumerate((5, 3, 6, 6, 2)[:count]):
        x, y = (
            160 + 48 * has_cup + 56 * (place - (count - 1) / 2),
            90 + 14 * (place % 2 * 2 - 1) * (count > 1),
        )
        pips = "".join(
            f'<circle cx="{int(pip) % 3 * 6 - 6}" cy="{int(pip) // 3 * 6 - 6}" r="2.2"/>'
            for pip in PIPS[face]
        )
        turn = place * 37 % 50 - 14
        drawn.append(
            f'<g transform="translate({x:g} {y}) rotate({turn}) scale({side / 24:g})">'
            f'<rect x="-12" y="-12" width="24" height="24" rx="5" fill="{PAPER}"/>'
            f'<g fill="{PRINT}">{pips}</g></g>'
        )
    return "".join(drawn)


def _target() -> str:
    rings = ((72, PRINT), (62, PAPER), (48, RED), (42, PRINT), (24, PAPER), (9, RED))
    return "".join(f'<circle cx="160" cy="90" r="{r}" fill="{fill}"/>' for r, fill in rings)


def _counters(seed: int) -> str:
    heights = Random(seed).choices(range(2, 8), k=4)
    return "".join(
        f'<ellipse cx="{70 + 60 * pile}" cy="{130 - 10 * level}" rx="24" ry="10" '
        f'fill="{SEATS[pile]}" stroke="{PRINT}"/>'
        for pile, height in enumerate(heights)
        for level in range(height)
    )
