"""The sentences that open a loop, a step, an action, a window, an option or a reaction."""

from ..language import expressions as x
from ..language import flow
from ..language.expressions import Expression, Type
from ..language.model import Counter, Model, Option, Reaction, Subflow, walk
from . import english as en
from .english import Noun
from .marks import everything_in
from .phrases import Voice, called, name_of, number_in, statement

SKILL = "Do it for real, and go by what happens:"


def unit_of(node: flow.Loop) -> str:
    return node.unit or ("turn" if node.over and node.over.type is Type.PLAYERS else "")


def loop(node: flow.Loop, voice: Voice) -> str:
    unit = unit_of(node)
    until = f"until {voice.clause(node.until)}" if node.until else ""
    if node.over and node.over.type is Type.PLAYERS:
        return _turns(node, node.over, until, voice)
    if node.over:
        items = voice.bare(node.over, one=True)
        only = f", skipping it unless {voice.clause(node.only)}" if node.only else ""
        return en.sentence(f"Do this for each {items}{only}{_round_and_round(node, until, voice)}:")
    if node.times:
        how = (
            f"Play {how_many(node.times, unit, voice)}"
            if unit
            else f"Do this {_times(node.times, voice)}"
        )
        how += f", stopping early if {voice.clause(node.until)}" if node.until else ""
    else:
        how = f"Play {unit} after {unit} {until}" if unit else f"Repeat this {until}"
        how += "" if until else _way_out(node)
    numbered = (
        f"The {name_of(node.variable)} starts at 1, and goes up by 1 each time"
        if node.variable
        else ""
    )
    return en.sentences(how, numbered, f"In each {unit}:" if unit else "")


def _way_out(node: flow.Loop) -> str:
    exits = {
        p.unit if isinstance(p, flow.End) else ""
        for p in walk(node.body)
        if isinstance(p, flow.End | flow.Stop)
    }
    if len(exits) == 1 and (unit := exits.pop()) in flow.UNITS:
        return f"until {'your' if unit == 'turn' else 'the'} {unit} ends"
    return "until one of its steps ends it"


def how_many(amount: Expression, things: str, voice: Voice) -> str:
    if (number := number_in(amount)) is not None:
        return en.counted(number, things)
    if isinstance(amount, x.Setting) and amount.option.label.startswith("number of "):
        return f"the agreed {amount.option.label}"
    return f"as many {en.plural(things)} as {voice.noun(amount)}"


def _times(amount: Expression, voice: Voice) -> str:
    number = number_in(amount)
    return how_many(amount, "time", voice) if number is None else en.times(number)


def _round_and_round(node: flow.Loop, until: str, voice: Voice) -> str:
    if node.times:
        return f", going round {_times(node.times, voice)}" + (f" or {until}" if until else "")
    return f", going round and round {until}" if until else ""


def _turns(node: flow.Loop, over: Expression, until: str, voice: Voice) -> str:
    start = f"Starting with {voice.noun(node.starting)}, " if node.starting else ""
    if node.times or until:
        turns = f"the {_only(over, node.only, voice, one=False)} take turns"
        turns += _round_and_round(node, until, voice) if node.times else f" {until}"
    else:
        turns = f"each {_only(over, node.only, voice, one=True)} takes one turn"
    known_as = f", as the {name_of(node.variable)}" if node.variable else ""
    return en.sentences(start + turns, f"On your turn{known_as}:")


def _only(players: Expression, only: Expression | None, voice: Voice, *, one: bool) -> str:
    bare = voice.bare(players, one=one)
    if not only:
        return bare
    return voice.such_that(bare, lambda who: voice.as_me(who).clause(only), people=True, one=one)


def actor(step: flow.Step, voice: Voice) -> Noun | None:
    """Who acts, unless it is the player in turn or the game."""
    if step.who and step.who.type is Type.PLAYERS:
        each = f"each {_only(step.who, step.only, voice, one=True)}"
        before, is_awkward, condition = each.partition(" for whom ")
        return Noun(f"{before}, if {condition}," if is_awkward else each)
    who = voice.noun(step.who or x.Me(step.at, Type.PLAYER))
    if step.only:
        return Noun(
            f"if {voice.as_me(who).clause(step.only)}, {'you' if who == en.YOU else 'they'}", True
        )
    is_nobody = isinstance(step.who, x.Constant)
    return None if who == en.YOU or is_nobody else who


def choosers(step: flow.Step, voice: Voice) -> str:
    secret = "Nobody is told what was chosen" if step.secret else ""
    if not (who := actor(step, voice)):
        return en.sentences(secret)
    if step.at_once:
        shown = "" if step.secret else ", and the choices are then shown together"
        return en.sentences(who.does("choose", f"in secret and at the same time{shown}"), secret)
    in_turn = " in turn" if step.who and step.who.type is Type.PLAYERS else ""
    return en.sentences(who.does("decide", f"here{in_turn}"), secret)


def action(node: flow.Action, voice: Voice) -> str:
    conditions = [*filter(None, [node.when]), *(need.condition for need in node.needs)]
    chosen = {choose.variable for choose in node.choose}
    about_choice = [
        c
        for c in conditions
        if any(isinstance(p, x.Local) and p.variable in chosen for p in walk(c))
    ]
    before = en.listed(voice.clause(c) for c in conditions if c not in about_choice)
    after = en.listed(voice.clause(c) for c in about_choice)
    limits = filter(None, [node.limit and f"at most {node.limit}", before and f"only if {before}"])
    picks = en.listed(_pick(choose, voice) for choose in node.choose)
    return en.sentences(
        ", and ".join(map(str, limits)),
        picks and f"Choose {picks}" + (after and f", so long as {after}"),
    )


def _pick(choose: flow.Choose, voice: Voice) -> str:
    name = name_of(choose.variable)
    if choose.some:
        return f"any {name if en.is_plural(name) else 'of ' + str(voice.noun(choose.source))}"
    if board := called(choose.source, "drops"):
        return (
            f"a column of {voice.noun(board[0])} that is not full: "
            f"its lowest empty square is the {name}"
        )
    one = voice.bare(choose.source, one=True)
    if name in one.split():
        return en.a(one)
    return f"{en.a(name)} from among {voice.noun(choose.source)}"


def window(node: flow.Window, voice: Voice) -> str:
    who = voice.noun(node.who)
    if node.who.type is Type.PLAYER:
        return en.sentence(f"{who.text} may do this, again and again until passing:")
    return en.sentence(
        f"Going round the table, {who.text} may act out of turn, until all have passed in a row:"
    )


def run(node: flow.Run, subflow: Subflow, voice: Voice) -> str:
    given = []
    for parameter, argument in zip(subflow.parameters, node.arguments, strict=True):
        if parameter.type is Type.TRUTH:
            given.append(f"there, {statement(name_of(parameter))} only if {voice.clause(argument)}")
        else:
            given.append(en.the(name_of(parameter)).does("be", voice.either(argument)))
    played_by = f"it is played by {voice.noun(node.player)}" if node.player else ""
    if any("," in each for each in given):
        return en.sentences(played_by, *given)
    return en.sentences(played_by, ", and ".join(given) if len(given) == 2 else en.listed(given))


def option(node: Option) -> str:
    numbers = [value.value for value in node.values if isinstance(value.value, int)]
    is_range = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
    labels = [value.label.replace("The ", "the ", 1) for value in node.values]
    values = f"from {numbers[0]} to {numbers[-1]}" if is_range else en.listed(labels, "or")
    if node.per_player:
        return en.sentences(
            f"Each player chooses: {values}", "No two may choose the same" * node.unique
        )
    return en.sentence(f"The group chooses: {values} (usually {node.default.label})")


def trigger(node: Reaction, model: Model) -> str:
    voice = Voice()
    if node.trigger in ("starts", "ends"):
        unit = "your turn" if node.subject == "turn" else f"each {node.subject}"
        when = f"at the {node.trigger.removesuffix('s')} of {unit}"
    elif node.trigger == "after":
        actions = {p.name: p.label for p in everything_in(model) if isinstance(p, flow.Action)}
        label = (
            model.subflows[node.subject].label
            if node.subject in model.subflows
            else actions[node.subject]
        )
        when = f"after “{label}”"
    else:
        counter = model.table[node.subject]
        assert isinstance(counter, Counter)
        owner = x.Me(node.at, Type.PLAYER) if counter.per_player else None
        subject = voice.noun(x.Place(node.at, Type.NUMBER, counter, owner))
        when = f"when {subject.does(node.trigger.removesuffix('s'))}"
    return when + (f", if {voice.clause(node.condition)}" if node.condition else "")


def reaction(node: Reaction, model: Model) -> str:
    return en.capital(trigger(node, model)) + (
        f", and at most {node.limit}:" if node.limit else ":"
    )
