from dataclasses import dataclass

from fecht.phases.rules import Ending, Override, Phase, Phases, Reactions
from fecht.sorting import Scheme


@dataclass(frozen=True)
class Preset:
    name: str
    hint: str
    phases: Phases


PRESETS = {
    "plain": Preset(
        "A plain round",
        "Everybody declares at once.",
        (Phase(name="Declare and resolve", fixed_initiative=1),),
    ),
    "sides": Preset(
        "Side against side",
        "Each side shares a turn, in the order of the sides.",
        (Phase(name="Side against side", by_side=Override.OR_ZERO),),
    ),
    "v20": Preset(
        "V20: declare low, resolve high",
        "The slowest declares first, and the fastest acts first.",
        (
            Phase(
                name="Declare low, resolve high",
                includes_zero=True,
                single_turns=True,
                resolve_order=Scheme.HIGHEST_FIRST,
            ),
        ),
    ),
    "stance": Preset(
        "A secret stance, then targets",
        "Stances are picked in secret, and the boldest names a target first.",
        (
            Phase(
                name="Stance",
                fixed_initiative=1,
                react_only=Ending.PICK,
                private=Reactions(
                    ("♞", "♝", "♜"),
                    ("Press: 1", "Watch: 2", "Guard: 3"),
                    "Choose your stance",
                ),
            ),
            Phase(name="Targets", by_reaction=Override.OR_ZERO, splits_ties=True),
        ),
    ),
    "duel": Preset(
        "A duel with replies",
        "One at a time, highest first. Each may answer what came before.",
        (
            Phase(
                name="Strike and reply",
                includes_zero=True,
                single_turns=True,
                turn_order=Scheme.HIGHEST_FIRST,
            ),
        ),
    ),
}
