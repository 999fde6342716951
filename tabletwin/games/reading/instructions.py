"""What an instruction tells a player to do."""

import re
from dataclasses import dataclass, replace
from functools import singledispatch
from itertools import chain, groupby, repeat

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression, Type, Variable
from tabletwin.games.language.model import Board, Counter, Model, Pile, walk
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring
from tabletwin.games.reading.clauses import Voice, statement
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.naming import name_of
from tabletwin.games.reading.shapes import is_one_card, number_in, runs_on

# After any of these, a further order could be taken for a part of the last.
RUNS_ON = r"[:“.]| (if|whose|which|whom|who|that (is|are|do|does|has|have)) "


@dataclass(frozen=True)
class Order:
    """A verb and the rest of its sentence. With no verb, the rest says how things now stand."""

    verb: str
    rest: str

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".strip()


@singledispatch
def order(node: flow.Node, voice: Voice, model: Model) -> Order:
    raise TypeError(f"{type(node).__name__} is not an instruction.")


def _so_many(amount: Expression, things: str, rest: str, voice: Voice) -> str:
    """An amount that takes explaining comes last, where it cannot trip the sentence up."""
    if (number := number_in(amount)) is not None:
        counted = en.a(en.singular(things)) if number == 1 else en.counted(number, things)
        return f"{counted if things else number} {rest}"
    if isinstance(amount, x.Conditional):
        return f"{things or 'this much'} {rest}: {voice.either(amount)}"
    if (number := figuring.agreed(amount, voice.model)) is not None:
        return _so_many(x.Constant(amount.at, Type.NUMBER, number), things, rest, voice)
    return f"{things and f'as many {things} as '}{voice.closed(amount, '+-')} {rest}"


def calling(variable: Variable | None) -> str:
    name = variable and name_of(variable)
    return "" if name in (None, "card", "die") else f": this is the {name}"


@order.register
def _set(node: flow.Set, voice: Voice, model: Model) -> Order:
    change = _change(node, voice)
    if not node.lasts:
        return change
    return Order("", f"until the end of this {_unit(node.lasts, model)}, {change}")


def _unit(unit: str, model: Model) -> str:
    return "scenario" if unit == "game" and model.every(flow.Campaign) else unit


def _change(node: flow.Set, voice: Voice) -> Order:
    target, value = node.target, node.value
    if target.type is Type.TRUTH:
        return _flag(target, value, voice)
    if target.type is Type.PLAYER:
        if isinstance(value, x.Constant) and not target.owner:
            return Order("", f"there is no {target.component.label} now")
        if isinstance(value, x.Conditional):
            return Order("", voice.noun(target).does("be", f"now {voice.either(value)}"))
        return Order("", voice.noun(value).does("become", str(voice.noun(target))))
    if target.type is Type.TEXT:
        return Order("", voice.noun(target).does("become", voice.either(value)))
    if isinstance(target.component, Counter) and target.component.track:
        way = {"=": "to", "+=": "forward by", "-=": "back by"}[node.operator]
        return Order("move", f"{voice.noun(target)} {way} {voice.either(value)}")
    if node.operator == "=":
        return Order("set", f"{voice.noun(target)} to {voice.either(value)}")
    verb, word = ("add", "to") if node.operator == "+=" else ("subtract", "from")
    return Order(verb, _so_many(value, "", f"{word} {voice.noun(target)}", voice))


def _flag(flag: x.Place, value: Expression, voice: Voice) -> Order:
    if not isinstance(value, x.Constant):
        return Order("", f"{voice.clause(flag)} if {voice.clause(value)}, and otherwise not")
    if subject := flag.owner or flag.item:
        state = f"{'now' if value.value else 'no longer'} {flag.component.label}"
        state += f" for {voice.noun(flag.item)}" if flag.owner and flag.item else ""
        return Order("", voice.noun(subject).does("be", state))
    said = statement(flag.component.label)
    return Order("note", f"that {said}") if value.value else Order("forget", f"that {said}")


@order.register
def _pay(node: flow.Pay, voice: Voice, model: Model) -> Order:
    amount = node.amount
    if isinstance(amount, x.Place) and Voice().noun(amount) == Voice().noun(node.source):
        return Order("move", f"all of {voice.noun(node.source)} into {voice.noun(node.target)}")
    payer, receiver = node.source.owner, node.target.owner
    is_theirs = not any(isinstance(each, x.Me | None) for each in (payer, receiver))
    if is_theirs and payer and receiver and voice.noun(payer) == voice.noun(receiver):
        own = f"from their {node.source.component.label} into their {node.target.component.label}"
        return Order("", voice.noun(payer).does("pay", _so_many(amount, "", own, voice)))
    way = f"from {voice.noun(node.source)} into {voice.noun(node.target)}"
    return Order("pay", _so_many(amount, "", way, voice))


@order.register
def _share(node: flow.Share, voice: Voice, model: Model) -> Order:
    among, only = voice.bare(node.among), node.only
    if only:
        among = voice.such_that(
            among, lambda who: voice.as_me(who).clause(only), people=True, one=False
        )
    source, target = voice.noun(node.source), node.target.component.label
    if not node.best and model.most_players == 2 and among == "other players":
        return Order("", f"the other player adds {source} to their {target}")
    if not node.best:
        return Order("", f"{source} is split among the {among}, and added to their {target}")
    best = voice.as_me(en.THEY).noun(node.best).text
    if best.startswith("the rank of their "):
        best = f"the highest {best.removeprefix('the rank of their ')}"
    elif not best.startswith(("the best", "the highest")):
        best = f"the highest figure for {best}"
    who = "the player" if among == "players" else f"of the {among}, the one"
    won = f"{who} with {best} adds {source} to their {target}"
    return Order("", f"{won}. Tied players split it")


@order.register
def _roll_die(node: flow.RollDie, voice: Voice, model: Model) -> Order:
    return Order("roll", en.a(f"{en.in_words(node.sides)}-sided die") + calling(node.variable))


@order.register
def _roll_dice(node: flow.RollDice, voice: Voice, model: Model) -> Order:
    dice = voice.noun(node.dice)
    if node.count:
        return Order("roll", _so_many(node.count, "dice", f"for {dice}", voice))
    if isinstance(node.keep, x.Local) and node.keep.variable.type is Type.NUMBERS:
        return Order("roll", f"the rest of {dice}")
    return Order("roll", f"{dice}, except {voice.noun(node.keep)}" if node.keep else str(dice))


@order.register
def _draw(node: flow.Draw, voice: Voice, model: Model) -> Order:
    blindly = "at random " if node.source.component.seen_by not in ("everyone", "nobody") else ""
    target = node.target.component
    assert isinstance(target, Pile)
    to = "as" if is_one_card(node.target) else "onto" if target.stacked else "into"
    is_turned_up = target.seen_by == "everyone" and not target.per_player
    if is_turned_up and to == "into":
        to = "to join"
    way = f"{blindly}from {voice.noun(node.source)} {to} {voice.noun(node.target)}"
    rest = _so_many(node.count, "cards", way, voice) + calling(node.variable)
    return Order("turn", f"up {rest}") if is_turned_up else Order("draw", rest)


@order.register
def _peek(node: flow.Peek, voice: Voice, model: Model) -> Order:
    number, pile = number_in(node.count), voice.noun(node.pile)
    top = f"the top {'card' if number == 1 else en.counted(number or 0, 'cards')} of {pile}"
    cards = top if number else _so_many(node.count, "cards", f"on top of {pile}", voice)
    return Order("look", f"secretly at {cards}{calling(node.variable)}")


@order.register
def _move(node: flow.Move, voice: Voice, model: Model) -> Order:
    what, target = voice.noun(node.what), voice.noun(node.target)
    if is_one_card(node.target):
        return Order("lay", f"{what} down as {target}")
    return Order("move", f"{what} to {'the bottom of ' if node.bottom else ''}{target}")


@order.register
def _shuffle(node: flow.Shuffle, voice: Voice, model: Model) -> Order:
    return Order("shuffle", str(voice.noun(node.pile)))


@order.register
def _reveal(node: flow.Reveal, voice: Voice, model: Model) -> Order:
    if isinstance(node.to, x.Me):
        return Order("look", f"secretly at {voice.noun(node.what)}")
    return Order("show", f"{voice.closed(node.what)} to {_hearers(node.to, voice)}")


def _hearers(to: Expression | None, voice: Voice) -> str:
    if isinstance(to, x.Me) and voice.me() == en.YOU:
        return "nobody but yourself"
    if to and runs_on(to):
        return f"nobody but {voice.noun(to)}"
    return f"{voice.noun(to)} alone" if to else "everyone"


@order.register
def _let(node: flow.Let, voice: Voice, model: Model) -> Order:
    name, value = name_of(node.variable), node.value
    if value.type is Type.TRUTH:
        return Order("", f"from here on, {statement(name)} if {voice.clause(value)} now")
    said = en.the(name).does("be" if node.is_new else "become", voice.either(value))
    return Order("", f"from here on, {said}" if node.is_new else said)


@order.register
def _cancel(node: flow.Cancel, voice: Voice, model: Model) -> Order:
    return Order("", f"“{label_of(node.subject, model)}” does not happen")


def label_of(subject: str, model: Model) -> str:
    """Of the subflow or the action with this name."""
    labels = {action.name: action.label for action in model.every(flow.Action)}
    return (labels | {name: each.label for name, each in model.subflows.items()})[subject]


@order.register
def _resolve(node: flow.Resolve, voice: Voice, model: Model) -> Order:
    return Order("do", f"what {voice.noun(node.card)} says")


@order.register
def _put(node: flow.Put, voice: Voice, model: Model) -> Order:
    if not node.player:
        return Order("clear", str(voice.noun(node.square)))
    pieces = {each.piece for each in model.table.values() if isinstance(each, Board)}
    piece = node.kind.replace("_", " ") or (pieces.pop() if len(pieces) == 1 else "piece")
    if node.chosen_kind:
        piece += f" (of the kind of {voice.noun(node.chosen_kind)})"
    if node.square.type is Type.SQUARES:
        each = voice.bare(node.square, one=True)
        return Order("put", f"{voice.noun(node.player).possessive} {piece} on each {each}")
    if isinstance(node.player, x.Conditional):
        where = voice.noun(node.square)
        return Order("put", f"{en.a(piece)} on {where} for {voice.either(node.player)}")
    whose = voice.noun(node.player).possessive
    return Order("put", f"{whose} {piece} on {voice.noun(node.square)}")


@order.register
def _move_piece(node: flow.MovePiece, voice: Voice, model: Model) -> Order:
    return Order("move", f"the piece from {voice.noun(node.source)} to {voice.noun(node.target)}")


@order.register
def _write(node: flow.Write, voice: Voice, model: Model) -> Order:
    return Order("write", f"what {voice.noun(node.box)} is worth on {voice.noun(node.sheet)}")


@order.register
def _say(node: flow.Say, voice: Voice, model: Model) -> Order:
    to = f"to {_hearers(node.to, voice)}" if node.to else ""
    if len(node.parts) == 1 and not isinstance(node.parts[0], str):
        return Order("announce", f"{to} {voice.noun(node.parts[0])}".strip())
    said = (part if isinstance(part, str) else f"[{voice.noun(part)}]" for part in node.parts)
    return Order("announce", f"{to} “{''.join(said)}”".strip())


@order.register
def _end(node: flow.End, voice: Voice, model: Model) -> Order:
    whose = voice.me().possessive if node.unit == "turn" else "the"
    return Order(
        "", f"{whose} {'whole game' if node.unit == 'match' else _unit(node.unit, model)} ends"
    )


@order.register
def _stop(node: flow.Stop, voice: Voice, model: Model) -> Order:
    loops = [each for each in model.every(flow.Loop) if node in set(walk(each.body))]
    if loops and loops[-1].label == node.loop and not loops[-1].over:
        return Order("", f"there is no further {loops[-1].unit or 'try'}")
    stopped = next((each for each in reversed(loops) if each.label == node.loop), None)
    if stopped and stopped.unit == "turn":
        return Order("", "nobody takes another turn here")
    return Order("", f"“{node.loop}” is over")


@order.register
def _win(node: flow.Win, voice: Voice, model: Model) -> Order:
    if isinstance(who := node.who, x.Conditional):
        then, otherwise = (
            _win(replace(node, who=e), voice, model) for e in (who.then, who.otherwise)
        )
        return Order("", f"if {voice.clause(who.condition)}, {then}; otherwise {otherwise}")
    everyone = isinstance(node.who, x.Players) and not node.who.others
    winner = Noun("everyone") if everyone else voice.noun(node.who)
    return Order("", winner.does("win", "the game at once"))


def in_a_row(orders: list[Order], actor: Noun | None = None) -> str:
    """Sentences for orders that follow each other: commands, or else what `actor` does."""
    runs: list[list[Order]] = []
    for each in orders:
        last = runs[-1][-1] if runs else Order("", "")
        if each.verb and last.verb and len(runs[-1]) < 3 and not re.search(RUNS_ON, last.rest):
            runs[-1].append(each)
        else:
            runs.append([each])
    actors = chain([actor], repeat(actor and en.THEY))
    return en.sentences(*map(_one_sentence, runs, actors))


def _one_sentence(orders: list[Order], actor: Noun | None) -> str:
    if not orders[0].verb:
        return orders[0].rest
    said = []
    for verb, same in groupby(orders, lambda each: each.verb):
        verb = en.agreeing(verb, plural=actor.plural) if actor else verb
        said.append(f"{verb} {en.listed(each.rest for each in same)}")
    whole = ", and ".join(said) if len(said) == 2 else en.listed(said)
    return f"{actor.text} {whole}" if actor else whole
