"""What can befall the one process of an embedded site."""

import json
import re
import resource
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from chronicles.live.screens import MOST_UNREAD, NOT_READING, WINDOW
from chronicles.screen.frames import LARGEST_FRAME
from tests.processes.visitors import health
from tests.services import eventually

pytestmark = pytest.mark.thorough


def test_after_a_kill_every_confirmed_press_is_there_and_none_twice(own_server, visitors):
    player = visitors.sit(own_server, own_server.demo()["players"][0])
    for number in range(90):
        player.send("feed.say", text=f"Press {number}.", ref=number)
    confirmed = [player.reply() for _ in range(30)]

    own_server.stop(signal.SIGKILL)
    with suppress(ConnectionClosed):
        while True:
            confirmed.append(player.reply())
    own_server.start()

    kept = re.findall(r"Press (\d+)\.", player.get(player.path))
    assert all(reply["ok"] for reply in confirmed)
    assert kept == [str(number) for number in range(len(kept))]
    assert len(kept) >= len(confirmed)


def test_the_presser_is_told_while_the_disk_is_full_and_the_site_recovers(own_server, visitors):
    player = visitors.sit(own_server, own_server.demo()["players"][0])
    assert player.press("feed.say", text="Before")["ok"]
    pid = own_server.process.pid

    # No file can grow, which to the server is a disk with no room.
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = player.press("feed.say", text="No room")
    report = health(own_server)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    assert (report["status"], report["disk"]) == (503, "down")
    assert (refused["ok"], "full" in refused["message"]) == (False, True)
    assert player.press("feed.say", text="After")["ok"]
    player.sees("feed", "After")
    assert "No room" not in player.get(player.path)
    eventually(lambda: health(own_server)["status"] == 200)


def megabytes_used(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def test_a_socket_that_never_reads_is_sent_no_more_and_its_table_goes_on(own_server, visitors):
    seats = own_server.demo()
    storyteller = visitors.sit(own_server, seats["storyteller"])
    deaf = visitors.sit(own_server, seats["players"][0])
    for number in range(20):  # Each change then sends about 35 KB.
        settings = {"shown_as": "number", "who_changes": "players", "who_sees": "everyone"}
        storyteller.press("counter.create", name=f"Counter {number}", value=0, **settings)
    storyteller.sees("counters", "Counter 19")
    counter, before = storyteller.field("counters", "counter"), megabytes_used(own_server)

    for value in range(1, 3 * WINDOW):
        assert storyteller.press("counter.step", counter=counter, by=1)["ok"]
        storyteller.sees("counters", f'"figure">{value}<')

    assert megabytes_used(own_server) - before < 15
    for _ in range(MOST_UNREAD):
        deaf.socket.send(json.dumps({"ping": True}))
    unread = []
    with suppress(ConnectionClosed):
        while True:
            unread.append(deaf.socket.recv(30))
    assert len([frame for frame in unread if frame.startswith("<")]) <= WINDOW
    assert deaf.socket.close_code == NOT_READING


def test_a_socket_is_compressed_and_a_frame_that_swells_past_the_limit_closes_it(server, visitors):
    player = visitors.sit(server, server.demo()["players"][0])
    assert [each.name for each in player.socket.protocol.extensions] == ["permessage-deflate"]

    player.send("feed.say", text="x" * 10 * LARGEST_FRAME)

    with pytest.raises(ConnectionClosed):
        player.reply()
    assert health(server)["database"] == "ok"
