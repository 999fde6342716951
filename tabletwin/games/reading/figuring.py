"""Numbers that the options settle: in a match the one agreed, and elsewhere a small table."""

from functools import lru_cache
from itertools import product
from typing import Any

from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.secrets import is_fixed
from tabletwin.games.engine.setup import NotAllowed, Options, Setup
from tabletwin.games.engine.table import lay_out
from tabletwin.games.engine.values import fixed
from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import CardSet, Model, Option, speaks_of_me, walk, written_out
from tabletwin.games.language.problems import ModelError
from tabletwin.games.reading import english as en

Table = tuple[tuple[str, ...], ...]  # Its first row and its first column are headings.

MOST_ACROSS = 6


@lru_cache(maxsize=64)
def laid_table(model: Model) -> Layout:
    """The components before the setup, for the options that were agreed or else the usual ones."""
    lay_out(layout := Setup(model, model.agreed).layout())
    return layout


def agreed(e: Expression, model: Model | None) -> Any:
    """The value of a number or a condition that a match's options settle, or else None."""
    if not model or model.agreed is None or e.type not in (Type.NUMBER, Type.TRUTH):
        return None
    return _worked_out(e, model, model.agreed) if _options_in(e, model) else None


def left_out(items: CardSet, model: Model) -> set[str]:
    """The names of a list's items that a match's options keep out of every use of the list."""
    if model.agreed is None or not items.is_list:
        return set()
    table = tuple(model.table.values())
    if any(each.per and each.per.name == items.name for each in table):
        return set()
    parts = (*model.parts, *walk(table))
    uses = {part for part in parts if isinstance(part, x.Listing) and part.cards is items}
    picks = [part for part in parts if isinstance(part, x.Each) and part.source in uses]
    if not uses or uses != {pick.source for pick in picks}:
        return set()
    met: list[object] = [part.value for part in parts if isinstance(part, x.Constant)]
    met += [value.value for option in model.options.values() for value in option.values]
    met += [kind for board in model.boards for _, _, kind in board.plan.start]
    for pick in picks:
        item = x.Local(pick.at, Type.CARD, pick.variable)
        picked = x.Each(pick.at, Type.CARDS, item, pick.variable, pick.source, pick.condition)
        kept = _worked_out(picked, model, model.agreed) if _options_in(picked, model) else None
        met += items.cards if kept is None else kept
    return {card.name for card in items.cards if card not in met and card.name not in met}


def table_of(e: Expression, title: str, model: Model) -> Table:
    """For a formula of one or two options with few values. Otherwise there is none."""
    options = _options_in(e, model)
    is_formula = e.type is Type.NUMBER and isinstance(e, x.Operation | x.Conditional | x.Call)
    if model.agreed is not None or not is_formula or not 1 <= len(options) <= 2:
        return ()
    if any(len(option.values) > MOST_ACROSS for option in options):
        return ()
    across, *down = options
    rows = [(en.capital(across.label), *(en.capital(value.label) for value in across.values))]
    for others in product(*(option.values for option in down)):
        given = {option.name: value.name for option, value in zip(down, others, strict=True)}
        cells = (_worked_out(e, model, {**given, across.name: v.name}) for v in across.values)
        heading = f"{down[0].label}: {others[0].label}" if down else title
        rows.append((en.capital(heading), *("–" if n is None else str(n) for n in cells)))
    return tuple(rows)


def _options_in(e: Expression, model: Model) -> list[Option]:
    """The options that settle an expression, if nothing else has a say."""
    if not is_fixed(e) or speaks_of_me(e):
        return []
    parts = list(written_out(e))
    read = {part.option for part in parts if isinstance(part, x.Setting)}
    if any(option.per_player for option in read):
        return []
    if any(isinstance(part, x.Players) for part in parts):
        read.add(model.players)
    return [option for option in model.options.values() if option in read]


def _worked_out(e: Expression, model: Model, options: Options) -> Any:
    try:
        return fixed(e, Scope(Setup(model, options).layout()))
    except (ModelError, NotAllowed):
        return None
