import pytest
from django.urls import reverse

from chronicles.feed.panels import LINES_ON_A_PAGE


@pytest.mark.parametrize("author", ["storyteller", "player"])
def test_a_whisper_reaches_the_player_and_the_storyteller_and_nobody_else(live, cast, author):
    storyteller, player, other = [live.open(person) for person in cast.seated]
    page = cast.other_player.reads("feed")

    getattr(cast, author).presses("feed.say", text="The key", whisper_with=cast.player.member)

    assert "The key" in storyteller.shows("feed")
    assert "The key" in player.shows("feed")
    assert other.news() == []
    assert cast.other_player.reads("feed") == page
    assert (
        "The key"
        not in cast.other_player.client.get(reverse("feed-history", args=[cast.table.pk])).text
    )


def test_a_player_cannot_whisper_to_another_player(cast):
    assert not cast.player.tries("feed.say", text="Psst", whisper_with=cast.other_player.member).ok


def test_a_whisper_to_somebody_who_left_is_not_said_aloud(cast):
    gone = cast.player.member.pk
    cast.storyteller.presses("feed.say", text="Our secret", whisper_with=gone)
    cast.player.presses("member.leave")

    assert not cast.storyteller.tries("feed.say", text="Psst", whisper_with=gone).ok
    assert "Our secret" not in cast.other_player.html()


def test_the_feed_is_appended_to_and_not_sent_again(live, cast):
    cast.player.presses("feed.say", text="First")
    tab = live.open(cast.other_player)

    cast.player.presses("feed.say", text="Second")

    [frame] = tab.news()
    assert "Second" in frame
    assert "First" not in frame


def test_lines_past_a_page_are_in_the_history(cast):
    for number in range(LINES_ON_A_PAGE + 1):
        cast.player.presses("feed.say", text=f"Line {number}.")

    earlier = cast.player.client.get(cast.player.page().find(id="feed-earlier")["href"])

    assert "Line 0." not in cast.player.reads("feed")
    assert "Line 0." in earlier.text


def test_a_mistyped_command_is_refused_and_not_said_aloud(cast):
    assert cast.player.tries("feed.say", text="/xyzzy 3").message == "There is no command /xyzzy."
    cast.player.presses("feed.say", text="!!! Run")

    assert cast.table.lines.get().text == "!!! Run"


def test_a_message_past_the_limit_says_how_long_it_is(cast):
    [error] = cast.player.tries("feed.say", text="x" * 2001).errors["text"]

    assert "at most 2000 characters (it has 2001)" in error
