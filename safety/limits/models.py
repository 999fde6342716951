from collections.abc import Iterable
from uuid import UUID

from django.db import models
from django.db.models.functions import Lower

from chronicles.tables.models import Table, TableRow
from safety.answers.models import Answer
from safety.limits import rules
from safety.policy.models import SafetyTool

LIMITS = "limits"
LIMIT_TOOLS = [(tool, SafetyTool(tool).label) for tool in rules.SCALES]
THEME_LENGTH = 60


class Theme(TableRow):
    """One that a table added. Nothing says who did, or when."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="themes")
    name = models.CharField(max_length=THEME_LENGTH)

    class Meta:
        ordering = [Lower("name")]
        constraints = [models.UniqueConstraint("table", Lower("name"), name="theme_name_unique")]

    def __str__(self) -> str:
        return self.name


class Limits(Answer):
    """One person's marks with one tool, by the key of the theme."""

    tool = models.CharField(max_length=20, choices=LIMIT_TOOLS)
    marks = models.JSONField(default=dict)
    # Saved since somebody with limits last lost their seat.
    is_renewed = models.BooleanField(default=True)
    # Saved from a form that said when the limits of somebody who is removed will lapse.
    may_lapse = models.BooleanField(default=False)

    class Meta(Answer.Meta):
        constraints = [
            models.UniqueConstraint(fields=["member", "user", "tool"], name="limits_once_a_tool")
        ]

    def __str__(self) -> str:
        return self.get_tool_display()


def with_usual_themes(added: Iterable[Theme]) -> dict[str, str]:
    return rules.THEMES | {str(theme.pk): theme.name for theme in added}


def themes_of(table_id: UUID) -> dict[str, str]:
    """The name of every theme, by its key."""
    return with_usual_themes(Theme.objects.filter(table=table_id))
