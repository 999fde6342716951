import secrets
import unicodedata
from datetime import timedelta
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from chronicles.live.prepared import prepared
from chronicles.live.viewers import Viewer

NAME_LENGTH = 40
USERNAME_TAKEN = "That username is taken."


def new_token() -> str:
    return secrets.token_urlsafe(16)


def fold(name: str) -> str:
    """A name without its case. The databases cannot do this: SQLite knows ASCII letters alone."""
    return unicodedata.normalize("NFKC", name).casefold()


class Row(models.Model):
    """Ids are random, because the gaps in a sequence would betray what a viewer cannot see."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so a username's case never matters."""
        spelled_so = self.filter(username=username).first()
        return spelled_so or self.get(folded_username=fold(username or ""))


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=NAME_LENGTH, blank=True)

    # Null for the later of two accounts that an older version let differ by case alone. That one
    # signs in by its exact spelling.
    folded_username = models.TextField(unique=True, null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_TAKEN,
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._is_newly_named():
            self.folded_username = fold(self.username)
            if fields := kwargs.get("update_fields"):
                kwargs["update_fields"] = {*fields, "folded_username"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        namesakes = User.objects.filter(folded_username=fold(self.username or ""))
        if self._is_newly_named() and namesakes.exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})

    def _is_newly_named(self) -> bool:
        if self.folded_username is None and self.pk:
            return not User.objects.filter(pk=self.pk, username=self.username).exists()
        return self.folded_username != fold(self.username or "")

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    @property
    def is_guest(self) -> bool:
        """Joined with just a name, and has not added a password yet."""
        return not self.has_usable_password()


class Chronicle(Row):
    class Kind(models.TextChoices):
        V5 = "v5", "V5"
        V20 = "v20", "V20"
        DARK_AGES = "dark-ages", "Dark Ages"
        CUSTOM = "custom", "Custom"

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.V5)
    invitation = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    shared_screen = models.CharField(max_length=40, blank=True, editable=False)  # Its link's token.
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Set while it is being imported or deleted, when nobody can reach it: see discarding.py.
    discard_after = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])


class Member(Row):
    """Somebody's seat in a chronicle. A reissued seat link gives the seat to another user."""

    class Role(models.TextChoices):
        STORYTELLER = "storyteller"
        PLAYER = "player"

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=20, choices=Role, default=Role.PLAYER)
    whispers_from = models.PositiveBigIntegerField(
        default=0,
        help_text="Whispers before this line of the feed are closed to the seat, because it was "
        "moved by a link whose maker could not read them. 0 opens them again.",
    )
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-role", "joined_at"]
        constraints = [
            models.UniqueConstraint(fields=["chronicle", "user"], name="one_seat_a_user"),
            models.UniqueConstraint(
                "chronicle",
                Lower("name"),
                name="member_name_unique",
                violation_error_message="Somebody in this chronicle has that name.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_storyteller(self) -> bool:
        return self.role == self.Role.STORYTELLER

    def as_viewer(self) -> Viewer:
        coteries = frozenset(coterie.pk for coterie in _coteries_of(self.pk))
        return Viewer(self.is_storyteller, coteries, self.pk, whispers_from=self.whispers_from)


class Coterie(Row):
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="coteries")
    name = models.CharField(max_length=NAME_LENGTH)
    members = models.ManyToManyField(Member, related_name="coteries", blank=True)

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint("chronicle", Lower("name"), name="coterie_name_unique")
        ]

    def __str__(self) -> str:
        return self.name


@prepared
def _coteries_of(member_id: UUID) -> models.QuerySet[Coterie]:
    return Coterie.objects.filter(members=member_id).order_by()


class SeatLink(Row):
    """A one-time link to a seat. Only its digest is stored."""

    OWN_LASTS = timedelta(hours=1)
    REISSUED_LASTS = timedelta(days=7)

    member = models.ForeignKey(Member, models.CASCADE, related_name="seat_links")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    reissued = models.BooleanField(
        help_text="Made by a storyteller for someone else. It gives the seat, never the account."
    )
    # The storyteller who reissued it. It lapses with their role, since they could open it too.
    made_by = models.ForeignKey(Member, models.CASCADE, null=True, editable=False, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Seat link for {self.member}"
