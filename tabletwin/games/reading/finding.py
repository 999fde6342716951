"""What the instructions that pick out cards and figures tell a player to do."""

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression, Type, Variable
from tabletwin.games.language.model import Model
from tabletwin.games.reading import english as en
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.instructions import Order, calling, order
from tabletwin.games.reading.shapes import number_in


@order.register
def _take(node: flow.Take, voice: Voice, model: Model) -> Order:
    def things(*, one: bool) -> str:
        form = en.singular if one else en.plural
        if isinstance(node.of, x.Constant):
            return form(en.lowered(voice.noun(node.of).text.removeprefix("the ")))
        if node.of:
            return f"{form('card')} like {voice.noun(node.of)}"
        return _matching(node.card, node.which, voice, one=one)

    if node.count is None:
        cards = f"all {things(one=False)}"
    elif (number := number_in(node.count)) is None:
        cards = f"as many as {voice.tight(node.count)} {things(one=False)}"
    else:
        cards = (
            en.a(things(one=True)) if number == 1 else f"{en.in_words(number)} {things(one=False)}"
        )
    way = f"from {voice.noun(node.source)} to {voice.noun(node.target)}"
    is_searched = node.source.component.seen_by == "nobody"
    shuffle = (
        f". {en.capital(voice.noun(node.source).does('be', 'then shuffled'))}"
        if is_searched
        else ""
    )
    said = f"{way} {cards}" if node.which else f"{cards} {way}"
    return Order("move", said + calling(node.variable) + shuffle)


def _matching(card: Variable, which: Expression | None, voice: Voice, *, one: bool) -> str:
    assert which
    item = x.Local(which.at, Type.CARD, card)
    source = x.Local(which.at, Type.CARDS, Variable("cards", "cards", Type.CARDS))
    return voice.filtered(x.Each(which.at, Type.CARDS, item, card, source, which), one=one)


@order.register
def _tell(node: flow.Tell, voice: Voice, model: Model) -> Order:
    cards = _matching(node.card, node.which, voice, one=False)
    return Order("point", f"out, in {voice.noun(node.hand)}, all {cards}")


@order.register
def _add_figure(node: flow.AddFigure, voice: Voice, model: Model) -> Order:
    kind = voice.noun(node.kind).text
    if isinstance(node.kind, x.Constant):
        figure = en.a(en.lowered(kind.removeprefix("the ")))
    else:
        figure = f"a figure of {kind}"
    whose = f" for {voice.noun(node.player)}" if node.player else ""
    return Order("put", f"{figure}{whose} on {voice.noun(node.square)}{calling(node.variable)}")


@order.register
def _move_figure(node: flow.MoveFigure, voice: Voice, model: Model) -> Order:
    if node.square:
        return Order("move", f"{voice.closed(node.figure)} to {voice.noun(node.square)}")
    return Order("take", f"{voice.closed(node.figure)} off the map")
