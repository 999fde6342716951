from datetime import timedelta

from django.urls import reverse

from chronicles.receipts import actions
from chronicles.receipts.models import Receipt
from tests.cast import everything_stored


def outcome(person, once):
    return person.client.post(
        reverse("press-outcome", args=[person.table.pk]), {"once": once}
    ).json()


def test_a_page_learns_that_its_press_landed_and_what_the_reply_was(cast):
    cast.player.presses("signal.raise", kind="open-door", once="key")

    assert outcome(cast.player, "key") == {
        "ok": True,
        "message": "Sent, without your name.",
        "errors": {},
    }


def test_a_press_that_was_reported_lost_cannot_land_late(cast):
    assert "did not reach the table" in outcome(cast.player, "key")["message"]

    assert not cast.player.tries("feed.say", text="Late", once="key").ok
    assert not cast.table.lines.exists()


def test_a_refused_press_can_be_tried_again_under_its_key(cast):
    assert not cast.player.tries("feed.say", text="", once="key").ok

    assert cast.player.tries("feed.say", text="Hello", once="key").ok


def test_the_receipt_of_a_signal_is_the_same_whoever_raised_it(cast):
    def receipts_after(person):
        Receipt.objects.all().delete()
        person.presses("signal.raise", kind="open-door", once="key")
        return everything_stored()["chronicles.Receipt"]

    assert receipts_after(cast.player) == receipts_after(cast.other_player) != []


def test_receipts_last_a_day_at_least_and_are_then_purged(cast, clock):
    cast.player.presses("feed.say", text="Hello", once="key")

    clock.shift(timedelta(days=1))
    actions.purge()
    assert Receipt.objects.exists()
    clock.shift(timedelta(days=1))
    actions.purge()
    assert not Receipt.objects.exists()
