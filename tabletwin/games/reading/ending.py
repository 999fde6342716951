"""How a game ends, and who wins it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.model import Counter, Model, Result, walk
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
    early = [*_early(model.flow, _Cause(), model, set())]
    for reaction in model.reactions:
        when = leads.trigger(reaction, model, voice.as_me(Noun("a player")))
        cause = _Cause(when, f"through “{reaction.label}”").knowing(reaction.condition)
        early += _early(reaction.body, cause, model, set(), in_game=in_campaign)
    for card, effect in model.effects.items():
        cause = _Cause().upon(f"when “{card.label}” is played")
        early += _early(effect, cause, model, set(), in_game=in_campaign)
    return ends + [en.sentence(each) for each in dict.fromkeys(early)]


@dataclass(frozen=True)
class _Cause:
    """All that must be so for play to reach a node."""

    occasion: str = ""
    where: str = ""  # The part of the rules that tells it in full.
    conditions: tuple[str, ...] = ()
    stands_alone: bool = True  # Whether its words can be understood away from that part.

    def __str__(self) -> str:
        joint = ", and " if re.search(r"(^|, )if ", self.occasion) else ", "
        said = joint.join(filter(None, [self.occasion, ", and ".join(self.conditions)]))
        return said or self.where

    def within(self, label: str) -> Self:
        return self if self.occasion or not label else replace(self, where=f"in “{label}”")

    def upon(self, occasion: str, where: str = "") -> Self:
        """A decision says who is meant, but the conditions that lead to it still count."""
        stands_alone = self.stands_alone or not self.conditions
        return type(self)(occasion, where or occasion, self.conditions, stands_alone)

    def provided(self, condition: str) -> Self:
        return replace(self, conditions=(*self.conditions, condition))

    def knowing(self, e: x.Expression | None) -> Self:
        """A name given by `let`, `choose` or `as` means nothing before the place that gives it."""
        own = {part.variable for part in walk(e) if isinstance(part, x.Each)}
        has_names = any(isinstance(p, x.Local) and p.variable not in own for p in walk(e))
        return replace(self, stands_alone=False) if has_names else self

    def played_by(self, *who: x.Expression | None) -> Self:
        """Away from a part that only some play, “you” would be taken for anybody."""
        is_anybody = all(each is None or isinstance(each, x.Me | x.Players) for each in who)
        return self if is_anybody else replace(self, stands_alone=False)


def _early(
    nodes: flow.Block, cause: _Cause, model: Model, entered: set[str], *, in_game: bool = False
) -> Iterator[str]:
    """Each way out before the end, with what leads to it or else with where that is told."""
    for node in nodes:
        if isinstance(node, flow.Win) and cause.knowing(node.who).stands_alone:
            wins = order(node, Voice(model=model), model)
            yield f"{cause}: {wins}" if isinstance(node.who, x.Conditional) else f"{wins} {cause}"
        elif isinstance(node, flow.Win):
            yield f"The game can be won at once {cause.where}".strip() + ", as told below"
        elif isinstance(node, flow.End) and (
            node.unit == "match" or (node.unit == "game" and not in_game)
        ):
            pointer = f"The game can end at once {cause.where}".strip() + ", as told below"
            yield f"The game ends at once {cause}" if cause.stands_alone else pointer
        inside_game = in_game or (isinstance(node, flow.Loop) and node.unit == "game")
        for body, because in _bodies(node, cause, model, entered):
            yield from _early(body, because, model, entered, in_game=inside_game)


def _bodies(
    node: flow.Node, cause: _Cause, model: Model, entered: set[str]
) -> list[tuple[flow.Block, _Cause]]:
    voice = Voice(model=model)
    match node:
        case flow.Branch(condition=condition):
            holds, fails = (voice.clause(condition, negated=no) for no in (False, True))
            known, own = cause.knowing(condition), en.lowered(voice.own(node.text)).rstrip(".:,")
            return [
                (node.then, cause.provided(own) if own else known.provided(f"if {holds}")),
                (node.otherwise, known.provided(f"if {fails}")),
            ]
        case flow.Run() if node.subflow not in entered:
            entered.add(node.subflow)
            subflow = model.subflows[node.subflow]
            return [(subflow.body, cause.within(subflow.label).played_by(node.player))]
        case flow.Step(actions=(_, *_)) | flow.Window():
            stuck = cause.upon(f"if you cannot do anything at “{node.label}”", f"in “{node.label}”")
            ways = [(each.body, _after(each, cause, voice)) for each in node.actions]
            return [*ways, (getattr(node, "if_stuck", None) or (), stuck)]
        case flow.Skill():
            return [
                (each.body, cause.upon(f"on the outcome “{each.label}”")) for each in node.outcomes
            ]
        case flow.Step():
            return [(node.body, cause.within(node.label).played_by(node.who, node.only))]
        case flow.Loop():
            who = node.over if node.over and node.over.type is x.Type.PLAYERS else None
            return [(node.body, cause.within(node.label).played_by(who, node.only))]
        case flow.Sequence():
            return [(node.body, cause.within(node.label))]
    return []


def _after(action: flow.Action, cause: _Cause, voice: Voice) -> _Cause:
    after = f"after “{action.label}”"
    only = f" (allowed only if {voice.clause(action.when)})" if action.when else ""
    return cause.upon(after + only, after).knowing(action.when)
