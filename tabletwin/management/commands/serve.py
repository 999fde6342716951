import io
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand

from chronicles.members.first_admin import first_admin_path
from chronicles.people.actions import clear_presence
from tabletwin.hosting import address, embedded, network, options, storage

LARGEST_FRAME = 256 * 1024


class Command(BaseCommand):
    help = "Migrate and run the site: the web server, its sockets and Celery, in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_arguments(parser)

    def handle(self, *args: Any, port: int, **rest: Any) -> None:
        interface = "0.0.0.0" if settings.LAN else "127.0.0.1"
        port = network.free_port(interface, port)
        storage.migrate()
        storage.collect_static_files()
        clear_presence()

        # Daphne installs a Twisted reactor on import, and the application indexes static files.
        from daphne.server import Server
        from twisted.internet import reactor

        from tabletwin.asgi import application

        def started() -> None:
            embedded.start_celery()
            self.welcome(port)

        # No action_logger: an access log would tie an address and a time to a safety signal.
        Server(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            websocket_max_message_size=LARGEST_FRAME,
            ready_callable=lambda: reactor.callWhenRunning(started),
        ).run()
        self.stdout.write("Tabletwin has stopped.")

    def welcome(self, port: int) -> None:
        local = f"http://127.0.0.1:{port}"
        lan = f"http://{settings.LAN_ADDRESS}:{port}" if settings.LAN_ADDRESS else ""
        address.remember(settings.PUBLIC_URL or lan or local)

        lines = [f"Tabletwin is running at {local}/", f"Its data is in {settings.DATA_DIR}"]
        if settings.PUBLIC_URL:
            lines += ["", f"Remote players use {settings.PUBLIC_URL}/, forwarded to port {port}."]
        if lan:
            lines += ["", f"Phones on this network use {lan}/", qr_code(f"{lan}/")]
        elif settings.LAN:
            lines += ["", "This machine is on no network, so phones cannot reach it."]
        if path := first_admin_path():
            lines += ["", "Open this link to make the admin. It works once.", f"{local}{path}"]
        self.stdout.write("\n".join([*lines, "", "Ctrl-C stops it."]))
        self.stdout.flush()


def qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    return drawing.getvalue().rstrip("\n")
