from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.tables.models import Session, Table, TableRow
from safety.answers.models import Answer, may_be_shown
from safety.policy.models import SafetyTool
from safety.rounds import rules

ROUNDS = "safety-rounds"
ROUND_TOOLS = [
    (tool.value, tool.label) for tool in (SafetyTool.SESSION_ZERO, SafetyTool.STARS_AND_WISHES)
]


class Questionnaire(TableRow):
    """The template for session zero, once a storyteller has edited it."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="questionnaire")
    questions = models.JSONField()

    class Meta:
        verbose_name = "session zero template"

    def __str__(self) -> str:
        return f"Session zero template of {self.table}"


def template_of(table_id: UUID) -> list[rules.Question]:
    edited = Questionnaire.objects.filter(table=table_id).first()
    return edited.questions if edited else rules.SESSION_ZERO


class Round(TableRow):
    """Keeps its own copy of the questions, so editing the template changes no answer's meaning."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="safety_rounds")
    tool = models.CharField(max_length=20, choices=ROUND_TOOLS)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=80)
    questions = models.JSONField()
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-opened_at", "-title"]
        constraints = [
            models.UniqueConstraint(
                fields=["table", "tool"], condition=Q(closed_at=None), name="one_open_round_a_tool"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def published(self) -> list[rules.Result] | None:
        """Worked out on each reading, so that an erased answer is gone from here too."""
        replies = self.published_replies()
        return rules.results(self.questions, [r.counted for r in replies]) if replies else None

    def published_replies(self) -> list["Reply"]:
        if not self.closed_at:
            return []
        replies = [reply for reply in self.replies.filter(is_replaced=False) if reply.counted]
        return replies if may_be_shown(replies) else []

    def earlier_rounds(self) -> models.QuerySet["Round"]:
        """Those that people would compare it with, the latest first."""
        alike = Round.objects.filter(table=self.table_id, tool=self.tool, session=self.session_id)
        return alike.filter(closed_at__lte=self.opened_at).exclude(pk=self.pk)


class Reply(Answer):
    round = models.ForeignKey(Round, models.CASCADE, related_name="replies")
    answers = models.JSONField()
    # The seat moved to another user, who answered again. A seat counts once.
    is_replaced = models.BooleanField(default=False)
    # See `rules.cover`: questions whose answers are left out, and a copy from the round before.
    held_back = models.JSONField(default=list)
    is_carried = models.BooleanField(default=False)

    class Meta(Answer.Meta):
        constraints = [
            models.UniqueConstraint(fields=["round", "member", "user"], name="one_reply_a_round")
        ]

    def __str__(self) -> str:
        return f"A reply to {self.round}"

    @property
    def counted(self) -> rules.Answers:
        held_back = () if self.agrees_to_show else self.held_back
        return {text: given for text, given in self.answers.items() if text not in held_back}
