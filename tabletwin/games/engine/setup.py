"""Settling a model's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.state import FUEL
from tabletwin.games.engine.values import fixed
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import Setting
from tabletwin.games.language.model import Model, Option, Value, walk
from tabletwin.games.language.problems import ModelError, quoted, suggestion

# For each option the name of its value; for an option by player, one name a seat.
Options: TypeAlias = Mapping[str, str | int | Sequence[str | int]]

PART_COST = 40  # Of compiling one, in fuel.


class NotAllowed(Exception):
    """A choice that the rules do not allow, with the reason."""


@dataclass(frozen=True)
class Answer:
    """One value of an option, as it stands for whoever is choosing."""

    value: Value
    chosen: bool
    held_by: int | None  # Choosing it swaps with this seat.
    reason: str  # Why it is closed, if it is.


class Setup:
    """A value for every option, the defaults where none is given. It never changes."""

    def __init__(self, model: Model, options: Options | None = None) -> None:
        given = dict(options or {})
        self.model = model
        self.seats = int(_value(model.players, given.pop("players", None)).name)
        if unknown := [name for name in given if name not in model.options]:
            hint = suggestion(unknown[0], model.options)
            raise NotAllowed(f"There is no option {quoted(unknown[0])}. {hint}")
        given["players"] = self.seats
        self.chosen = {
            name: self._values(option, given.get(name)) for name, option in model.options.items()
        }

    def _values(self, option: Option, given: Any) -> list[Value]:
        if not option.per_player:
            return [_value(option, given)]
        names = given.split(",") if isinstance(given, str) else given
        names = [] if names is None else [names] if isinstance(names, int) else names
        if len(names) > self.seats:
            raise NotAllowed(f"{quoted(option.name)} has more values than there are players.")
        values = [_value(option, name) for name in names]
        while len(values) < self.seats:
            free = (v for v in (option.default, *option.values) if v not in values)
            values.append(next(free, option.default) if option.unique else option.default)
        return values

    @property
    def options(self) -> dict[str, str | list[str]]:
        """The choices by name, as JSON can hold them."""
        return {
            name: [v.name for v in values]
            if self.model.options[name].per_player
            else values[0].name
            for name, values in self.chosen.items()
        }

    def layout(self) -> Layout:
        settings: dict[str, Any] = {}
        for name, option in self.model.options.items():
            values = tuple(each.value for each in self.chosen[name])
            settings[name] = values if option.per_player else values[0]
        return Layout(self.model, self.seats, settings)

    def objections(self) -> list[str]:
        """The reasons why a match cannot start like this."""
        return self._tried[0]

    @cached_property
    def _tried(self) -> tuple[list[str], int]:
        """The objections, and the work that it took to find them."""
        reasons = [
            f"each player needs a different {option.label}"
            for name, option in self.model.options.items()
            if option.unique and len(set(self.chosen[name])) < self.seats
        ]
        layout = self.layout()
        scopes = [Scope(layout, layout.slots(seat)) for seat in range(self.seats)]
        reasons += [
            need.reason
            for need in self.model.exclusions
            if not all(fixed(need.condition, scope) for scope in scopes)
        ]
        parts = layout.size + len(self.chosen) * self.seats
        return reasons, PART_COST * parts + limits.FUEL - layout.start[FUEL]

    def answers(self, name: str, seat: int = 0) -> list[Answer]:
        """An option's values for the group or, if it is by player, for one seat."""
        option, values = self.model.options[name], self.chosen[name]
        seat = seat if option.per_player else 0
        return [
            Answer(
                value,
                chosen=value is values[seat],
                held_by=_other_holder(value, values, seat) if option.unique else None,
                reason=self._reasons.get((value, seat), ""),
            )
            for value in option.values
        ]

    @cached_property
    def _reasons(self) -> dict[tuple[Value, int], str]:
        """Against each value for each seat. Past the fuel, one is refused only when chosen."""
        read = {part.option for part in walk(self.model.exclusions) if isinstance(part, Setting)}
        trials = (
            (option, value, seat)
            for name, option in self.model.options.items()
            if option in read or option is self.model.players
            for seat in range(len(self.chosen[name]))
            for value in option.values
        )
        reasons, fuel = {}, limits.FUEL
        for option, value, seat in trials:
            changed = self._with(option, value, seat)
            try:
                fuel -= changed._tried[1]
            except ModelError:
                break  # Choosing it names the line.
            reasons[value, seat] = self._new_objection(changed)
            if fuel < 0:
                break
        return reasons

    def _new_objection(self, changed: "Setup") -> str:
        return next((each for each in changed.objections() if each not in self.objections()), "")

    def choose(self, name: str, answer: str | int, seat: int = 0) -> "Setup":
        """This setup with one choice changed. Raises NotAllowed."""
        if name not in self.model.options or not 0 <= seat < self.seats:
            raise NotAllowed(f"There is no option {quoted(name)} for this seat.")
        option = self.model.options[name]
        changed = self._with(option, _value(option, answer), seat)
        if reason := self._new_objection(changed):
            raise NotAllowed(reason)
        return changed

    def _with(self, option: Option, value: Value, seat: int) -> "Setup":
        options = self.options
        if isinstance(names := options[option.name], list):
            if option.unique and value.name in names:
                names[names.index(value.name)] = names[seat]
            names[seat] = value.name
        else:
            options[option.name] = value.name
        seats = int(value.name) if option is self.model.players else self.seats
        kept = {name: v[:seats] if isinstance(v, list) else v for name, v in options.items()}
        return Setup(self.model, kept)


def _other_holder(value: Value, values: list[Value], seat: int) -> int | None:
    return values.index(value) if value in values and value is not values[seat] else None


def _value(option: Option, name: Any) -> Value:
    if name is None:
        return option.default
    if (text := str(name).strip()) not in option.by_name:
        names = list(option.by_name)
        shown = ", ".join(names) if len(names) < 20 else f"{names[0]} to {names[-1]}"
        raise NotAllowed(f"{quoted(option.name)} cannot be {quoted(text)}. Choose from: {shown}.")
    return option.by_name[text]
