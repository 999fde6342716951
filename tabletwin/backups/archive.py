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
_LARGEST_MANIFEST = 2**20

# zipfile raises RuntimeError for what is encrypted or oddly packed, and json for deep nesting.
UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError)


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
        with ZipFile(path) as archive, archive.open(MANIFEST) as file:
            head = json.loads(file.read(_LARGEST_MANIFEST))
        is_newer = {FORMAT: head["version"]}[head["format"]] > VERSION
        migrations = [(str(app), str(name)) for app, name in head["migrations"]]
        manifest = Manifest(str(head["made_at"]), migrations, str(head["secret_key"]))
    except OSError as error:
        raise Obstacle(f"Cannot read {path} ({error.strerror}).") from error
    except UNREADABLE as error:
        raise Obstacle(f"{path} is not a Tabletwin backup, or is damaged or cut short.") from error
    if is_newer or schema.unknown(manifest.migrations):
        raise Obstacle(f"{path} was made by a newer Tabletwin. Upgrade, then restore it.")
    return manifest


def stored_models(apps: Apps) -> dict[str, type[Model]]:
    """By the name of their file."""
    models = apps.get_models(include_auto_created=True)
    return {f"{model._meta.label_lower}.jsonl": model for model in models if not model._meta.proxy}
