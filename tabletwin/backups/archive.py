"""The backup's format: a zip of `backup.json` and a file of JSON lines for each model.

Rows are read and written with the models of the release that stored them, which the list of
migrations tells. Django's own fixtures fit only the release that dumped them.
"""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps.registry import Apps
from django.db.models import Model

from tabletwin.hosting import schema
from tabletwin.hosting.errors import Obstacle

FORMAT = "tabletwin-backup"
VERSION = 1
MANIFEST = "backup.json"


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[schema.Migration]
    secret_key: str  # Sessions are signed with it, and a guest's session is their seat.

    def write_to(self, archive: ZipFile) -> None:
        head = {"format": FORMAT, "version": VERSION, **asdict(self)}
        archive.writestr(MANIFEST, json.dumps(head, indent=2))


def read_manifest(path: Path) -> Manifest:
    try:
        with ZipFile(path) as archive:
            head = json.loads(archive.read(MANIFEST))
        is_newer = {FORMAT: head["version"]}[head["format"]] > VERSION
        migrations = [(app, name) for app, name in head["migrations"]]
        manifest = Manifest(head["made_at"], migrations, head["secret_key"])
    except OSError as error:
        raise Obstacle(f"Cannot read {path} ({error.strerror}).") from error
    except (BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise Obstacle(f"{path} is not a Tabletwin backup, or is damaged or cut short.") from error
    if is_newer or schema.unknown(manifest.migrations):
        raise Obstacle(f"{path} was made by a newer Tabletwin. Upgrade, then restore it.")
    return manifest


def stored_models(apps: Apps) -> dict[str, type[Model]]:
    """By the name of their file."""
    models = apps.get_models(include_auto_created=True)
    return {f"{model._meta.label_lower}.jsonl": model for model in models if not model._meta.proxy}
