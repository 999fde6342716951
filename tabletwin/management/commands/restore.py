from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand

from tabletwin.backups import archive, backing_up, restoring
from tabletwin.hosting import data_folder, running, schema
from tabletwin.hosting.errors import Obstacle

RUNNING = "The site is running. Stop all of its processes, then restore."


class Command(BaseCommand):
    help = "Make this site the one in a backup, on SQLite or PostgreSQL whichever it came from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace the site that is already here."
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        manifest = archive.read_manifest(file)
        with running.alone(RUNNING):
            if running.others_use_the_database():
                raise Obstacle(RUNNING)
            if kept := self.make_room(overwrite=overwrite):
                self.stdout.write(f"The site that was here is kept in {kept}")
            restoring.restore(file, manifest)
            data_folder.replace_secret_key(settings.DATA_DIR, manifest.secret_key)
            call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored the site as it was at {manifest.made_at[:19]} UTC.")
        if settings.GIVEN_SECRET_KEY not in ("", manifest.secret_key):
            self.stdout.write(
                "TABLETWIN_SECRET_KEY differs from the backup's, which signs everybody out. "
                f"The backup's is in {settings.DATA_DIR / data_folder.SECRET_KEY}"
            )

    def make_room(self, *, overwrite: bool) -> Path | None:
        if restoring.is_corrupt():
            if not overwrite:
                raise Obstacle("The database here is damaged. --overwrite sets it aside.")
            return restoring.set_aside()
        schema.refuse_newer()
        if not restoring.holds_a_site():
            return None
        if not overwrite:
            raise Obstacle("There is a site here already. --overwrite replaces it.")
        return backing_up.keep_a_copy("before-restore")
