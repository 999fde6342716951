"""The floor: a bare Channels consumer under Daphne, with no database, template or layer."""

import os
import socket
import subprocess
import sys
from collections import defaultdict

from channels.generic.websocket import AsyncWebsocketConsumer

from tests.server import ROOT
from tests.services import Service, eventually, free_port

tables = defaultdict(set)


class Consumer(AsyncWebsocketConsumer):
    async def connect(self):
        await self.accept()
        tables[self.scope["path"]].add(self)
        await self.send("<")

    async def disconnect(self, code):
        tables[self.scope["path"]].discard(self)

    async def receive(self, text_data=None, bytes_data=None):
        if '"press"' in text_data:
            frame = "<" * int(os.environ["FRAME_SIZE"])
            await self.send('{"ok": true}')
            for each in tables[self.scope["path"]]:
                await each.send(frame)


class Relay(Service):
    def __init__(self, frame_size):
        self.port, self.frame_size = free_port(), frame_size

    def start(self):
        command = [sys.executable, "-m", "tests.benchmarks.relay", str(self.port)]
        environment = {**os.environ, "FRAME_SIZE": str(self.frame_size)}
        self.process = subprocess.Popen(command, cwd=ROOT, env=environment)
        address = ("127.0.0.1", self.port)
        eventually(lambda: socket.create_connection(address).close() or True, despite=OSError)


if __name__ == "__main__":
    from django.conf import settings

    settings.configure()

    from tabletwin.hosting.server import Server

    Server(Consumer.as_asgi(), "127.0.0.1", int(sys.argv[1]), started=lambda: None).run()
