"""A phase list while it is being edited."""

from dataclasses import dataclass, replace

from fecht.phases.rules import Phase, Phases


@dataclass(frozen=True)
class Draft:
    phases: Phases
    editing: int | None = 0  # None in the JSON view.

    @property
    def phase(self) -> Phase | None:
        return next((p for index, p in enumerate(self.phases) if index == self.editing), None)

    def with_phase(self, phase: Phase) -> "Draft":
        phases = (phase if index == self.editing else p for index, p in enumerate(self.phases))
        return replace(self, phases=tuple(phases))

    def after(self, step: str) -> "Draft":
        """What one of the editor's buttons makes of it. Any other leaves it as it is."""
        phases, at = list(self.phases), self.editing or 0
        if step == "json":
            return replace(self, editing=None)
        if step == "add" or (step == "0" and not phases):
            return Draft((*phases, Phase(fixed_initiative=1)), len(phases))
        if step in map(str, range(len(phases))):
            return replace(self, editing=int(step))
        if step == "remove" and self.phase and phases[1:]:
            del phases[at]
            return Draft(tuple(phases), min(at, len(phases) - 1))
        to = at + {"earlier": -1, "later": 1}.get(step, 0)
        if self.phase and 0 <= to < len(phases):
            phases.insert(to, phases.pop(at))
            return Draft(tuple(phases), to)
        return self
