"""A board or a map, and the figures on it, in words."""

from collections.abc import Iterator

from tabletwin.games.engine.boards import Grid, Square
from tabletwin.games.language import expressions as x
from tabletwin.games.language import model as m
from tabletwin.games.language.plans import Site, Spaces
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.leads import how_many


def shape(board: m.Board, voice: Voice) -> str:
    plan = board.plan
    if plan.shape == "places":
        return f"a map of {en.counted(len(plan.sites), plan.space)}"
    if plan.shape == "ring":
        return f"a ring of {how_many(plan.size[0], plan.space, voice)}, numbered anticlockwise"
    across, up = (voice.noun(side).text for side in plan.size)
    if across == up and not across.isdecimal():
        whole = "a slanted board of hexagons" if plan.shape == "hexes" else "a square board"
        return f"{whole}, with as many {en.plural(plan.space)} along each side as {across}"
    columns, rows = (
        how_many(e, word, voice) for e, word in zip(plan.size, ("column", "row"), strict=True)
    )
    if plan.shape == "hexes":
        return f"a slanted board of hexagons, with {columns} and {rows}"
    return f"a board of {columns} and {rows}"


def details(board: m.Board, model: m.Model) -> Iterator[tuple[str, str]]:
    """Its links, lines and areas, each as a title and a text."""
    grid = figuring.laid_table(model).grids[board]
    if board.plan.shape == "places" and not _has_only_lines(grid):
        for name, site in board.plan.sites.items():
            linked = en.listed(each.label for each in grid.links[grid.named[name]])
            yield (
                site.label,
                en.sentences(linked and f"Linked to {linked}", _facts(site), site.text),
            )
    if grid.lines:
        lines = "; ".join(", ".join(square.label for square in line) for line in grid.lines)
        linking = (
            "Each links its spaces in this order" if board.plan.sites else "These are the lines"
        )
        yield (
            "Lines",
            en.sentence(f"{linking.replace('spaces', en.plural(board.plan.space))}: {lines}"),
        )
    for area in model.areas.values():
        if area.board == board.name and area.name not in board.plan.sites:
            said = [_spaces(each, grid) for each in area.spaces]
            own = "; ".join(f"player {seat}’s is {each}" for seat, each in enumerate(said, 1))
            yield en.capital(area.label), en.sentence(own if len(said) > 1 else said[0])


def _has_only_lines(grid: Grid) -> bool:
    sites = grid.plan.sites.values()
    in_lines = sum(len(line) - 1 for line in grid.lines)
    return len(grid.plan.links) == in_lines > 0 and not any(s.text or s.properties for s in sites)


def _facts(site: Site) -> str:
    return ", ".join(
        name.replace("_", " ") + ("" if value is True else f" {value}")
        for name, value in site.properties.items()
        if value is not False
    )


def _spaces(spaces: Spaces, grid: Grid) -> str:
    def called(name: str) -> str:
        return grid.named[name].label if name in grid.named else f"the {name} edge"

    said = en.listed(called(a) if a == b else f"{called(a)} to {called(b)}" for a, b in spaces.runs)
    is_one = len(spaces.runs) == 1 and len(set(spaces.runs[0])) == 1
    word = grid.plan.space if is_one else en.plural(grid.plan.space)
    return f"{word} {said}" if said[0].isdecimal() else said


def starting_position(board: m.Board, model: m.Model) -> str:
    grid, held = figuring.laid_table(model).grids[board], dict[tuple[int, str], list[Square]]()
    for cell, seat, kind in board.plan.start:
        held.setdefault((seat, kind), []).append(grid.at[cell.column, cell.row])
    said = []
    for (seat, kind), squares in sorted(held.items()):
        piece = kind.replace("_", " ") or board.piece
        pieces = piece if len(squares) == 1 else en.plural(piece)
        said.append(f"player {seat + 1}’s {pieces} on {en.listed(q.label for q in squares)}")
    return f"Put {'; '.join(said)}" if said else ""


def figures(component: m.Figures, model: m.Model) -> str:
    voice = Voice(model=model).as_me(en.THEY)
    where = f"on {en.the(model.table[component.on].label)}" if component.on else "on the map"
    if isinstance(component, m.OneFigure):
        is_plain = isinstance(component.kinds, x.Constant)
        kind = "" if is_plain else f", standing for {voice.noun(component.kinds)},"
        return f"a figure{kind} that moves {where}"
    laid = figuring.laid_table(model).members[component]
    kinds = dict.fromkeys(figure.kind for figure in laid)
    counted = en.listed(en.counted(kind.copies, en.lowered(kind.label)) for kind in kinds)
    return f"figures that move {where}: {counted}. No more can come than there are"
