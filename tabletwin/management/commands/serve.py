import io
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand

from chronicles.members.first_admin import first_admin_path
from chronicles.people.actions import clear_presence
from tabletwin.hosting import address, embedded, network, options, running


class Command(BaseCommand):
    help = "Migrate and run the site. Without REDIS_URL, Celery runs in the same process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_arguments(parser)

    def handle(self, *args: Any, port: int, bind: str | None, **rest: Any) -> None:
        interface = bind or ("0.0.0.0" if settings.LAN else "127.0.0.1")
        port = network.free_port(interface, port)
        taken = (
            f"Another Tabletwin is using {settings.DATA_DIR}. Stop it, or set TABLETWIN_DATA_DIR."
        )
        with running.alone(taken) if settings.EMBEDDED else nullcontext():
            call_command("migrate", interactive=False, verbosity=0)
            if settings.EMBEDDED:
                clear_presence()
            self.run(interface, port)
        embedded.stop_celery()
        self.stdout.write("Tabletwin has stopped.")

    def run(self, interface: str, port: int) -> None:
        # On import, the application collects static files and the server installs a reactor.
        from tabletwin.asgi import application
        from tabletwin.hosting.server import Server

        welcome = self.welcome(port)

        def started() -> None:
            if settings.EMBEDDED:
                embedded.start_celery()
            self.stdout.write(welcome)
            self.stdout.flush()

        Server(application, interface, port, started).run()

    def welcome(self, port: int) -> str:
        local = f"http://127.0.0.1:{port}"
        lan = f"http://{settings.LAN_ADDRESS}:{port}" if settings.LAN_ADDRESS else ""
        address.remember(settings.PUBLIC_URL or lan or local)

        lines = [f"Tabletwin is running at {local}/", f"Its data folder is {settings.DATA_DIR}"]
        if settings.PUBLIC_URL:
            lines += ["", f"Remote players use {settings.PUBLIC_URL}/, forwarded to port {port}."]
        if lan:
            lines += ["", f"Phones on this network use {lan}/", self._qr_code(f"{lan}/")]
            if others := [f"http://{each}:{port}/" for each in network.lan_addresses()[1:]]:
                lines.append(f"If they cannot reach it, try {' or '.join(others)}")
        elif settings.LAN:
            lines += ["", "This machine is on no network, so phones cannot reach it."]
        if path := first_admin_path():
            site = settings.PUBLIC_URL if settings.HTTPS_ONLY else local
            lines += ["", "Open this link to make the admin. It works once.", f"{site}{path}"]
        return "\n".join([*lines, "", "Ctrl-C stops it."])

    def _qr_code(self, url: str) -> str:
        has_blocks = "utf" in (getattr(self.stdout, "encoding", None) or "utf-8").lower()
        return qr_code(url, compact=has_blocks)


def qr_code(url: str, *, compact: bool = True) -> str:
    """The compact one is drawn with block characters, and the other with inverted spaces."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=compact)
    return drawing.getvalue().rstrip("\n")
