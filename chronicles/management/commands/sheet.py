import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from chronicles.sheets import schema
from chronicles.sheets.files import reading
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.files.text import LARGEST


class Command(BaseCommand):
    help = "Print the characters in files of any format that Import reads, as a JSON list."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["convert"])
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        readings = [each for path in options["files"] for each in _read(path)]
        for each in readings:
            for what, listed in [("Left out of", each.left_out), ("Assumed for", each.assumed)]:
                if listed:
                    self.stderr.write(f"{what} {each.sheet.name}: {'; '.join(listed)}", str)
        sheets = [
            schema.dump(each.sheet) | ({"portrait": each.portrait} if each.portrait else {})
            for each in readings
        ]
        self.stdout.write(json.dumps(sheets, indent=2))


def _read(path: Path) -> list[Reading]:
    try:
        with path.open("rb") as file:
            return reading.read(str(path), file.read(LARGEST + 1))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None
    except schema.BadSheet as error:
        raise CommandError(error) from None
