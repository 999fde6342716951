from collections import Counter
from types import SimpleNamespace

from twisted.internet.task import Clock

from tabletwin.hosting import server


def test_each_sweep_checks_every_connection_once_and_only_a_few_at_a_time(monkeypatch):
    checked, clock = [], Clock()

    class Connection:
        def check_timeouts(self):
            checked.append((self, clock.seconds()))

    loop = SimpleNamespace(call_later=clock.callLater)
    monkeypatch.setattr(server.asyncio, "get_running_loop", lambda: loop)
    daphne = server.Server(None, "127.0.0.1", 0, started=None)
    daphne.connections = {Connection(): {} for _ in range(301)}

    daphne.timeout_checker()
    gone, _ = daphne.connections.popitem()
    clock.pump([0.01] * (100 * (2 * server.SWEEP_SECONDS) - 20))

    times, moments = (Counter(column) for column in zip(*checked, strict=True))
    assert (gone in times, set(times.values()), len(times)) == (False, {2}, 300)
    assert max(moments.values()) == server.SWEPT_AT_ONCE
