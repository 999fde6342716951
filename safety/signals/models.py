from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.members.models import Member
from chronicles.tables.models import Table, TableRow
from safety.signals.kinds import ALWAYS_PRIVATE, NEVER_NAMED, Audience, Kind

SIGNALS = "signals"

Payload = dict[str, str | None]


class Signal(TableRow):
    """Its audience and its author are fixed when it is raised."""

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="signals")
    # The order of raising, whatever the clock does. Its gaps would betray discreet signals, so
    # it never leaves the server.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    audience = models.CharField(max_length=20, choices=Audience)
    is_named = models.BooleanField(default=False)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # Drawn at random by a page for one check-in, so that two answers from it count once.
    ballot = models.UUIDField(null=True)
    raised_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="signal_number_unique"),
            models.CheckConstraint(
                condition=Q(is_named=True) | Q(author=None), name="anonymous_signal_has_no_author"
            ),
            models.CheckConstraint(
                condition=Q(is_named=False) | ~Q(kind__in=NEVER_NAMED),
                name="check_in_is_never_named",
            ),
            models.CheckConstraint(
                condition=Q(audience=Audience.STORYTELLER) | ~Q(kind__in=ALWAYS_PRIVATE),
                name="private_signal_stays_private",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def what(self) -> Kind:
        return Kind(self.kind)

    @property
    def is_private(self) -> bool:
        return self.audience == Audience.STORYTELLER

    def payload(self) -> Payload:
        """What an observer is told."""
        payload: Payload = {
            "id": str(self.pk),
            "table": str(self.table_id),
            "kind": str(self.kind),
            "audience": str(self.audience),
            "raised_at": self.raised_at.isoformat(),
            "seen_at": self.seen_at.isoformat() if self.seen_at else None,
        }
        if self.author_id:
            payload["author"] = str(self.author_id)
        return payload
