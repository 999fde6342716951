"""Finds what `.ci/run` installs, and skips a test that lacks it."""

import shutil
from pathlib import Path

import pytest

TOOLS = Path.home() / ".cache" / "tabletwin-tests"


def program(*names):
    for name in names:
        if found := shutil.which(name) or shutil.which(name, path=TOOLS / "gecko" / "bin"):
            return found
    pytest.skip(f"Install {names[0]}, as .ci/run does.")


def compatibility_data():
    path = TOOLS / "node_modules" / "@mdn" / "browser-compat-data" / "data.json"
    if not path.exists():
        pytest.skip("Install MDN's browser-compat-data, as .ci/run does.")
    return path
