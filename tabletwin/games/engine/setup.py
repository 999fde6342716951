"""Settling a model's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..language.model import Model, Option, Value
from ..language.problems import quoted, suggestion
from .scope import Layout, Scope
from .values import fixed

# For each option the name of its value; for an option by player, one name a seat.
Options: TypeAlias = Mapping[str, str | int | Sequence[str | int]]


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
        settings = {
            name: tuple(v.value for v in values) if option.per_player else values[0].value
            for (name, option), values in zip(
                self.model.options.items(), self.chosen.values(), strict=True
            )
        }
        return Layout(self.model, self.seats, settings)

    def objections(self) -> list[str]:
        """The reasons why a match cannot start like this."""
        reasons = [
            f"each player needs a different {option.label}"
            for name, option in self.model.options.items()
            if option.unique and len(set(self.chosen[name])) < self.seats
        ]
        layout = self.layout()
        scopes = [Scope(layout, layout.slots(seat)) for seat in range(self.seats)]
        return reasons + [
            need.reason
            for need in self.model.exclusions
            if not all(fixed(need.condition, scope) for scope in scopes)
        ]

    def answers(self, name: str, seat: int = 0) -> list[Answer]:
        """An option's values for the group or, if it is by player, for one seat."""
        option, values, standing = self.model.options[name], self.chosen[name], self.objections()
        own, answers = values[seat if option.per_player else 0], []
        for value in option.values:
            taken = option.unique and value is not own and value in values
            reasons = self._with(option, value, seat).objections()
            reason = next((each for each in reasons if each not in standing), "")
            answers.append(
                Answer(value, value is own, values.index(value) if taken else None, reason)
            )
        return answers

    def choose(self, name: str, answer: str | int, seat: int = 0) -> "Setup":
        """This setup with one choice changed. Raises NotAllowed."""
        if name not in self.model.options or not 0 <= seat < self.seats:
            raise NotAllowed(f"There is no option {quoted(name)} for this seat.")
        option = self.model.options[name]
        changed, standing = self._with(option, _value(option, answer), seat), self.objections()
        if reasons := [each for each in changed.objections() if each not in standing]:
            raise NotAllowed(reasons[0])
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


def _value(option: Option, name: Any) -> Value:
    if name is None:
        return option.default
    by_name = {value.name: value for value in option.values}
    if (text := str(name).strip()) not in by_name:
        shown = (
            ", ".join(by_name)
            if len(by_name) < 20
            else f"{option.values[0].name} to {option.values[-1].name}"
        )
        raise NotAllowed(f"{quoted(option.name)} cannot be {quoted(text)}. Choose from: {shown}.")
    return by_name[text]
