from uuid import UUID

from django.db import models

from chronicles.live.presses import Refusal
from chronicles.live.snapshots import Snapshot
from chronicles.tables.models import Table, TableRow

POLICY = "safety-policy"


class SafetyTool(models.TextChoices):
    """Each value names the Policy field that switches the tool."""

    X_CARD = "x_card", "X-card"
    SCRIPT_CHANGE = "script_change", "Script Change"
    OPEN_DOOR = "open_door", "Open door"
    CHECK_IN = "check_in", "Check-in"
    LINES_AND_VEILS = "lines_and_veils", "Lines and veils"
    CONSENT_CHECKLIST = "consent_checklist", "Consent checklist"
    SESSION_ZERO = "session_zero", "Session zero"
    STARS_AND_WISHES = "stars_and_wishes", "Stars and wishes"


class ToolNotEnabled(Refusal):
    def __init__(self, tool: str) -> None:
        super().__init__(f"{SafetyTool(tool).label} is off at this table. Nothing was sent.")


class Policy(TableRow):
    """A table that has never changed its safety settings has no row."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="safety_policy")

    x_card = models.BooleanField("X-card", default=True)
    script_change = models.BooleanField("Script Change", default=True)
    open_door = models.BooleanField(default=True)
    check_in = models.BooleanField("check-in", default=True)
    lines_and_veils = models.BooleanField(default=True)
    consent_checklist = models.BooleanField(default=True)
    session_zero = models.BooleanField(default=True)
    stars_and_wishes = models.BooleanField(default=True)

    named = models.BooleanField(
        "named signals",
        default=False,
        help_text="New X-cards, Script Changes and open doors say who pressed. Check-ins never do.",
    )
    discreet = models.BooleanField(
        "discreet signal",
        default=False,
        help_text="Only storytellers see an X-card or a Script Change, and nothing pauses.",
    )
    pauses_table = models.BooleanField(
        "an X-card or Pause pauses the table",
        default=True,
        help_text="Timers wait until a storyteller resumes.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "safety settings"

    def __str__(self) -> str:
        return f"Safety settings of {self.table}"

    @classmethod
    def of(cls, table_id: UUID) -> "Policy":
        return cls.objects.filter(table=table_id).first() or cls(table_id=table_id)

    def uses(self, tool: str) -> bool:
        return bool(getattr(self, SafetyTool(tool)))

    def require(self, tool: str) -> None:
        if not self.uses(tool):
            raise ToolNotEnabled(tool)


def load_policy(snapshot: Snapshot) -> Policy:
    return Policy.of(snapshot.table_id)
