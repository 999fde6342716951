"""Reads settings from the environment, and says in one line what is wrong with one."""

import os
import re
from urllib.parse import urlsplit

from tabletwin.hosting.errors import Obstacle

FLAGS = dict.fromkeys(["true", "yes", "on", "1"], True)
FLAGS |= dict.fromkeys(["false", "no", "off", "0"], False)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str, default: bool) -> bool:
    """A slip must not pass for false, which could turn HTTPS off."""
    if not (given := text(name)):
        return default
    if given.lower() not in FLAGS:
        raise Obstacle(f"{name} must be true or false, not {given!r}.")
    return FLAGS[given.lower()]


def address(name: str, *, schemes: str, path: str, like: str) -> str:
    """`schemes` and `path` are patterns. The message never quotes what may hold a password."""
    if not (given := text(name)):
        return ""
    try:
        parts = urlsplit(given)
        matches = re.fullmatch(schemes, parts.scheme) and re.fullmatch(path, parts.path)
        is_valid = bool(matches) and parts.port != 0 and not parts.fragment
    except ValueError:
        is_valid = False
    if not is_valid:
        raise Obstacle(
            f"{name} must be like {like}. In a password, write / as %2F, # as %23 and ? as %3F."
        )
    return given
