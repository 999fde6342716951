from safety.models import Limits, Theme
from tests.safety.scenes import chosen, configure, get, reissue


def mark(person, **marks):
    person.presses("limits.save-lines", **marks)


def test_the_storyteller_sees_a_first_limit_at_once_and_players_get_nothing(live, cast):
    storyteller, other = live.open(cast.storyteller), live.open(cast.other_player)

    mark(cast.player, torture="line")

    assert "Lines · never appear Torture Players do not see this yet" in storyteller.shows("limits")
    assert other.news() == []


def test_players_see_the_strictest_marks_without_counts_once_three_have_answered(cast):
    mark(cast.player, torture="veil", gore="veil")
    mark(cast.other_player, torture="line", gore="veil")
    assert "Torture" not in cast.player.reads("limits")

    mark(cast.storyteller)

    summary = "Lines · never appear Torture Veils · stay off screen Blood and gore in detail Mark"
    assert cast.player.reads("limits").startswith(summary)


def test_fewer_than_three_answers_show_only_while_all_agree(cast):
    mark(cast.player, torture="line", agrees_to_show=True)
    assert "Torture" in cast.other_player.reads("limits")

    mark(cast.other_player, gore="line")

    assert "Torture" not in cast.other_player.reads("limits")


def test_the_checklist_takes_the_strictest_colour_and_counts_its_own_answers(cast):
    cast.player.presses("limits.save-checklist", torture="green", sex="red", religion="green")
    cast.other_player.presses("limits.save-checklist", torture="yellow", sex="green")
    mark(cast.storyteller)

    assert (
        "Red · leave out Sex scenes Yellow · go carefully Torture Green · welcome Real religions"
        in cast.storyteller.reads("limits")
    )
    assert "Torture" not in cast.player.reads("limits")


def test_an_added_theme_can_be_marked_and_then_cannot_be_removed(cast):
    cast.player.presses("theme.add", name="Deep water")
    theme = Theme.objects.get()
    mark(cast.player, **{str(theme.pk): "line"})
    mark(cast.player, gore="veil")  # From a dialog that was opened before the theme was added.

    assert "never appear Deep water" in cast.storyteller.reads("limits")
    assert not cast.storyteller.tries("theme.remove", theme=theme).ok
    assert cast.player.tries("theme.add", name="TORTURE").errors == {
        "name": ["TORTURE is already on the list."]
    }


def test_a_person_edits_exports_and_erases_only_their_own(cast):
    mark(cast.other_player, sex="line")
    mark(cast.player, torture="line", gore="veil")
    mark(cast.player, torture="veil", gore="")

    assert chosen(cast.player.dialog("limits.save-lines")) == {"torture": "veil"}
    assert get(cast.player, "own-answers").json()["limits"] == [
        {"tool": "lines_and_veils", "marks": {"Torture": "veil"}, "agrees_to_show": False}
    ]
    configure(cast, lines_and_veils=False)
    assert "is off" in cast.player.tries("limits.save-lines").message
    cast.player.presses("answers.erase", tools=["lines_and_veils"])
    assert Limits.objects.get().member == cast.other_player.member


def test_leaving_the_chronicle_erases_them(cast):
    mark(cast.player, torture="line")

    cast.player.presses("member.leave")

    assert not Limits.objects.exists()


def test_a_reissued_seat_cannot_read_change_or_erase_earlier_limits_and_counts_once(cast):
    mark(cast.player, torture="line")
    mark(cast.other_player)

    taker = reissue(cast.player)

    assert chosen(taker.dialog("limits.save-lines")) == {}
    assert get(taker, "own-answers").json()["limits"] == []
    mark(taker, torture="", agrees_to_show=True)
    assert "Torture" not in taker.reads("limits")
    taker.presses("answers.erase", tools=["lines_and_veils"])
    assert "never appear Torture" in cast.storyteller.reads("limits")


def test_a_colour_given_by_a_slip_of_the_finger_can_be_taken_back(cast):
    cast.player.presses("limits.save-checklist", torture="green")
    assert 'name="torture" value=""' in cast.player.dialog("limits.save-checklist").text

    cast.player.presses("limits.save-checklist", torture="")

    assert "Torture" not in cast.storyteller.reads("limits")
