"""The link that makes the first admin. It stops working as soon as there is one."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from chronicles.members.models import User

LASTS = timedelta(days=7)


def first_admin_path() -> str | None:
    if _has_admin():
        return None
    return reverse("first-admin", args=[_signer().sign("admin")])


def is_valid(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=LASTS)
    except signing.BadSignature:
        return False
    return not _has_admin()


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin", sep=".")


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()
