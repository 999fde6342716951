"""Turns a model's flow into parts."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from tabletwin.games.language import flow
from tabletwin.games.language.model import Model, Option, Reaction, Subflow
from tabletwin.games.reading import english as en
from tabletwin.games.reading import leads
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.ending import who_wins
from tabletwin.games.reading.english import THEY, YOU, Noun
from tabletwin.games.reading.instructions import in_a_row, order
from tabletwin.games.reading.marks import Mark, Sign, marks_of
from tabletwin.games.reading.parts import Outline, Part

STRUCTURE = (flow.Sequence, flow.Loop, flow.Branch, flow.Step, flow.Window, flow.Skill, flow.Run)
LEAVING = (flow.End, flow.Stop, flow.Win)


def outline(model: Model) -> Outline:
    teller = Teller(model)
    options = tuple(map(_option, model.options.values()))
    return Outline(
        name=model.name,
        setup=(*options, *teller.block(model.setup)),
        flow=teller.block(model.flow),
        ending=who_wins(model),
        reactions=tuple(map(teller.reaction, model.reactions)),
        subflows={name: teller.subflow(subflow) for name, subflow in model.subflows.items()},
    )


def _option(option: Option) -> Part:
    text = leads.option(option)
    return Part(Sign.OPTION, en.capital(option.label), text, (Mark.OPTION,), option.at.line)


@dataclass(frozen=True)
class Teller:
    model: Model
    voice: Voice = field(default_factory=Voice)

    def block(self, nodes: flow.Block) -> tuple[Part, ...]:
        """Instructions that follow each other make one step."""
        parts: list[Part] = []
        for is_structure, group in groupby(nodes, lambda node: isinstance(node, STRUCTURE)):
            run = tuple(group)
            parts += map(self.part, run) if is_structure else [self._instructions(run)]
        return tuple(parts)

    def part(self, node: flow.Node) -> Part:
        line, voice = node.at.line, self.voice
        match node:
            case flow.Sequence():
                return Part(Sign.SEQUENCE, node.label, line=line, parts=self.block(node.body))
            case flow.Loop():
                return self._loop(node)
            case flow.Branch():
                yes = self._way("Yes", "", node, node.then)
                no = self._way("No", "", node, node.otherwise)
                text = f"If {voice.clause(node.condition)}"
                return Part(Sign.BRANCH, node.label, text, (), line, (yes, no))
            case flow.Run():
                subflow = self.model.subflows[node.subflow]
                marks, text = marks_of(node, self.model), leads.run(node, subflow, voice)
                return Part(Sign.SUBFLOW, subflow.label, text, marks, line, subflow=node.subflow)
            case flow.Skill():
                ways = tuple(self._way(each.label, "", each, each.body) for each in node.outcomes)
                return Part(Sign.STEP, node.label, leads.SKILL, (Mark.SKILL,), line, ways)
            case flow.Window():
                text, ways = leads.window(node, voice), tuple(map(self._action, node.actions))
                return Part(Sign.STEP, node.label, text, (Mark.WINDOW,), line, ways)
        assert isinstance(node, flow.Step)
        return self._choice(node) if node.actions else self._automatic(node)

    def subflow(self, subflow: Subflow) -> Part:
        parts = self.block(subflow.body)
        return Part(Sign.SUBFLOW, subflow.label, line=subflow.at.line, parts=parts)

    def reaction(self, node: Reaction) -> Part:
        way = self._way(node.label, leads.reaction(node, self.model), node, node.body)
        return replace(way, sign=Sign.STEP, marks=marks_of(node, self.model))

    def _loop(self, node: flow.Loop) -> Part:
        inside = self
        if node.variable and leads.is_always_me(node):
            inside = replace(self, voice=self.voice.naming(node.variable, YOU, YOU))
        text, parts = leads.loop(node, self.voice), inside.block(node.body)
        return Part(Sign.LOOP, node.label, text, (), node.at.line, parts, node.unit or "")

    def _instructions(self, nodes: flow.Block, actor: Noun | None = None) -> Part:
        voice = self.voice.as_me(THEY) if actor else self.voice
        orders = [order(node, voice, self.model) for node in nodes]
        if actor and not orders[0].verb:
            orders[0], actor = order(nodes[0], self.voice.as_me(actor), self.model), THEY
        text = in_a_row(orders, actor)
        marks = marks_of(flow.Sequence(nodes[0].at, "", nodes), self.model)
        leaves = any(isinstance(node, LEAVING) for node in nodes)
        return Part(Sign.STEP, "", text, marks, nodes[0].at.line, leaves=leaves)

    def _way(self, title: str, lead: str, node: flow.Node, body: flow.Block) -> Part:
        """Its first instructions are said in its own box."""
        parts, line = self.block(body), node.at.line
        marks = marks_of(node, self.model) if isinstance(node, flow.Action | flow.Outcome) else ()
        if not body or isinstance(body[0], STRUCTURE):
            return Part(None, title, lead, marks, line, parts)
        first = parts[0]
        text = en.continued(lead, first.text)
        return Part(None, title, text, marks or first.marks, line, parts[1:], leaves=first.leaves)

    def _action(self, action: flow.Action) -> Part:
        after = replace(self, voice=leads.having_chosen(action, self.voice))
        return after._way(action.label, leads.action(action, self.voice), action, action.body)

    def _choice(self, step: flow.Step) -> Part:
        lead, marks = leads.choosers(step, self.voice), marks_of(step, self.model)
        ways = tuple(map(self._action, step.actions))
        if len(ways) > 1 or ways[0].title != step.label:
            is_said = step.label.lower().startswith("choose ")
            text = en.sentences(lead, "" if is_said else "Choose one:")
            return Part(Sign.STEP, step.label, text, marks, step.at.line, ways)
        return replace(ways[0], sign=Sign.STEP, text=en.sentences(lead, ways[0].text), marks=marks)

    def _automatic(self, step: flow.Step) -> Part:
        actor = leads.actor(step, self.voice)
        if step.body and not any(isinstance(node, STRUCTURE) for node in step.body):
            told = self._instructions(step.body, actor)
            return replace(told, title=step.label, line=step.at.line)
        lead = en.sentence(actor.does("do", "this:")) if actor else ""
        way = self._way(step.label, lead, step, step.body)
        return replace(way, sign=Sign.STEP, marks=marks_of(step, self.model))
