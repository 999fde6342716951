from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.panels import Context, Group, Module, Panel
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer
from safety.answers.models import may_be_shown
from safety.limits import rules
from safety.limits.models import LIMITS, Limits, Theme, with_usual_themes
from safety.policy.models import POLICY, load_policy


@dataclass(frozen=True)
class Summary:
    marked: dict[str, list[str]]
    is_shown_to_players: bool


@loader
def load_themes(table_id: UUID) -> QuerySet[Theme]:
    return Theme.objects.filter(table=table_id)


@loader
def load_limits(table_id: UUID) -> QuerySet[Limits]:
    return Limits.objects.filter(table=table_id)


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
        place=Module("Lines and veils", "eye-off", "What stays out of the story", Group.PEOPLE),
        context=limits,
        watches={LIMITS, POLICY},
    )
]
