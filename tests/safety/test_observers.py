import pytest
from django.db import connection, transaction

from safety.models import Signal
from safety.signals import actions
from safety.signals.kinds import Kind
from tests.safety.scenes import configure, signal

TOLD = []


class Recorder:
    def raised(self, payload):
        TOLD.append(("raised", payload, connection.in_atomic_block))

    def seen(self, payload):
        TOLD.append(("seen", payload, connection.in_atomic_block))


class Broken:
    def raised(self, payload):
        payload.clear()
        raise OSError


@pytest.fixture(autouse=True)
def recorded(settings, transactional_db):
    TOLD.clear()
    settings.TABLETWIN_SIGNAL_OBSERVERS = [f"{__name__}.Recorder"]


def test_an_observer_is_told_after_commit_of_each_signal_kept_and_each_seen(cast, clock):
    signal(cast.player, "open-door")
    kept = Signal.objects.get()
    for _ in range(2):
        cast.storyteller.presses("signal.mark-seen", signal=kept)

    payload = {
        "id": str(kept.pk),
        "table": str(cast.table.pk),
        "kind": "open-door",
        "audience": "storyteller",
        "raised_at": "2030-01-01T20:00:00+00:00",
        "seen_at": None,
    }
    seen = payload | {"seen_at": "2030-01-01T20:00:00+00:00"}
    assert [("raised", payload, False), ("seen", seen, False)] == TOLD


def test_only_a_named_signal_has_an_author_in_its_payload(cast):
    configure(cast, named=True)

    signal(cast.player, "rewind", named=True)
    signal(cast.player, "unsure", named=True)

    assert [told[1].get("author") for told in TOLD] == [str(cast.player.member.pk), None]


def test_nobody_is_told_of_a_signal_that_is_rolled_back(cast):
    with transaction.atomic():
        actions.raise_signal(cast.table, cast.player.member, Kind.X_CARD)
        transaction.set_rollback(True)

    assert TOLD == []


def test_an_observer_that_fails_loses_no_signal_and_stops_no_other(live, cast, settings, caplog):
    settings.TABLETWIN_SIGNAL_OBSERVERS[:0] = [f"{__name__}.Broken", "no.such.Observer"]
    tab = live.open(cast.storyteller)

    signal(cast.player, "x-card")

    assert "X-card" in tab.shows("signals")
    assert [told[1]["kind"] for told in TOLD] == ["x-card"]
    assert caplog.text.count("failed. The signal is kept.") >= 2
