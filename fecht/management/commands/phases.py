import json
import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fecht.phases import pasted, reading
from fecht.phases.keys import keys_of
from fecht.phases.values import BadPhases
from fecht.sorting import Scheme, Slot

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})")
_SLOT = re.compile(r"[+-]?(?:0|[1-9][0-9]*(?:\.(?:0|[1-9][0-9]*))?)")


class Command(BaseCommand):
    help = "Check a phase list, or sort values as a phase would."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        jobs = parser.add_subparsers(dest="job", required=True)
        check = jobs.add_parser("check", help="Print a file's phases with every default filled in.")
        check.add_argument("file", metavar="FILE", help="A phase list, or - for standard input.")
        sort = jobs.add_parser("sort", help="Print values in a scheme's order.")
        sort.add_argument("scheme", metavar="SCHEME", type=int, choices=range(len(Scheme)))
        sort.add_argument("values", metavar="VALUE", nargs="*")

    def handle(self, *args: Any, **options: Any) -> str:
        if options["job"] == "sort":
            return " ".join(_sorted(Scheme(options["scheme"]), options["values"]))
        try:
            phases = reading.read(_text_of(options["file"]))
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read: {error.strerror}.") from None
        except (BadPhases, pasted.Unreadable) as error:
            raise CommandError(error) from None
        takes_emoji = "utf" in (getattr(self.stdout, "encoding", None) or "utf-8").lower()
        keys = [keys_of(phase) for phase in phases]
        return json.dumps(keys, indent=2, ensure_ascii=not takes_emoji)


def _text_of(name: str) -> str:
    most = 4 * pasted.LONGEST
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise pasted.Unreadable(pasted.TOO_LONG)
    return pasted.decode(data)


def _sorted(scheme: Scheme, values: list[str]) -> list[str]:
    """As slots, unless one of them cannot be a slot, as 0.5 and 1.05 cannot."""
    for value in values:
        if not _NUMBER.fullmatch(value):
            raise CommandError(f"“{value}” is not a number such as 3 or -2.1.")
    if all(map(_SLOT.fullmatch, values)):
        return sorted(values, key=lambda value: scheme.rank_slot(Slot.read(value) or Slot(0)))
    return sorted(values, key=lambda value: scheme.rank_number(float(value)))
