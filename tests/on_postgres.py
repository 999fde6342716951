"""Runs the database tests on a PostgreSQL of their own. Arguments go to pytest."""

import os
import subprocess
import sys

from tests.services import Postgres

if __name__ == "__main__":
    if not Postgres.programs():
        sys.exit(Postgres.MISSING)
    with Postgres() as postgres:
        environment = {**os.environ, "TABLETWIN_TEST_DATABASE_URL": postgres.new_database()}
        command = [sys.executable, "-m", "pytest", "-m", "database", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=environment).returncode)
