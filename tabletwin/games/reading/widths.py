"""How much room across the parts of a flowchart need, want and get."""

from collections.abc import Sequence
from itertools import groupby

from tabletwin.games.reading.marks import Sign
from tabletwin.games.reading.parts import OTHER_CARDS, Part

NARROWEST = 150
COMFORTABLE = 250
BRIEF = 165  # The width of a folded box.
BYPASS = 44  # The width of a way on which nothing happens.
GAP = 20
PAD = 10
RAIL = 16  # On either side of a loop's body, and of ways that take several rows.


def is_label(part: Part) -> bool:
    """A branch's “Yes” and “No”, and the way of all other cards, are written on their arrows."""
    is_answer = part.title in ("Yes", "No") or _is_for_other_cards(part)
    return part.sign is None and is_answer and not (part.text or part.is_folded)


def _is_for_other_cards(part: Part) -> bool:
    return part.title == OTHER_CARDS and not part.line  # An author's own way has a line.


def is_brief(part: Part) -> bool:
    return bool(part.key and part.sign) and not part.parts and (part.is_folded or not part.text)


def needs(parts: Sequence[Part]) -> float:
    """The least width, with no two ways side by side."""

    def one(part: Part) -> float:
        if not part.parts:
            return BYPASS if is_label(part) else NARROWEST
        is_flat = part.sign in (None, Sign.STEP) and not part.forks
        inset = 2 * RAIL if part.forks or part.sign is Sign.LOOP else 0 if is_flat else 2 * PAD
        return max(needs(part.parts) + inset, NARROWEST)

    return max(map(one, parts), default=NARROWEST)


def wants(parts: Sequence[Part]) -> float:
    """The width at which all ways, and all folded steps that follow each other, stand in a row."""

    def one(part: Part) -> float:
        if part.forks:
            return sum(wants([way]) + PAD for way in part.parts)
        own = BYPASS if is_label(part) else BRIEF if part.is_folded else COMFORTABLE
        is_framed = part.sign in (Sign.SEQUENCE, Sign.LOOP, Sign.SUBFLOW)
        return max(own, wants(part.parts) + 2 * RAIL * is_framed if part.parts else 0)

    runs = ((in_a_row, list(run)) for in_a_row, run in groupby(parts, is_brief))
    return max(
        (len(run) * (BRIEF + GAP) if in_a_row else max(map(one, run)) for in_a_row, run in runs),
        default=0,
    )


def rows_of(parts: Sequence[Part], width: float) -> list[list[tuple[Part, float, float]]]:
    """Parts side by side, in as few rows as will hold them, each with its offset and its width."""
    rows: list[list[Part]] = []
    for part in parts:
        if not rows or sum(_least(each) + PAD for each in rows[-1]) + _least(part) > width:
            rows.append([])
        rows[-1].append(part)
    placed = []
    for row in rows:
        least = [min(_least(part), width) for part in row]
        lacking = [max(wants([p]) - n, 0) + (n > BYPASS) for p, n in zip(row, least, strict=True)]
        spare = width - sum(least) - PAD * (len(row) - 1)
        given = min(spare, 1.6 * sum(lacking)) if len(row) > 1 else spare
        x, line = (spare - given) / 2, []
        for part, own, lack in zip(row, least, lacking, strict=True):
            line.append((part, x, room := own + int(given * lack / (sum(lacking) or 1))))
            x += room + PAD
        placed.append(line)
    return placed


def _least(part: Part) -> float:
    """Long texts are not squeezed into columns, and a card keeps room for the others beside it."""
    longest = max(map(len, _texts(part)))
    cards = [each.parts for each in part.parts if any(map(_is_for_other_cards, each.parts))]
    beside = [_least(ways[-2]) + PAD + BYPASS for ways in cards]
    return max(needs([part]), min(longest * 1.5, COMFORTABLE - 40), *beside)


def _texts(part: Part) -> list[str]:
    return [part.text, *(text for each in part.parts for text in _texts(each))]
