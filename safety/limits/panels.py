from dataclasses import dataclass

from chronicles.live.panels import Context, Group, Module, Panel
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from safety.answers.models import may_be_shown
from safety.limits import rules
from safety.limits.models import LIMITS, Limits, Theme, with_usual_themes
from safety.policy.models import POLICY, load_policy


@dataclass(frozen=True)
class Summary:
    marked: dict[str, list[str]]
    is_shown_to_players: bool


def load_themes(snapshot: Snapshot, /) -> list[Theme]:
    return list(Theme.objects.filter(table=snapshot.table_id))


def load_limits(snapshot: Snapshot, /) -> list[Limits]:
    return list(Limits.objects.filter(table=snapshot.table_id))


def summarise(snapshot: Snapshot, viewer: Viewer, tool: str) -> Summary | None:
    """To a player, answers that are held back look the same as no answers."""
    answers = [given for given in snapshot.of(load_limits) if given.tool == tool]
    is_shown = may_be_shown(answers)
    if not (is_shown or viewer.is_storyteller):
        return None
    themes = with_usual_themes(snapshot.of(load_themes))
    marks = [answer.marks for answer in answers]
    return Summary(rules.strictest(marks, rules.SCALES[tool], themes), is_shown)


def limits(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {
        "policy": snapshot.of(load_policy),
        "themes": snapshot.of(load_themes),
        **{tool: summarise(snapshot, viewer, tool) for tool in rules.SCALES},
    }


PANELS = [
    Panel(
        name="limits",
        template="safety/limits/limits.html",
        place=Module("Lines and veils", "eye-off", "What stays out of the story", Group.SAFETY),
        context=limits,
        watches={LIMITS, POLICY},
    )
]
