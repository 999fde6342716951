"""The sentences that open a loop, a step, an action, a window, an option or a reaction."""

from dataclasses import replace

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import Model, Option, Reaction, Subflow, walk
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring
from tabletwin.games.reading.clauses import Voice, operands, statement
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.instructions import label_of
from tabletwin.games.reading.naming import item_of, name_of
from tabletwin.games.reading.shapes import called, number_in, operator_of, reads, runs_on

SKILL = "Do it for real, and go by what happens:"


def ending_of(node: flow.Loop) -> Expression | None:
    """“until: false” only says that a loop over something goes round and round."""
    return None if isinstance(node.until, x.Constant) and not node.until.value else node.until


def loop(node: flow.Loop, voice: Voice) -> str:
    ending = ending_of(node)
    until = f"until {voice.clause(ending)}" if ending else _way_out(node) if node.until else ""
    if isinstance(node, flow.Campaign):
        return _campaign(node, voice)
    if node.over and node.over.type is Type.PLAYERS:
        return _turns(node, node.over, until, voice)
    if node.over:
        items = voice.bare(node.over, one=True)
        only = f", skipping it unless {voice.clause(node.only)}" if node.only else ""
        name = name_of(node.variable) if node.variable else ""
        name = "" if name in items else f", calling it the {name}"
        if node.unit == "turn":
            turns = f"Each {items} takes a turn{only}{_round_and_round(node, until, voice)}"
            return en.sentences(turns, f"On its turn{name}:")
        return en.sentence(
            f"Do this for each {items}{name}{only}{_round_and_round(node, until, voice)}:"
        )
    unit = node.unit
    if node.times:
        how = f"Play {how_many(node.times, unit, voice)}" if unit else ""
        how = how or f"Do this {_times(node.times, voice)}"
        how += f", stopping early if {voice.clause(ending)}" if ending else ""
    elif unit:
        how = f"Play {unit} after {unit} {until or _way_out(node)}"
    elif ending:
        how = f"As long as {voice.clause(ending, negated=True)}, repeat this"
    else:
        how = f"Repeat this {_way_out(node)}"
    numbered = node.variable and f"The {name_of(node.variable)} counts up from 1"
    each = f"In each {unit}:" if unit and unit in how else "In each:"
    return en.sentences(how, numbered or "", each if unit else "")


def _campaign(node: flow.Campaign, voice: Voice) -> str:
    table = voice.model.table if voice.model else {}
    carried = en.listed(
        f"each player’s {c.label}" if c.per_player else en.the(c.label)
        for c in map(table.get, node.carries)
        if c
    )
    ending = ending_of(node)
    early = f", stopping early if {voice.clause(ending)}" if ending else ""
    return en.sentences(
        "Between scenarios, lay everything out afresh, as at the start of “Setting up”"
        + (carried and f", but keep {carried}"),
        f"Play these {en.counted(len(node.body), 'scenario')} in order{early}:",
    )


def _way_out(node: flow.Loop) -> str:
    exits = {
        p.unit if isinstance(p, flow.End) else ""
        for p in walk(node.body)
        if isinstance(p, flow.End | flow.Stop)
    }
    if len(exits) == 1 and (unit := exits.pop()) in flow.UNITS:
        return f"until {'your' if unit == 'turn' else 'the'} {unit} ends"
    return "until one of the steps below ends it"


def how_many(amount: Expression, things: str, voice: Voice) -> str:
    if (number := _number(amount, voice)) is not None:
        return en.counted(number, things)
    if isinstance(amount, x.Setting) and amount.option.label.startswith("number of "):
        return f"the agreed {amount.option.label}"
    return f"as many {en.plural(things)} as {voice.noun(amount)}"


def _number(amount: Expression, voice: Voice) -> int | None:
    number = number_in(amount)
    return figuring.agreed(amount, voice.model) if number is None else number


def _times(amount: Expression, voice: Voice) -> str:
    number = _number(amount, voice)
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
    known_as = ""
    if node.variable and not is_always_me(node):
        known_as = f", as the {name_of(node.variable)}"
    return en.sentences(start + turns, f"On your turn{known_as}:")


def is_always_me(node: flow.Loop) -> bool:
    """Whether a loop's name for its player can be told as “you” throughout."""
    others = [getattr(part, key, None) for part in walk(node.body) for key in ("who", "over")]
    return node.over is not None and node.over.type is Type.PLAYERS and not any(others)


def _only(players: Expression, only: Expression | None, voice: Voice, *, one: bool) -> str:
    bare = voice.bare(players, one=one)
    if not only:
        return bare
    return voice.such_that(bare, lambda who: voice.as_me(who).clause(only), people=True, one=one)


def actor(step: flow.Step, voice: Voice) -> Noun | None:
    """Who acts, unless it is the player in turn or the game."""
    if isinstance(step.who, x.Items) and len(step.who.items) == 1:
        return actor(replace(step, who=step.who.items[0]), voice)
    if isinstance(step.who, x.Items):
        each = f"each of {voice.noun(step.who)}"
        only = step.only and voice.as_me(en.THEY).clause(step.only)
        return Noun(f"{each}, if {only}," if only else each)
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
    if step.hides_actor:
        return en.sentences(who.does("decide", "in secret"), "Nobody is told who chose, or what")
    if step.at_once:
        together = "in secret, and nothing is carried out until all have chosen"
        return en.sentences(who.does("decide", together), secret)
    in_turn = " in turn" if step.who and step.who.type is Type.PLAYERS else ""
    return en.sentences(who.does("do", f"this{in_turn}"), secret)


def having_chosen(node: flow.Action, voice: Voice) -> Voice:
    """What an action picks is “that card” from then on."""
    for choose in node.choose:
        name = name_of(choose.variable)
        that = Noun(f"those {name}", plural=True) if en.is_plural(name) else Noun(f"that {name}")
        if called(choose.source, "drops"):
            that = Noun("the lowest empty square of that column")
        if len(node.choose) == 1 and not en.is_long(name):
            voice = voice.naming(choose.variable, that, that)
    return voice


def action(node: flow.Action, voice: Voice) -> str:
    """A need with “or” in it is told the other way round, as the one case that it forbids."""
    chosen, later = [each.variable for each in node.choose], having_chosen(node, voice)
    before = [voice.clause(node.when)] if node.when else []
    after: list[str] = []
    bans = []
    for need in node.needs:
        is_of_choice = reads(need.condition, *chosen)
        if operator_of(need.condition) == "or":
            case = later.clause(need.condition, negated=True)
            bans.append(f"That is not allowed if {case}: {need.reason}")
        else:
            said = [later.clause(each) for each in operands(need.condition, "and")]
            (after if is_of_choice else before).extend(said)
    limits = [f"at most {node.limit}"] if node.limit else []
    limits += [f"only if {en.listed(before)}"] if before else []
    each_pick = [_pick(choose, voice) for choose in node.choose]
    is_long = any(runs_on(choose.source) for choose in node.choose)
    picks = ". Then choose ".join(each_pick) if is_long else en.listed(each_pick)
    provided = f", so long as {en.listed(after)}" if after else ""
    return en.sentences(", and ".join(limits), picks and f"Choose {picks}{provided}", *bans)


def _pick(choose: flow.Choose, voice: Voice) -> str:
    name, source = name_of(choose.variable), choose.source
    if choose.some:
        return _several(choose, name, voice)
    if (
        isinstance(source, x.Place)
        and source.component.seen_by == "others"
        and isinstance(source.owner, x.Me)
    ):
        return f"a card in {voice.noun(source)}, without looking at it"
    if board := called(source, "drops"):
        return f"a column of {voice.noun(board[0])} that is not full"
    if ends := called(source, "numbers"):
        return f"{en.a(name)} from {voice.tight(ends[0])} to {voice.tight(ends[1])}"
    if isinstance(source, x.Items):
        return f"{en.a(name)} ({en.listed(map(voice.noun, source.items), 'or')})"
    one = voice.bare(source, one=True)
    if name in one.split():
        return en.a(one)
    return f"the {name}: {en.a(one)}" if runs_on(source) else f"{en.a(one)} as the {name}"


def _several(choose: flow.Choose, name: str, voice: Voice) -> str:
    kind = "cards" if choose.source.type is Type.CARDS else "dice"
    things = name if en.head_of(name) == kind else kind
    most = choose.exactly or choose.up_to
    amount = how_many(most, things, voice) if most else f"any {things}"
    source = voice.noun(choose.source)
    where = "" if en.head_of(source.text) == "dice" else f" from {source}"
    return f"{'up to ' if choose.up_to else ''}{amount}{where}" + (
        "" if things == name else f" as the {name}"
    )


def window(node: flow.Window, voice: Voice) -> str:
    who = voice.noun(node.who)
    if node.who.type is Type.PLAYER:
        return en.sentence(f"{who.text} may do this, again and again until passing:")
    return en.sentence(
        f"Going round the table, {who.text} may act out of turn, until all have passed in a row:"
    )


def run(node: flow.Run, subflow: Subflow, voice: Voice) -> str:
    played_by = f"there, “you” means {voice.noun(node.player)}" if node.player else ""
    given = [
        (parameter, argument)
        for parameter, argument in zip(subflow.parameters, node.arguments, strict=False)
        if not (isinstance(argument, x.Local) and argument.variable.label == parameter.label)
    ]
    if any(
        isinstance(a, x.Conditional | x.Operation) or a.type is Type.TRUTH or runs_on(a)
        for _, a in given
    ):
        return en.sentences(played_by, *(_there(name_of(p), a, voice) for p, a in given))
    short = en.listed(f"{voice.noun(a)} as {en.the(name_of(p))}" for p, a in given)
    return en.sentences(short and f"With {short}", played_by)


def _there(name: str, argument: Expression, voice: Voice) -> str:
    if argument.type is Type.TRUTH:
        return f"there, {statement(name)} only if {voice.clause(argument)}"
    return en.the(name).does("be", voice.either(argument))


def agreed_option(node: Option, answer: str | list[str]) -> str:
    if isinstance(answer, str):
        return en.sentence(f"Agreed: {node.by_name[answer].label}")
    labels = (node.by_name[name].label for name in answer)
    return en.sentence(en.listed(f"player {seat} has {n}" for seat, n in enumerate(labels, 1)))


def option(node: Option) -> str:
    numbers = [value.value for value in node.values if isinstance(value.value, int)]
    is_range = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
    labels = [value.label.replace("The ", "the ", 1) for value in node.values]
    values = f"from {numbers[0]} to {numbers[-1]}" if is_range else en.listed(labels, "or")
    values = f"a number {values}" if is_range else values
    if node.per_player:
        return en.sentences(
            f"Each player chooses {values}",
            "No two may choose the same" if node.unique else "",
        )
    return en.sentence(f"Agree on {values} (usually {node.default.label})")


def trigger(node: Reaction, model: Model, voice: Voice) -> str:
    condition = node.condition
    if node.trigger in ("starts", "ends"):
        unit = f"{voice.me().possessive} turn" if node.subject == "turn" else f"each {node.subject}"
        unit = f"{en.a(name_of(node.variable))}’s turn" if node.variable else unit
        when = f"at the {node.trigger.removesuffix('s')} of {unit}"
    elif node.trigger in ("before", "after"):
        when = f"{node.trigger} “{label_of(node.subject, model)}”"
    else:
        counter, to = model.table[node.subject], ""
        owner = x.Me(node.at, Type.PLAYER) if counter.per_player else None
        subject = voice.noun(x.Place(node.at, Type.NUMBER, counter, owner))
        if counter.per:
            item = name_of(node.variable) if node.variable else item_of(counter.per, model)
            subject = replace(subject, text=f"{subject} of {en.a(item)}")
        match condition:
            case x.Operation(operator="==", left=x.Place(owner=None | x.Me()) as left, right=goal):
                if left.component is counter:
                    to, condition = f"to {voice.noun(goal)}", None
        when = f"when {subject.does(node.trigger.removesuffix('s'), to)}"
    return when + (f", if {voice.clause(condition)}" if condition else "")


def reaction(node: Reaction, model: Model) -> str:
    limit = f" (at most {node.limit})" if node.limit else ""
    return f"{en.capital(trigger(node, model, Voice(model=model)))}{limit}:"
