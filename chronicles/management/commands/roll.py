import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from chronicles.dice import chance, notation
from chronicles.dice.results import Result, Worth

MOST_TIMES = 1_000_000


class Command(BaseCommand):
    help = "Roll dice notation, such as 4d6kh3 or '8d10>=7'."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("expression", nargs="+", metavar="EXPR")
        parser.add_argument("--times", type=int, default=1, metavar="N", help="Roll it N times.")
        parser.add_argument("--json", action="store_true", help="Print totals and successes.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["times"] <= MOST_TIMES:
            raise CommandError(f"--times takes 1 to {MOST_TIMES:,}.")
        text, _ = notation.without_comment(" ".join(options["expression"]).partition("#")[0])
        results = (notation.roll(text, chance.die) for _ in range(options["times"]))
        try:
            if options["json"]:
                totals, successes = zip(
                    *((r.total, r.successes or 0) for r in results), strict=True
                )
                self.stdout.write(json.dumps({"totals": totals, "successes": successes}))
            else:
                self.stdout.write("\n".join(map(_line, results)))
        except chance.BadRoll as error:
            raise CommandError(error) from None


def _line(result: Result) -> str:
    counted = {None: "", 1: " success"}.get(result.successes, " successes")
    faces = [f"({f.value})" if f.worth == Worth.DROPPED else str(f.value) for f in result.faces]
    return f"{result.value}{counted}" + (f"  [{' '.join(faces)}]" if faces else "")
