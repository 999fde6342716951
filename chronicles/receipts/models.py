from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """How a press ended, under the random key that the page gave it.

    A signal gets one like any press, so it names no person, no table and no time of day.
    """

    is_secret = True

    id = models.UUIDField(primary_key=True)
    # False if the page asked first. The press is then refused, should it still turn up.
    has_landed = models.BooleanField()
    message = models.TextField(blank=True)
    day = models.DateField(default=timezone.localdate, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A press of {self.day}"


class Submission(models.Model):
    """A plain form that is being handled, or was, and where it led. Both keys are keyed hashes."""

    is_secret = True

    # Of the address, the fields and the token of that one copy of the form.
    form_key = models.CharField(max_length=64, primary_key=True)
    # Of the address, the fields and the browser's CSRF cookie. Set if the form signed somebody in.
    browser_key = models.CharField(max_length=64, blank=True, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    session_hash = models.CharField(max_length=128, blank=True)  # It changes with the password.
    location = models.TextField(blank=True)  # Empty until the form has been handled.
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A form of {self.sent_at:%Y-%m-%d %H:%M}"
