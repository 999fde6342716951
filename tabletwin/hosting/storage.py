"""Brings the data folder up to date with the installed release."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from servestatic.storage import CompressedManifestStaticFilesStorage

from tabletwin.hosting.errors import CannotStart


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in our ES imports too, so that browsers may keep every file for good.

    Django's own support for that reads every package's scripts, and trips on a comment in htmx.
    """

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>"(?P<url>\.\.?/[^"]+\.js)")', '"%(url)s"'),)),
    )


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CannotStart(f"Cannot use the database in {settings.DATA_DIR}: {error}.") from error


def collect_static_files() -> None:
    try:
        call_command("collectstatic", interactive=False, verbosity=0)
    except OSError as error:
        raise CannotStart(f"Cannot write to {settings.STATIC_ROOT} ({error.strerror}).") from error
