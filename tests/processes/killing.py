"""Migrates over and over, killed each time just before it records one more migration.

That is the worst moment: the migration's tables are made. Each try is a fork, which spares
loading Django again. Prints how many were killed.
"""

import os
import signal
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection


def migrate_until_a_new_record(tried: Path, apps):
    def kill(execute, sql, params, many, context):
        if sql.startswith('INSERT INTO "django_migrations"') and (not apps or params[0] in apps):
            name = f"{params[0]}.{params[1]}\n"
            if name not in tried.read_text():
                tried.write_text(tried.read_text() + name)
                os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(kill):
        call_command("migrate", verbosity=0, skip_checks=True)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletwin.settings"
    django.setup()
    tried = settings.DATA_DIR / "tried"
    tried.write_text("")
    while child := os.fork():
        ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if ending != -signal.SIGKILL:
            sys.stdout.write(str(len(tried.read_text().split())))
            sys.exit(ending)
    migrate_until_a_new_record(tried, sys.argv[1:])
