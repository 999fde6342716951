"""A whisper stays with those who could read it when it was sent."""

import pytest
from django.urls import reverse

from chronicles.members.models import Member
from tests.chronicles.members.test_seats import seat_link


def whisper(person, text):
    person.presses("feed.say", text=text, whisper_with=person.member)


def make(cast, person, role):
    cast.storyteller.presses("member.set-role", seat=person.member, role=role)


def everywhere(person):
    """All that this person can get of the feed."""
    routes = ["table", "feed-history", "chronicle-export"]
    answers = [person.client.get(reverse(route, args=[person.table.pk])) for route in routes]
    return "".join(answer.getvalue().decode() for answer in answers)


def test_making_a_storyteller_asks_first_and_says_what_it_opens(cast):
    assert not cast.storyteller.page().select("[name=press][value='member.set-role']")

    dialog = cast.storyteller.dialog("member.set-role", seat=cast.player.member).text

    assert "every sheet and NPC" in dialog
    assert 'name="role" value="storyteller"' in dialog


def test_a_new_storyteller_reads_their_own_and_later_whispers_only(live, cast):
    whisper(cast.player, "Secretly, from Anna")
    whisper(cast.player, "/roll 1d6 # Secretly, a roll")
    whisper(cast.other_player, "Ben’s own")

    make(cast, cast.other_player, "storyteller")
    tab = live.open(cast.other_player)
    whisper(cast.player, "Afterwards, from Anna")

    seen = everywhere(cast.other_player)
    assert ("Secretly" in seen, "Ben’s own" in seen, "Afterwards" in seen) == (False, True, True)
    assert "Secretly, from Anna" in everywhere(cast.storyteller)
    assert "Secretly, from Anna" in everywhere(cast.player)
    tab.assert_is_current()


def test_one_who_joins_as_a_storyteller_reads_no_earlier_whisper(cast):
    whisper(cast.player, "Secretly")

    assert "Secretly" not in everywhere(cast.seat("Deputy", role=Member.Role.STORYTELLER))


def test_what_was_whispered_between_two_spells_as_storyteller_stays_closed(cast):
    make(cast, cast.other_player, "storyteller")
    whisper(cast.player, "First spell")
    make(cast, cast.other_player, "player")
    whisper(cast.player, "In between")
    as_player = everywhere(cast.other_player)
    make(cast, cast.other_player, "storyteller")

    for seen in (as_player, everywhere(cast.other_player)):
        assert ("First spell" in seen, "In between" in seen) == (True, False)


@pytest.mark.parametrize("seat", ["storyteller", "player"])
@pytest.mark.parametrize("maker_could_read", [True, False])
def test_a_seat_link_opens_no_whisper_that_its_maker_could_not_read(cast, seat, maker_could_read):
    if maker_could_read:
        make(cast, cast.other_player, "storyteller")
    whisper(cast.player, "Secretly")
    make(cast, cast.other_player, "storyteller")
    whisper(cast.player, "Afterwards")
    moved = getattr(cast, seat)

    cast.outsider.client.post(seat_link(cast.other_player, moved))

    seen = everywhere(cast.outsider)
    assert ("Secretly" in seen, "Afterwards" in seen) == (maker_could_read, True)
    notice = f"{moved.member}’s seat moved to another device, by a link from Ben."
    assert notice in cast.other_player.reads("feed")
