"""How a game ends, and who wins it."""

from collections.abc import Iterator

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.model import Counter, Model, Result
from tabletwin.games.reading import english as en
from tabletwin.games.reading import leads
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.english import Noun
from tabletwin.games.reading.instructions import order

DRAW = "If nobody has won by the end, the game is a draw."


def who_wins(model: Model) -> str:
    result, voice = model.result, Voice(model=model)
    if result.text:
        return en.sentence(voice.own(result.text))
    if not result.measure:
        return DRAW
    if result.rule == "together":
        said = [
            f"You play together: you all win if {voice.clause(result.measure)} at the end, "
            "and otherwise you all lose"
        ]
    elif result.rule == "wins":
        said = [f"You win if {voice.clause(result.measure)}", "If nobody wins, it is a draw"]
        if isinstance(result.measure, x.Constant) and not result.measure.value:
            said = [DRAW]
    else:
        said = _best_score(result, result.measure, model)
    if result.team:
        said.append(
            f"Your team is {voice.either(result.team)}. A team adds up its scores and wins together"
        )
    if result.score:
        said.append(f"For the record, your score is {voice.either(result.score)}")
    return en.sentences(*said)


def _best_score(result: Result, own: x.Expression, model: Model) -> list[str]:
    side, voice = "team" if result.team else "player", Voice(model=model)
    if isinstance(own, x.Place) and isinstance(own.owner, x.Me):
        label, amounts = own.component.label, {"highest": "most", "lowest": "fewest"}
        extreme = amounts[result.rule] if en.is_plural(label) else result.rule
        said = [f"The {side} with the {extreme} {label} wins"]
        if isinstance(own.component, Counter) and own.component.track:
            way = "ahead" if result.rule == "highest" else "behind"
            said = [f"The {side} whose {label} is furthest {way} wins"]
    else:
        said = [
            f"The {side} with the {result.rule} score wins",
            f"Your score is {voice.either(own)}",
        ]
    if result.ties:
        ties = voice.as_me(Noun("each tied player")).noun(result.ties)
        said.append(f"A tie is settled by {ties}, the highest first")
    return said


def when_it_ends(model: Model) -> list[str]:
    """A result's own text says this too."""
    if model.result.text:
        return []
    last, voice = model.flow[-1], Voice(model=model)
    usual = "when everything under “How the game goes” is done"
    in_campaign = bool(model.every(flow.Campaign))
    if isinstance(last, flow.Loop):
        unit = "scenario" if isinstance(last, flow.Campaign) else last.unit or "time"
        passes = "round" if last.over else unit
        ways = [
            last.times and f"after {leads.how_many(last.times, passes, voice)}",
            (ending := leads.ending_of(last)) and f"when {voice.clause(ending)}",
        ]
        goes_round_once = last.over and not last.until
        usual = ", or ".join(map(str, filter(None, ways))) or (usual if goes_round_once else "")
    elif label := getattr(last, "label", ""):
        usual = f"after “{label}”"
    ends = [en.sentence(f"The game ends {usual}")] if usual else []
    early = [*_early(model.flow, "", model, set())]
    for reaction in model.reactions:
        cause = leads.trigger(reaction, model, voice.as_me(Noun("a player")))
        early += _early(reaction.body, cause, model, set(), in_game=in_campaign)
    for card, effect in model.effects.items():
        early += _early(effect, f"when “{card.label}” is played", model, set(), in_game=in_campaign)
    return ends + [en.sentence(each) for each in dict.fromkeys(early)]


def _early(
    nodes: flow.Block, cause: str, model: Model, entered: set[str], *, in_game: bool = False
) -> Iterator[str]:
    """Each way out before the end, under the nearest thing that leads to it."""
    voice = Voice(model=model)
    for node in nodes:
        if isinstance(node, flow.Win):
            wins = order(node, voice, model)
            yield f"{cause}: {wins}" if isinstance(node.who, x.Conditional) else f"{wins} {cause}"
        elif isinstance(node, flow.End) and (
            node.unit == "match" or (node.unit == "game" and not in_game)
        ):
            yield f"The game ends at once {cause}"
        inside_game = in_game or (isinstance(node, flow.Loop) and node.unit == "game")
        for body, because in _bodies(node, cause, model, entered):
            yield from _early(body, because, model, entered, in_game=inside_game)


def _bodies(
    node: flow.Node, cause: str, model: Model, entered: set[str]
) -> list[tuple[flow.Block, str]]:
    voice = Voice(model=model)
    match node:
        case flow.Branch(condition=condition):
            holds, fails = (voice.clause(condition, negated=no) for no in (False, True))
            lead = f"{cause}, and " if cause.startswith("if ") else ""
            if cause.startswith("after “"):
                lead = f"{cause}, and " if ", if " in cause else f"{cause}, "
            own = en.lowered(voice.own(node.text)).rstrip(".:,")
            return [
                (node.then, lead + (own or f"if {holds}")),
                (node.otherwise, f"{lead}if {fails}"),
            ]
        case flow.Run() if node.subflow not in entered:
            entered.add(node.subflow)
            subflow = model.subflows[node.subflow]
            return [(subflow.body, cause or f"in “{subflow.label}”")]
        case flow.Step(actions=(_, *_)) | flow.Window():
            stuck = getattr(node, "if_stuck", None) or ()
            ways = [(each.body, f"after “{each.label}”") for each in node.actions]
            return [*ways, (stuck, f"if you cannot do anything at “{node.label}”")]
        case flow.Skill():
            return [(each.body, f"on the outcome “{each.label}”") for each in node.outcomes]
        case flow.Step() | flow.Sequence() | flow.Loop():
            return [(node.body, cause or f"in “{node.label}”")]
    return []
