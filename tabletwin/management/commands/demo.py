import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import transaction

from chronicles.members import accounts, seats
from chronicles.members.models import SeatLink
from tabletwin.demo import make_example
from tabletwin.hosting import address


class Command(BaseCommand):
    help = "Make an example V5 chronicle and print a seat link for each of its four people."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print the links' paths as JSON.")
        parser.add_argument(
            "--first-night", action="store_true", help="Leave out last week and the portraits."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            table = make_example(
                accounts.make_guest("Storyteller"), has_a_past=not options["first_night"]
            )
            paths = {
                member.name: seats.make_link(member, lasts=SeatLink.REISSUED_LASTS)
                for member in table.chronicle.members.all()
            }
        if options["json"]:
            storyteller, *players = paths.values()
            self.stdout.write(json.dumps({"storyteller": storyteller, "players": players}))
            return
        site = address.recall()
        self.stdout.write(f"{table.chronicle} is ready. Each link works once.")
        self.stdout.write(f"The site was last served at {site}.")
        self.stdout.write("Open each in a browser, a profile or a device of its own.\n\n")
        for name, path in paths.items():
            self.stdout.write(f"{name:<12} {site}{path}")
