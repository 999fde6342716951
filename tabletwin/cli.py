"""The `tabletwin` command: Django's management commands under the product's name."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from tabletwin.hosting import options
from tabletwin.hosting.errors import Obstacle, cause_of


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows a file or a pipe is cp1252 or the like, which lacks many letters of names.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletwin.settings")
    if sys.argv[1:2] == ["serve"]:
        os.environ.update(options.as_environment(sys.argv[2:]))
    try:
        execute_from_command_line(sys.argv)
    except Obstacle as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if type(error) not in (DatabaseError, OperationalError):
            raise  # The others are faults of a program, not of the machine.
        sys.exit(f"Cannot use the database: {cause_of(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
