from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from tabletwin.backups.backing_up import back_up, dated_name


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=Path(),
            help="A new file, or a folder for a dated one (default: this folder).",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(str(back_up(file / dated_name() if file.is_dir() else file)))
