"""Collects the static files into the data folder, under names that change with their contents."""

import hashlib
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

from tabletwin.hosting.errors import Obstacle


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in our ES imports too, so that browsers may keep every file for good.

    Django's own support for that reads every package's scripts, and trips on a comment in htmx.
    """

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        # On Windows the names that this is matched against have backslashes.
        (r"js[/\]*.js", ((r'(?P<matched>"(?P<url>\.\.?/[^"]+\.js)")', '"%(url)s"'),)),
    )


def collect() -> None:
    """Does nothing if no source changed. Several processes may start at once."""
    stamp = settings.STATIC_ROOT / ".sources"
    try:
        with FileLock(settings.DATA_DIR / "static.lock"):
            sources = _fingerprint()
            if not stamp.exists():
                # A start was killed while it collected, and Django would keep half-written files.
                shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
            if not stamp.exists() or stamp.read_text() != sources:
                stamp.unlink(missing_ok=True)
                call_command("collectstatic", interactive=False, verbosity=0)
                stamp.write_text(sources)
    except OSError as error:
        raise Obstacle(f"Cannot write to {settings.STATIC_ROOT} ({error.strerror}).") from error


def _fingerprint() -> str:
    found = sorted(
        storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([])
    )
    changes = [(path, Path(path).stat().st_mtime_ns) for path in found]
    return hashlib.sha256(repr(changes).encode()).hexdigest()
