"""PostgreSQL, Redis and Celery processes of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

from tests.server import PATIENCE, ROOT, environment


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, *, despite=()):
    """Wait for something that another process is doing, and return what `check` gives."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if found := check():
                return found
        except despite:
            pass
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)


class Service:
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)


class Postgres(Service):
    MISSING = "Install PostgreSQL's server (apt install postgresql)."
    stop_signal = signal.SIGINT  # A fast shutdown, which does not wait for clients.

    @staticmethod
    def programs():
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = shutil.which("initdb") or next(reversed(debians), None)
        return initdb and Path(initdb).resolve().parent

    def __init__(self):
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="tabletwin-postgres-")
        self.how = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            self.how["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        options = [
            "--username=tabletwin",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run([self.programs() / "initdb", *options, self.folder], check=True, **self.how)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = ["-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen([self.programs() / "postgres", *options], **self.how)
        eventually(lambda: self._execute("SELECT 1"), despite=psycopg.OperationalError)

    def new_database(self):
        name = f"site_{uuid4().hex}"
        self._execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://tabletwin@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            return connection.execute(statement)


class Redis(Service):
    MISSING = "Install Redis (apt install redis-server)."

    @staticmethod
    def programs():
        return shutil.which("redis-server")

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self.programs(), *options], stdout=subprocess.DEVNULL)
        with redis.Redis.from_url(self.url) as client:
            eventually(client.ping, despite=redis.ConnectionError)


class Celery(Service):
    stop_signal = signal.SIGKILL

    def __init__(self, server, *arguments):
        self.arguments = arguments
        self.environment = environment(server.data_folder, server.settings)
        self.log = server.folder / "celery.log"

    def start(self):
        command = [sys.executable, "-m", "celery", "--app", "tabletwin", *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=log, stderr=subprocess.STDOUT
            )
