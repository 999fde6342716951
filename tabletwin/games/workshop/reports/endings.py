"""Why a game ended, in the words of its model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.state import FUEL, Getter, State
from tabletwin.games.engine.values import value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Each, Expression, Local
from tabletwin.games.language.model import Model, Reaction, walk
from tabletwin.games.language.problems import Fault
from tabletwin.games.reading.clauses import Voice, operands
from tabletwin.games.reading.english import capital


class Ending(NamedTuple):
    words: str
    line: int = 0


PLAYED_OUT = Ending("The last step is played")


class Endings:
    def __init__(self, game: Game) -> None:
        self._sudden = _sudden_endings(game.model)
        self._conditions = list(_last_conditions(game))
        # The conditions were compiled after the game, and may work in slots that its states lack.
        self._further_slots = game.layout.start[len(game.start()) :]
        self._model, self._played_out = game.model, _played_out(game.model.flow, game.model)

    def of(self, s: State, events: Sequence[Event]) -> Iterator[tuple[str, Ending]]:
        """Each scenario's label with its ending or, outside a campaign, the one of the match."""
        scenario, ending, played_out = "", None, PLAYED_OUT
        for event in events:
            if event.kind == "ended" and (scenario or _ends_the_flow(event)):
                ending = self._sudden[event.node]
            elif event.kind == "began" and isinstance(event.node, flow.Campaign):
                if scenario:
                    yield scenario, ending or played_out
                scenario, ending = scenario_label(self._model, event), None
                played_out = _played_out((event.node.body[event.values[0] - 1],), self._model)
            elif event.kind == "began" and not scenario:
                ending = None  # Play went on.
        yield scenario, ending or (played_out if scenario else self._condition_met(s))

    def _condition_met(self, s: State) -> Ending:
        s = [*s, *self._further_slots]
        s[FUEL] = limits.FUEL
        # Steps after the loop may have left a table on which its condition means nothing.
        with suppress(Fault):
            return next((each for holds, each in self._conditions if holds(s)), self._played_out)
        return self._played_out


def scenario_label(model: Model, began: Event) -> str:
    assert isinstance(began.node, flow.Campaign)
    number: int = began.values[0]
    run = began.node.body[number - 1]
    label = model.subflows[run.subflow].label if isinstance(run, flow.Run) else "Scenario"
    return f"{number}. {capital(label)}"


def _played_out(block: flow.Block, model: Model) -> Ending:
    """The ending of a flow that nothing cuts short, named after its last loop or step."""
    match block[-1] if block else None:
        case flow.Run(subflow=name):
            return _played_out(model.subflows[name].body, model)
        case flow.Loop(label=label, unit=unit, at=at) if label:
            words = f"“{label}” has had its last {unit}" if unit else f"“{label}” is over"
            return Ending(words, at.line)
        case flow.Step(label=label, at=at) if label:
            return Ending(f"Play reaches the last step, “{label}”", at.line)
    return PLAYED_OUT


def _ends_the_flow(ended: Event) -> bool:
    """`end: game` in a loop of games ends only one of them."""
    return bool(ended.values[0]) or isinstance(ended.node, flow.Stop)


def _sudden_endings(model: Model) -> dict[object, Ending]:
    """Each is named by the nearest action, reaction or card around it, and the nearest branch."""
    voice = Voice(model=model)
    causes: dict[flow.Node, str] = {}
    conditions: dict[flow.Node, str] = {}
    for card, effect in model.effects.items():
        causes |= dict.fromkeys(_exits(effect), card.label)
    for part in model.parts:
        if isinstance(part, flow.Action | flow.Outcome | Reaction):
            causes |= dict.fromkeys(_exits(part.body), part.label)
        elif isinstance(part, flow.Step):
            causes |= dict.fromkeys(_exits(part.body), part.label)
            causes |= dict.fromkeys(_exits(part.if_stuck), f"{part.label} is not possible")
        elif isinstance(part, flow.Branch):
            for block, negated in ((part.then, False), (part.otherwise, True)):
                for node in _exits(block):
                    conditions[node] = voice.clause(part.condition, negated=negated)
    endings: dict[object, Ending] = {}
    for node in (*model.every(flow.Win), *model.every(flow.End), *model.every(flow.Stop)):
        words = ": ".join(filter(None, [causes.get(node), conditions.get(node)]))
        keyword = type(node).__name__.lower()
        endings[node] = Ending(capital(words) or f"Play reaches “{keyword}”", node.at.line)
    return endings


def _exits(block: flow.Block | None) -> list[flow.Node]:
    return [node for node in walk(block) if isinstance(node, flow.Win | flow.End | flow.Stop)]


def _last_conditions(game: Game) -> Iterator[tuple[Getter, Ending]]:
    """The alternatives under `until` in the flow's last loop."""
    loops = [node for node in game.model.flow if isinstance(node, flow.Loop)]
    if not (loops and (until := loops[-1].until)) or _reads_a_local_name(until):
        return
    me = game.layout.slots(0) if game.model.most_players == 1 else None
    scope, voice = Scope(game.layout, me), Voice(model=game.model)
    for condition in operands(until, "or"):
        yield value(condition, scope), Ending(capital(voice.clause(condition)), until.at.line)


def _reads_a_local_name(condition: Expression) -> bool:
    own = {part.variable for part in walk(condition) if isinstance(part, Each)}
    return any(isinstance(part, Local) and part.variable not in own for part in walk(condition))
