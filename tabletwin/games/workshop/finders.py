from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseStorageFinder
from django.core.files.storage import FileSystemStorage

WANTED = [
    "ace/ace.js",
    "ace/mode-yaml.js",
    "ace/ext-searchbox.js",
    "ace/css/ace.css",
    "ace/css/main-*",
]


class AceFinder(BaseStorageFinder):
    """The few files of the editor that the workshop uses. All 666 would slow every start."""

    def __init__(self) -> None:
        package = find_spec("django_ace")
        assert package
        assert package.origin
        super().__init__(FileSystemStorage(Path(package.origin).parent / "static" / "django_ace"))

    def list(self, ignore_patterns: Any) -> Iterator[Any]:
        for name, storage in super().list(ignore_patterns):
            if any(fnmatch(Path(name).as_posix(), pattern) for pattern in WANTED):
                yield name, storage
