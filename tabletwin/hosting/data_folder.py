"""The folder that holds all that a site stores."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from tabletwin.hosting.errors import Obstacle

SECRET_KEY = "secret-key"


def prepare(chosen: str) -> tuple[Path, str]:
    """Return the folder and its secret key, making either if it is missing."""
    folder = Path(chosen or platformdirs.user_data_dir("tabletwin")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return folder, _secret_key(folder / SECRET_KEY)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Obstacle(
            f"Cannot write to the data folder {folder} ({cause}). "
            "Set TABLETWIN_DATA_DIR to a folder of yours."
        ) from error


def replace_secret_key(folder: Path, key: str) -> None:
    (folder / SECRET_KEY).write_text(f"{key}\n")


def _secret_key(path: Path) -> str:
    # Processes that start together each append a key, and all of them use the first.
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+") as file:
        if not file.read().split():
            file.write(secrets.token_urlsafe(50) + "\n")
        file.seek(0)
        return file.read().strip().splitlines()[0]
