"""A phase list as a typed value. `keys` maps it to and from the keys of FechtBot's guide."""

import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from itertools import zip_longest

from fecht.manoeuvres.rules import Declaration
from fecht.sorting import Scheme

EMOJI_STYLE = "\ufe0f"
KEYCAP = "\u20e3"


class Ending(IntEnum):
    """What a fighter does to finish their part of a turn."""

    END_TURN = 0
    PICK = 1
    PICK_AND_END_TURN = 2


class Override(IntEnum):
    """Whether something replaces initiative, and what a fighter who lacks it gets."""

    OFF = 0
    OR_KEEP = 1
    OR_ZERO = 2


@dataclass(frozen=True)
class Button:
    index: int
    symbol: str
    caption: str
    manoeuvre: Declaration | None

    def __str__(self) -> str:
        return f"{self.emoji} {self.caption}".strip()

    @property
    def emoji(self) -> str:
        """Symbols are kept without variation selectors, and some need one to show in colour."""
        if len(self.symbol) == 1 and unicodedata.category(self.symbol) == "So":
            return self.symbol + EMOJI_STYLE
        return self.symbol.replace(KEYCAP, EMOJI_STYLE + KEYCAP)


@dataclass(frozen=True)
class Reactions:
    """A phase's public buttons, or its private ones."""

    symbols: tuple[str, ...] = ()
    manoeuvres: tuple[str, ...] = ()
    description: str | tuple[str, ...] = ()  # A prompt, or a caption for each button.

    def __bool__(self) -> bool:
        return bool(self.symbols)

    @property
    def prompt(self) -> str:
        if isinstance(self.description, str):
            return self.description
        is_one_for_many = len(self.description) == 1 and len(self.symbols) != 1
        return self.description[0] if is_one_for_many else ""

    @property
    def captions(self) -> tuple[str, ...]:
        return () if self.prompt else tuple(self.description)

    @property
    def buttons(self) -> list[Button]:
        buttons = []
        rows = zip_longest(self.symbols, self.captions, self.manoeuvres, fillvalue="")
        for index, (symbol, caption, text) in enumerate(rows):
            manoeuvre = Declaration.read(text) if text else None
            label = manoeuvre.label if manoeuvre else ""
            buttons.append(Button(index, symbol, caption or label, manoeuvre))
        return buttons


@dataclass(frozen=True, kw_only=True)
class Phase:
    name: str = ""
    react_only: Ending = Ending.END_TURN
    public: Reactions = Reactions()
    private: Reactions = Reactions()
    fixed_initiative: float = 0
    by_side: Override = Override.OFF
    by_reaction: Override = Override.OFF
    splits_ties: bool = False
    single_turns: bool = False
    includes_zero: bool = False
    turn_order: Scheme = Scheme.LOWEST_FIRST
    resolve_order: Scheme = Scheme.LOWEST_FIRST
    negative_slots: bool = False

    @property
    def ending(self) -> Ending:
        """A turn never waits for buttons that the phase does not have."""
        return self.react_only if self.public or self.private else Ending.END_TURN

    @property
    def takes_declarations(self) -> bool:
        return self.ending != Ending.PICK

    def private_buttons(self, public_pick: int | None) -> list[Button]:
        """The symbol picked in public is the one that a fighter swears off."""
        sworn_off = None if public_pick is None else self.public.symbols[public_pick]
        return [button for button in self.private.buttons if button.symbol != sworn_off]

    def offer(self, public_pick: int | None, *, picked_in_private: bool) -> "Offer | None":
        """What a fighter has still to pick from."""
        if self.public and public_pick is None:
            return Offer(self.public.prompt, self.public.buttons, is_private=False)
        if not picked_in_private and (buttons := self.private_buttons(public_pick)):
            return Offer(self.private.prompt, buttons, is_private=True)
        return None


@dataclass(frozen=True)
class Offer:
    prompt: str
    buttons: list[Button]
    is_private: bool


Phases = tuple[Phase, ...]

PLAIN: Phases = (Phase(fixed_initiative=1),)


def title(phase: Phase, number: int) -> str:
    return phase.name or f"Phase {number}"
