"""Runs the `tabletwin` command as a user would, on a data folder of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
TABLETWIN = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 90


def environment(data_folder, settings=None):
    ours = ("DJANGO_", "TABLETWIN_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # Compiling the project anew doubles each command's time.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "TABLETWIN_DATA_DIR": str(data_folder), **(settings or {})}


def tabletwin(data_folder, *arguments, command=TABLETWIN, settings=None, patience=PATIENCE):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(data_folder, settings),
        capture_output=True,
        text=True,
        timeout=patience,
    )


class Server:
    def __init__(self, folder, *options, command=TABLETWIN, settings=None):
        self.settings = settings
        self.folder, self.options, self.command = folder, options, command
        self.data_folder = folder / "data"
        self.log = folder / "server.log"
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.options],
                cwd=self.folder,
                env=environment(self.data_folder, self.settings),
                stdout=log,
                stderr=subprocess.STDOUT,
                # A shell's background job inherits a Ctrl-C that is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl-C" not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def run(self, *arguments, **how):
        result = tabletwin(
            self.data_folder, *arguments, command=self.command, settings=self.settings, **how
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    def demo(self):
        return json.loads(self.run("demo", "--json", "--first-night"))

    def demos(self, at_once=8):
        """Endless examples. Starting the command costs ten times what making one does."""
        script = (
            "from django.core.management import call_command\n"
            f"for _ in range({at_once}): call_command('demo', '--json', '--first-night')"
        )
        while True:
            made = self.run("shell", "--verbosity", 0, "--command", script)
            yield from map(json.loads, made.splitlines())
