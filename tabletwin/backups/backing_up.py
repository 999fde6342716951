import json
import os
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.utils import timezone

from chronicles.exports.isolation import one_moment
from chronicles.exports.values import as_json
from tabletwin.backups.archive import Manifest, stored_models
from tabletwin.hosting import schema
from tabletwin.hosting.errors import Obstacle


def dated_name(prefix: str = "tabletwin") -> str:
    return f"{prefix}-{timezone.now():%Y%m%d-%H%M%S-%f}"[:-3] + ".zip"


def keep_a_copy(occasion: str) -> Path:
    """A backup in the data folder, before something that rewrites the database."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    # One that a kill cut short must not pass for whole, nor pile up over many starts.
    unfinished = folder / f"{occasion}.unfinished"
    unfinished.unlink(missing_ok=True)
    return back_up(unfinished).rename(folder / dated_name(occasion))


def back_up(path: Path) -> Path:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise Obstacle(f"Cannot write {path} ({error.strerror}).") from error
    try:
        with os.fdopen(descriptor, "wb") as file, one_moment():
            _write(file)
            file.flush()
            os.fsync(descriptor)
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            raise Obstacle(f"Cannot write {path} ({error.strerror}).") from error
        raise
    return path


def _write(file: BinaryIO) -> None:
    if not (migrations := schema.applied()):
        raise Obstacle(f"There is no site to back up: {settings.DATA_DIR} has never been served.")
    schema.refuse_newer()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        Manifest(timezone.now().isoformat(), migrations, settings.SECRET_KEY).write_to(archive)
        for name, model in stored_models(schema.models_at(migrations)).items():
            with archive.open(name, "w", force_zip64=True) as lines:
                for row in model._base_manager.order_by("pk").values().iterator():
                    lines.write(json.dumps(row, default=as_json).encode() + b"\n")
