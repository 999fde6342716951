"""No two things that somebody can see differ by the answers of one person who was not warned."""

import pytest
from django.urls import reverse

from safety.models import Limits, Reply
from tests.cast import PASSWORD
from tests.safety.scenes import reissue, words
from tests.safety.test_rounds import open_round, publish, read, reply, template

TOOLS = pytest.mark.parametrize("tool", ["session_zero", "stars_and_wishes"])


def hold_round(cast, tool, texts, **agreeing):
    """Returns the round, and the answers that it published."""
    cast.storyteller.presses("safety-round.edit-template", **template(("Hopes?",)))
    held = open_round(cast, tool)
    for person, text in texts.items():
        assert reply(person, held, text, agrees_to_show=text in agreeing).ok
    publish(cast, held)
    return held, published(held)


def published(held):
    held.refresh_from_db()
    return [text for result in held.published() or [] for text in result.texts]


@pytest.fixture
def usual(cast):
    return dict(zip(cast.seated, ["Balls", "Chases", "Duels"], strict=True))


@TOOLS
def test_a_second_round_shows_a_newcomers_words_only_if_they_agree(cast, usual, tool):
    _, first = hold_round(cast, tool, usual)
    newcomer = cast.seat("Vera")

    second, texts = hold_round(cast, tool, usual | {newcomer: "Romance"})

    assert texts == first == ["Balls", "Chases", "Duels"]
    assert "Romance" not in read(cast.storyteller, second)
    assert "can tell that they are mine" in words(
        newcomer.dialog("safety-round.reply", round=second)
    )
    reply(newcomer, second, "Romance", agrees_to_show=True)
    assert published(second) == [*first, "Romance"]


@TOOLS
def test_somebody_who_misses_a_second_round_is_not_shown_by_what_goes(cast, usual, tool):
    absent = cast.seat("Vera")
    _, first = hold_round(cast, tool, usual | {absent: "Romance"})

    second, texts = hold_round(cast, tool, usual)

    assert texts == first
    absent.presses("answers.erase", tools=[tool])
    assert "Romance" not in published(second)


def test_among_enough_changes_a_newcomer_counts_and_an_absentee_goes(cast, usual):
    hold_round(cast, "session_zero", usual | {cast.seat("Vera"): "Romance"})
    changed = {person: text.upper() for person, text in usual.items()}

    _, texts = hold_round(cast, "session_zero", changed | {cast.seat("Yuri"): "Secrets"})

    assert texts == ["BALLS", "CHASES", "DUELS", "Secrets"]


@TOOLS
@pytest.mark.parametrize("how", ["removed", "leaves and lets them stay", "seat is taken and left"])
def test_losing_a_member_changes_nothing_that_was_published(cast, usual, tool, how):
    leaver = cast.seat("Vera")
    held, before = hold_round(cast, tool, usual | {leaver: "Romance"})
    for person, theme in zip([*usual, leaver], ["gore", "sex", "abuse", "vermin"], strict=True):
        person.presses("limits.save-lines", **{theme: "line"})
    summaries = [person.reads("limits") for person in cast.seated]

    if how == "removed":
        cast.storyteller.presses("member.remove", seat=leaver.member)
    elif how == "seat is taken and left":
        reissue(leaver).presses("member.leave")
    else:
        leaver.presses("member.leave", leaves_answers=True)

    assert published(held) == before
    assert [person.reads("limits") for person in cast.seated] == summaries

    leaver.client.post(reverse("account-delete"), {"password": PASSWORD})
    assert "Romance" not in published(held)
    assert "spiders" not in cast.storyteller.reads("limits")


def test_a_removed_members_unpublished_reply_goes_with_them(cast):
    reply(cast.player, open_round(cast), "Chases")

    cast.storyteller.presses("member.remove", seat=cast.player.member)

    assert not Reply.objects.exists()


@pytest.mark.parametrize("was_warned", [True, False])
def test_a_removed_members_limits_lapse_once_all_others_have_saved_again(cast, was_warned):
    for person in cast.seated:
        person.presses("limits.save-lines", vermin="line" if person is cast.player else "")
    Limits.objects.update(may_lapse=was_warned)
    cast.storyteller.presses("member.remove", seat=cast.player.member)

    cast.storyteller.presses("limits.save-lines")
    assert "spiders" in cast.storyteller.reads("limits")
    cast.other_player.presses("limits.save-lines")
    assert ("spiders" in cast.storyteller.reads("limits")) != was_warned


@pytest.mark.parametrize(
    ("press", "warning"),
    [
        ("limits.save-lines", "people may tell what you added"),
        ("limits.save-checklist", "people may tell what you added"),
        ("answers.erase", "can tell what went"),
        ("member.leave", "people can tell which were yours"),
    ],
)
def test_whatever_changes_a_summary_by_one_persons_answers_says_so_first(cast, press, warning):
    assert warning in words(cast.player.dialog(press))
