"""Turns a model's flow into parts."""

from dataclasses import dataclass, field, replace

from tabletwin.games.language import flow
from tabletwin.games.language.model import Model, Option, Reaction, Subflow, walk
from tabletwin.games.reading import english as en
from tabletwin.games.reading import figuring, finding, leads
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.ending import who_wins
from tabletwin.games.reading.english import THEY, YOU, Noun
from tabletwin.games.reading.instructions import Order, in_a_row, order
from tabletwin.games.reading.marks import Mark, Sign, marks_of
from tabletwin.games.reading.parts import OTHER_CARDS, THE_END, Outline, Part
from tabletwin.games.reading.telling import (
    holds_a_decision,
    is_bookkeeping,
    is_retold,
    left_to_tell,
    spoken,
    stands_for_all,
)

STRUCTURE = (flow.Sequence, flow.Loop, flow.Branch, flow.Step, flow.Window, flow.Skill, flow.Run)
LEAVING = (flow.End, flow.Stop, flow.Win, flow.Cancel)
WORDINGS = (finding,)  # Importing it registers the words for some instructions.
ANY_SET = "*"


def outline(model: Model) -> Outline:
    teller = Teller(model, Voice(model=model))
    options = tuple(_option(option, model) for option in model.options.values())
    told = (each for each in model.subflows.values() if each.name in spoken(model).subflows)
    resolved = {node.among or ANY_SET for node in model.every(flow.Resolve)}
    return Outline(
        name=model.name,
        setup=(*options, *teller.block(model.setup)),
        flow=teller.block(model.flow),
        ending=who_wins(model),
        reactions=tuple(part for each in model.reactions if (part := teller.reaction(each)).text),
        subflows={subflow.name: teller.subflow(subflow) for subflow in told},
        cards={name: part for name in sorted(resolved) if (part := teller.cards(name)).parts},
    )


def _option(option: Option, model: Model) -> Part:
    answer = (model.agreed or {}).get(option.name)
    text = leads.option(option) if answer is None else leads.agreed_option(option, answer)
    return Part(Sign.OPTION, en.capital(option.label), text, (Mark.OPTION,), option.at.line)


@dataclass(frozen=True)
class Teller:
    model: Model
    voice: Voice = field(default_factory=Voice)

    def block(self, nodes: flow.Block) -> tuple[Part, ...]:
        """Instructions that follow each other make one step, which ends at a card's effect."""
        parts: list[Part] = []
        run: list[flow.Node] = []
        for node in self._told(nodes):
            if not isinstance(node, STRUCTURE):
                run.append(node)
            if run and isinstance(node, (*STRUCTURE, flow.Resolve)):
                parts.append(self._instructions(tuple(run)))
                run.clear()
            if isinstance(node, STRUCTURE):
                parts.append(self.part(node))
        return (*parts, self._instructions(tuple(run))) if run else tuple(parts)

    def _told(self, nodes: flow.Block) -> flow.Block:
        """Without bookkeeping, and with only the way that a match's options leave of a branch."""
        told: list[flow.Node] = []
        for node in nodes:
            if (
                isinstance(node, flow.Branch)
                and (holds := figuring.agreed(node.condition, self.model)) is not None
            ):
                told += self._told(node.then if holds else node.otherwise)
            elif not self._is_silent(node):
                told.append(node)
        return tuple(told)

    def _is_silent(self, node: flow.Node) -> bool:
        match node:
            case flow.Set(text=""):
                return is_bookkeeping(node.target.component.name, self.model)
            case flow.Branch(text=""):
                inside = node.then + node.otherwise
            case flow.Step(actions=(), text="") | flow.Sequence(text="") | flow.Loop(text=""):
                inside = node.body
            case _:
                return False
        return bool(inside) and all(map(self._is_silent, inside))

    def part(self, node: flow.Node) -> Part:
        line, voice, own = node.at.line, self.voice, self.voice.own(node.text)
        match node:
            case flow.Sequence():
                parts = self.block(left_to_tell(node, node.body, self.model))
                return Part(
                    Sign.SEQUENCE, node.label, own, line=line, parts=parts, exit=self._may_end(node)
                )
            case flow.Loop():
                return self._loop(node)
            case flow.Branch():
                yes = self._way("Yes", "", node, node.then)
                no = self._way("No", "", node, node.otherwise)
                text = own.rstrip(".:,") or f"If {voice.clause(node.condition)}"
                return Part(Sign.BRANCH, node.label, text, (), line, (yes, no))
            case flow.Run() if is_retold(node, self.model):
                return Part(Sign.STEP, "", own, marks_of(node, self.model), line)
            case flow.Run():
                subflow = self.model.subflows[node.subflow]
                marks, text = marks_of(node, self.model), own or leads.run(node, subflow, voice)
                return Part(Sign.SUBFLOW, subflow.label, text, marks, line, subflow=node.subflow)
            case flow.Skill():
                ways = tuple(self._way(each.label, "", each, each.body) for each in node.outcomes)
                return Part(Sign.STEP, node.label, own or leads.SKILL, (Mark.SKILL,), line, ways)
            case flow.Window():
                text, ways = own or leads.window(node, voice), self._actions(node.actions)
                return Part(Sign.STEP, node.label, text, (Mark.WINDOW,), line, ways)
        assert isinstance(node, flow.Step)
        return self._choice(node) if node.actions else self._automatic(node)

    def subflow(self, subflow: Subflow) -> Part:
        parts, text = self.block(subflow.body), self.voice.own(subflow.text)
        return Part(Sign.SUBFLOW, subflow.label, text, line=subflow.at.line, parts=parts)

    def reaction(self, node: Reaction) -> Part:
        """One that only keeps the books has no text."""
        is_silent = not node.text and bool(node.body) and not self._told(node.body)
        lead = "" if is_silent else leads.reaction(node, self.model)
        way = self._way(node.label, lead, node, node.body)
        return replace(way, sign=Sign.STEP, marks=marks_of(node, self.model))

    def cards(self, among: str) -> Part:
        """The cards of a set that ask for a decision, as the ways on from carrying one out."""
        effects = {c: e for c, e in self.model.effects.items() if among in (ANY_SET, c.back)}
        ways = [
            self._way(card.label, "", flow.Sequence(card.at, "", body, text=card.text), body)
            for card, body in effects.items()
            if any(holds_a_decision(node, self.model) for node in body)
        ]
        others = [Part(None, OTHER_CARDS)] if ways else []
        return Part(Sign.STEP, parts=(*ways, *others))

    def _loop(self, node: flow.Loop) -> Part:
        inside = self
        if node.variable and leads.is_always_me(node):
            inside = replace(self, voice=self.voice.naming(node.variable, YOU, YOU))
        text = self.voice.own(node.text) or leads.loop(node, self.voice)
        parts = inside.block(left_to_tell(node, node.body, self.model))
        if not isinstance(node, flow.Campaign):
            unit, leaving = node.unit or "", self._may_end(node)
            return Part(Sign.LOOP, node.label, text, (), node.at.line, parts, unit, exit=leaving)
        if between := self.block(node.between):
            pause = Part(Sign.SEQUENCE, "Between scenarios", line=between[0].line, parts=between)
            again = replace(pause, text="As before.", parts=())
            pauses = [pause, *[again] * len(parts)]
            parts = tuple(each for pair in zip(parts, pauses, strict=False) for each in pair)[:-1]
        return Part(Sign.SEQUENCE, node.label, text, (), node.at.line, parts, "game")

    def _instructions(self, nodes: flow.Block, actor: Noun | None = None) -> Part:
        def told(node: flow.Node, voice: Voice) -> Order:
            return Order("", voice.own(node.text)) if node.text else order(node, voice, self.model)

        voice = self.voice.as_me(THEY) if actor else self.voice
        orders = [told(node, voice) for node in nodes]
        if actor and not orders[0].verb:
            first = told(nodes[0], self.voice.as_me(actor))
            if actor.text not in first.rest:
                first = Order("", f"{actor.does('do', 'this')}: {told(nodes[0], voice)}")
            orders[0], actor = first, THEY
        marks = marks_of(flow.Sequence(nodes[0].at, "", nodes), self.model)
        leaving = next((self._exit(node) for node in nodes if isinstance(node, LEAVING)), "")
        cards = (nodes[-1].among or ANY_SET) if isinstance(nodes[-1], flow.Resolve) else ""
        text, line = in_a_row(orders, actor), nodes[0].at.line
        return Part(
            Sign.STEP, "", text, marks, line, leaves=bool(leaving), exit=leaving, cards=cards
        )

    def _exit(self, node: flow.Node) -> str:
        if isinstance(node, flow.Stop | flow.Cancel):
            return "On to what follows"
        if not isinstance(node, flow.End) or node.unit == "match":
            return THE_END
        if node.unit == "game" and self.model.every(flow.Campaign):
            return "The scenario ends"
        return THE_END if node.unit == "game" else f"The {node.unit} ends"

    def _may_end(self, node: flow.Node) -> str:
        """A sudden ending among what a text stands for."""
        body = getattr(node, "body", ()) if stands_for_all(node) else ()
        untold = tuple(each for each in body if not holds_a_decision(each, self.model))
        exits = [self._exit(part) for part in walk(untold) if isinstance(part, flow.End | flow.Win)]
        return THE_END if THE_END in exits else next(iter(exits), "")

    def _way(self, title: str, lead: str, node: flow.Node, body: flow.Block) -> Part:
        """Its first instructions are said in its own box."""
        line, is_branch = node.at.line, isinstance(node, flow.Branch)
        lead = lead if is_branch else self.voice.own(node.text) or lead
        marks = marks_of(node, self.model) if isinstance(node, flow.Action | flow.Outcome) else ()
        told = self._told(left_to_tell(node, body, self.model))
        if stands_for_all(node):
            leaves = any(isinstance(each, LEAVING) for each in body)
            leaving = self._exit(body[-1]) if leaves else self._may_end(node)
            cards = next((n.among or ANY_SET for n in told if isinstance(n, flow.Resolve)), "")
            parts = self.block(tuple(each for each in told if isinstance(each, STRUCTURE)))
            if leaves and parts:
                parts = (*parts, self._instructions(body[-1:]))
                leaves, leaving = False, ""
            return Part(
                None, title, lead, marks, line, parts, leaves=leaves, exit=leaving, cards=cards
            )
        parts = self.block(told)
        if not told or isinstance(told[0], STRUCTURE):
            return Part(None, title, lead, marks, line, parts)
        first, text = parts[0], en.continued(lead, parts[0].text)
        marks = marks or first.marks
        return replace(
            first, sign=None, title=title, text=text, marks=marks, line=line, parts=parts[1:]
        )

    def _actions(self, actions: tuple[flow.Action, ...]) -> tuple[Part, ...]:
        """Leaves out those that a match's options rule out."""
        return tuple(
            self._action(action)
            for action in actions
            if not action.when or figuring.agreed(action.when, self.model) is not False
        ) or (self._action(actions[0]),)

    def _action(self, action: flow.Action) -> Part:
        after = replace(self, voice=leads.having_chosen(action, self.voice))
        return after._way(action.label, leads.action(action, self.voice), action, action.body)

    def _choice(self, step: flow.Step) -> Part:
        lead, marks = leads.choosers(step, self.voice), marks_of(step, self.model)
        ways = self._actions(step.actions)
        if step.if_stuck is not None:
            stuck = flow.Sequence(step.at, "", step.if_stuck)
            way = self._way("If you cannot", "", stuck, step.if_stuck)
            ways = (*ways, replace(way, text=way.text or ("" if way.parts else "Skip this.")))
        if len(step.actions) > 1 or ways[0].title != step.label:
            is_said = step.label.lower().startswith("choose ")
            text = self.voice.own(step.text) or en.sentences(lead, "" if is_said else "Choose one:")
            return Part(Sign.STEP, step.label, text, marks, step.at.line, ways)
        if step.if_stuck is not None:
            ways = (replace(ways[0], title="If you can"), ways[1])
            return Part(Sign.STEP, step.label, "" if step.text else lead, marks, step.at.line, ways)
        text = ways[0].text if step.text else en.sentences(lead, ways[0].text)
        return replace(ways[0], sign=Sign.STEP, text=text, marks=marks)

    def _automatic(self, step: flow.Step) -> Part:
        actor, told = leads.actor(step, self.voice), self._told(step.body)
        is_plain = not any(isinstance(node, STRUCTURE) for node in told)
        if told and is_plain and not step.text:
            return replace(self._instructions(told, actor), title=step.label, line=step.at.line)
        lead = en.sentence(actor.does("do", "this:")) if actor else ""
        way = self._way(step.label, lead, step, step.body)
        return replace(way, sign=Sign.STEP, marks=marks_of(step, self.model))
