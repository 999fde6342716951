from safety.models import Round
from tests.examples import EVERYONE, SECRET, Example


def open_round(cast):
    return Round.objects.get(table=cast.table, closed_at=None)


def furnish(cast):
    cast.storyteller.presses("safety.configure", **DEFAULTS)
    cast.player.presses("signal.raise", kind="x-card")
    cast.player.presses("signal.raise", kind="rewind", to_table="on")
    cast.player.presses("theme.add", name="Deep water")
    cast.storyteller.presses("safety-round.edit-template", **{"text-0": "What do you hope for?"})
    cast.storyteller.presses("safety-round.open", tool="session_zero")
    for person in cast.seated[:2]:
        person.presses("limits.save-lines", torture="line")
    cast.other_player.presses("safety-round.reply", round=open_round(cast), **{"answer-0": SECRET})


TOOLS = [
    "x_card",
    "script_change",
    "open_door",
    "check_in",
    "lines_and_veils",
    "consent_checklist",
    "session_zero",
    "stars_and_wishes",
]
DEFAULTS = dict.fromkeys([*TOOLS, "pauses_table"], True)

EXAMPLES = {
    "signal.raise": Example(EVERYONE, lambda cast: {"to_table": "on"}),
    "safety.configure": Example(data=lambda cast: {"named": True}),
    "limits.save-lines": Example(EVERYONE, lambda cast: {"gore": "veil"}),
    "limits.save-checklist": Example(
        EVERYONE, lambda cast: {"gore": "red", "agrees_to_show": True}
    ),
    "theme.add": Example(EVERYONE),
    "safety-round.edit-template": Example(data=lambda cast: {"text-0": "Where do we play?"}),
    "safety-round.open": Example(data=lambda cast: {"tool": "stars_and_wishes"}),
    "safety-round.reply": Example(EVERYONE, lambda cast: {"answer-0": "Intrigue"}),
    "answers.erase": Example(EVERYONE),
}
