"""The nine signals, and what is true of each."""

from django.db import models

from safety.policy.models import SafetyTool


class Kind(models.TextChoices):
    X_CARD = "x-card", "X-card"
    PAUSE = "pause", "Pause"
    REWIND = "rewind", "Rewind"
    FAST_FORWARD = "fast-forward", "Fast-forward"
    OPEN_DOOR = "open-door", "Open door"
    CHECK_IN = "check-in", "Check-in"
    ALL_GOOD = "all-good", "All good"
    UNSURE = "unsure", "Unsure"
    NOT_OKAY = "not-okay", "Not okay"

    @property
    def tool(self) -> SafetyTool:
        if self in SCRIPT_CHANGES:
            return SafetyTool.SCRIPT_CHANGE
        if self in NEVER_NAMED:
            return SafetyTool.CHECK_IN
        return SafetyTool.X_CARD if self == Kind.X_CARD else SafetyTool.OPEN_DOOR

    @property
    def icon(self) -> str:
        return _LOOKS[self][0]

    @property
    def means(self) -> str:
        """On its button."""
        return _LOOKS[self][1]

    @property
    def says(self) -> str:
        """On its banner, after "Someone" or a name."""
        return _LOOKS[self][2]


class Audience(models.TextChoices):
    TABLE = "table", "The whole table"
    STORYTELLER = "storyteller", "The storyteller alone"


SCRIPT_CHANGES = (Kind.PAUSE, Kind.REWIND, Kind.FAST_FORWARD)
ANSWERS = (Kind.ALL_GOOD, Kind.UNSURE, Kind.NOT_OKAY)  # The least worried first.
NEVER_NAMED = (Kind.CHECK_IN, *ANSWERS)
ALWAYS_PRIVATE = (Kind.OPEN_DOOR, *ANSWERS)
PAUSING = (Kind.X_CARD, Kind.PAUSE)
# These share the tally's banner. An answer that needs attention gets one of its own.
TALLIED = (Kind.CHECK_IN, Kind.ALL_GOOD)

_LOOKS = {
    Kind.X_CARD: ("square-x", "Take it out", "asks to take out what just happened."),
    Kind.PAUSE: ("pause", "Stop for a moment", "asks to stop the scene for a moment."),
    Kind.REWIND: ("rewind", "Go back and play it differently", "asks to replay that differently."),
    Kind.FAST_FORWARD: ("fast-forward", "Skip past this scene", "asks to skip past this scene."),
    Kind.OPEN_DOOR: ("door-open", "I am stepping out", "is stepping out of the game."),
    Kind.CHECK_IN: ("heart-handshake", "Ask how everyone is doing", "asks how everyone is doing."),
    Kind.ALL_GOOD: ("smile", "Go on", "is happy to go on."),
    Kind.UNSURE: ("meh", "Slow down", "asks to slow down."),
    Kind.NOT_OKAY: ("frown", "Stop", "asks to stop."),
}


def audience_of(kind: Kind, *, discreet: bool) -> Audience:
    if kind in ALWAYS_PRIVATE or (discreet and kind != Kind.CHECK_IN):
        return Audience.STORYTELLER
    return Audience.TABLE
